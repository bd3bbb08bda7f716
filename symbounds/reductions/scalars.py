"""Decides claims about opaque functions through claims about real variables.

Each application becomes a variable that meets its declared facts. Two applications of one
function are linked by monotonicity and congruence, but only where the premises are proved. A
counterexample counts only if its table of values meets every such link, proved or not. Inner
products and means are expanded first, and a counterexample must give them a real model.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, permutations

import sympy

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Rejected, Term, apply
from symbounds.notation.names import variable_name
from symbounds.notation.symbolic import from_sympy, require_distinct_names
from symbounds.prover import Outcome
from symbounds.reductions.expansion import existence, expanded, unsquared, written
from symbounds.reductions.integrals import Integral
from symbounds.reductions.linear import Average, Inner, Norm
from symbounds.reductions.models import Model
from symbounds.reductions.opaque import Opaque, Sealed, Structure, Whole, applications, masked

Decide = Callable[[Claim], Outcome]
_NEGATION = {"<=": ">", "=": "!="}
_RETRIES = 3
_MODELS = (Model(1), Model(2), Model(3))


@dataclass(frozen=True)
class Settled:
    """The verdict on a claim. A witness gives values to its symbols and opaque applications."""

    verdict: str
    claim: Claim  # as the prover got it
    witness: dict[sympy.Expr, Term] | None = None
    sides: tuple[str, ...] = ()  # of the relation that fails there, as decimals
    trusts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Link:
    premises: tuple[Term, ...]
    conclusion: Term

    def holds_at(self, point: Mapping[str, Term]) -> bool:
        at = Context()
        try:
            return at.shows(self.conclusion.substitute(point)) or any(
                at.denies(premise.substitute(point)) for premise in self.premises
            )
        except Rejected:
            return False


class Reduction:
    """`claim` is the scalar form of "the givens imply the goals", without any links."""

    def __init__(
        self,
        goals: Sequence[sympy.Basic],
        givens: Sequence[sympy.Basic],
        model: Model | None = None,
        expand: bool = True,
    ) -> None:
        self.goals, self.givens = goals, givens

        def spelled(formulas: Iterable[sympy.Basic]) -> list[sympy.Basic]:
            if model:
                return [instance for formula in formulas for instance in model(formula)]
            return [expanded(formula) if expand else unsquared(formula) for formula in formulas]

        linear = list(dict.fromkeys(part for f in (*givens, *goals) for part in written(f)))
        self.needs_model = bool(linear)
        # Expanding may drop a coefficient, and the facts on a norm take its coefficients to exist.
        old = {part for formula in givens for part in written(formula)}
        new = [part for part in linear if part not in old]
        self.prerequisites = list(dict.fromkeys(c for part in new for c in existence(part)))
        more = model.conditions(sympy.Tuple(*goals, *givens)) if model else []
        if expand and not model:
            more = [Inner(*part.args * 2) >= 0 for part in linear if isinstance(part, Norm)]
            more += [fact for part in linear if isinstance(part, Average) for fact in part.facts()]
        goals, givens = spelled(goals), spelled([*givens, *more])
        found = applications(*givens, *goals)
        # An application in a given exists because the given holds; one in a goal must be shown to.
        granted = applications(*givens)
        unshown = (c for a in found if a not in granted for c in _presupposed(a))
        self.prerequisites += [c for c in dict.fromkeys(unshown) if c not in self.givens]
        self.may_hold_as_written = bool(linear) and not new and not self.prerequisites
        goals = [*spelled(c for a in found if a not in granted for c in a.domain()), *goals]
        givens = [
            *givens,
            *spelled(condition for a in granted for condition in a.domain()),
            *spelled(fact for a in found for fact in _facts(a)),
            *spelled(a.definition() for a in found if expand and isinstance(a, Norm)),
            *spelled(fact for a, b in permutations(found, 2) for fact in a.facts_with(b)),
        ]
        symbols = set().union(*map(_symbols, (*goals, *givens)))
        require_distinct_names(symbols)
        self.meanings: dict[str, sympy.Expr] = {variable_name(s.name): s for s in symbols}
        self._variables: dict[Opaque, sympy.Symbol] = {}
        for a in applications(*givens, *goals):
            name = next(n for n in (f"{a.name}_{i}" for i in count(1)) if n not in self.meanings)
            self.meanings[name], self._variables[a] = a, sympy.Symbol(name)
        self.claim = Claim(self._terms(goals), self._terms(givens))
        evaluated = {given.lhs for given in givens if isinstance(given, sympy.Eq)}
        self.unevaluated = [a for a in found if isinstance(a, Integral) and a not in evaluated]

    def term(self, formula: sympy.Basic) -> Term:
        if isinstance(formula, Whole):
            return apply("integer", self.term(formula.args[0]))
        masks = tuple((a, self._variables[a]) for a in applications(formula))
        return _term(formula, masks)

    def _terms(self, formulas: Sequence[sympy.Basic]) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(map(self.term, formulas)))

    def links(self) -> Iterator[_Link]:
        """Instances of "a >= b if its arguments are equal, or smaller where the function falls"."""
        for a, b in permutations(self._variables, 2):
            if a.func is not b.func or len(a.args) != len(b.args) or isinstance(a, Sealed):
                continue
            pairs = enumerate(zip(a.args, b.args, strict=True))
            differing = [(i, x, y) for i, (x, y) in pairs if x != y]
            if not any(isinstance(x, Structure) for _, x, _ in differing):
                premises = (
                    apply("<=" if i in a.non_increasing_in else "=", self.term(x), self.term(y))
                    for i, x, y in differing
                )
                yield _Link(tuple(premises), self.term(a) >= self.term(b))


@lru_cache(maxsize=8192)
def _symbols(formula: sympy.Basic) -> set[sympy.Symbol]:
    return set(formula.free_symbols)


@lru_cache(maxsize=8192)
def _facts(application: Opaque) -> tuple[sympy.Basic, ...]:
    return tuple(application.facts())


@lru_cache(maxsize=8192)
def _presupposed(application: Opaque) -> tuple[sympy.Basic, ...]:
    """What must be shown without its facts, which speak of other numbers and so might imply it."""
    alone = {application: sympy.S.Zero}
    facts = [sympy.Tuple(*fact.args).xreplace(alone) for fact in _facts(application)]
    if not any(fact.free_symbols or applications(fact) for fact in facts):
        return ()
    parts = sorted(application.atoms(Structure), key=sympy.srepr)
    return (*application.domain(), *(c for part in parts for c in part.domain()))


@lru_cache(maxsize=8192)
def _term(formula: sympy.Basic, masks: tuple[tuple[Opaque, sympy.Symbol], ...]) -> Term:
    return from_sympy(masked(formula, dict(masks)))


def settle(reduction: Reduction, decide: Decide) -> Settled:
    """Whether the givens imply the goals, for all functions that meet the declared facts."""
    if reduction.may_hold_as_written:  # Expansions are long, and often beside the point.
        plain = _settle_scalars(Reduction(reduction.goals, reduction.givens, expand=False), decide)
        if plain.verdict == "proved":
            return plain
    trusts: tuple[str, ...] = ()
    if reduction.prerequisites:
        defined = settle(Reduction(reduction.prerequisites, reduction.givens), decide)
        if defined.verdict != "proved":
            return defined
        trusts = defined.trusts
    found = _settle_scalars(reduction, decide)
    if found.verdict == "proved":
        return replace(found, trusts=tuple(sorted({*trusts, *found.trusts})))
    if found.witness is not None and reduction.unevaluated:
        return Settled("unknown", found.claim, notes=("no step has evaluated an integral in it",))
    if found.witness is None or not reduction.needs_model:
        return found
    for model in _MODELS:
        real = _settle_scalars(Reduction(reduction.goals, reduction.givens, model), decide)
        if real.witness is not None:
            return real
    note = "linearity does not give it, and no small set of vectors or points refutes it"
    return Settled("unknown", found.claim, notes=(note,))


def _settle_scalars(reduction: Reduction, decide: Decide) -> Settled:
    base, links = reduction.claim, list(reduction.links())
    premises = [(link, decide(Claim(link.premises, base.givens))) for link in links]
    proved = [(link, outcome) for link, outcome in premises if outcome.verdict == "proved"]
    claim = Claim(base.relations, (*base.givens, *(link.conclusion for link, _ in proved)))
    outcome = decide(claim)
    if outcome.verdict == "proved":
        trusts = {*outcome.trusts, *(name for _, premise in proved for name in premise.trusts)}
        return Settled("proved", claim, trusts=tuple(sorted(trusts)))
    if outcome.point is None:
        return Settled(outcome.verdict, claim, notes=tuple(outcome.details()))
    for found in _counterexamples(claim, links, decide, _RETRIES):
        witness = {reduction.meanings[name]: value for name, value in (found.point or {}).items()}
        witness = {name: value for name, value in witness.items() if not _is_usual(name, value)}
        return Settled(found.verdict, claim, witness, found.sides)
    note = "every counterexample found breaks a declared fact about an opaque function"
    return Settled("unknown", claim, notes=(note,))


def _is_usual(name: sympy.Expr, value: Term) -> bool:
    return isinstance(name, Opaque) and value.op == "number" and value.value == name.usual


def _counterexamples(
    claim: Claim, links: list[_Link], decide: Decide, retries: int
) -> Iterator[Outcome]:
    """Counterexamples that meet every link. More givens only narrow the search for one."""
    outcome = decide(claim)
    if outcome.point is None:
        return
    point = outcome.point
    broken = next((link for link in links if not link.holds_at(point)), None)
    if broken is None:
        yield outcome
    elif retries:
        escapes = [apply(_NEGATION[premise.op], *premise.args) for premise in broken.premises]
        for way in (broken.conclusion, *escapes):
            narrowed = Claim(claim.relations, (*claim.givens, way))
            yield from _counterexamples(narrowed, links, decide, retries - 1)
