"""Looks for concrete vectors and sequences that meet the givens and break a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from symbounds.kernel.terms import Term, fold
from symbounds.papers.reading.expressions import BINDERS, Expr, make, name
from symbounds.papers.reasoning import excuses, generality, screening, warning
from symbounds.papers.reasoning.candidates import UNUSABLE
from symbounds.papers.reasoning.instances import Instance
from symbounds.papers.reasoning.points import Point, bearing
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.rewriting import INDICES
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.suggestions import COUNTS, SMALL

_LENGTHS = (2, 3, 1, 4)
_LONG = (10, 30, 100, 300)  # for sums of numbers
_WEIGHTS = ("p", "q", "pi", "alpha", "lamda", "w")  # By custom, such a sequence sums to 1.
_FUNCTIONS = ("f", "g", "h")
_ATTEMPTS, _SECONDS = 2, 0.7  # calls of the prover


def counterexample(
    goal: Expr, givens: Sequence[Given], problem: Problem, search: Search, by_custom: bool
) -> Point | None:
    """With `by_custom`, sequences are positive, and what letters usually mean is allowed for."""
    if generality.has_hidden_ties(goal, search.quantities):
        return None
    attempts = islice(_attempts(goal, givens, problem, search, by_custom), _ATTEMPTS)
    for instance, term, met in attempts:
        outcome = search.selector.decide(term, list(met), _SECONDS)
        if outcome.verdict == "refuted":
            values = {k: v for k, v in (outcome.point or {}).items() if k in term.variables}
            sizes = {k: str(size) for k, size in instance.sizes.items() if k in goal.letters}
            tied = [g for g in met.values() if g and g.relation.letters & goal.letters]
            return Point(
                sizes | instance.described(values),
                bearing(tied, goal, search),
                tuple(outcome.details()[1:]),
                excuses.find(term, list(met), problem, search.quantities),
                not generality.has_free_arrays(goal, tied, search.quantities),
            )
    return None


def _attempts(
    goal: Expr, givens: Sequence[Given], problem: Problem, search: Search, by_custom: bool
) -> Iterator[tuple[Instance, Term, dict[Term, Given | None]]]:
    """The instances that floating point finds broken."""
    quantities = search.quantities
    if any(generality.is_unknown(part) for part in goal.operands()):
        goal = make(goal.op, *warning.differing(goal, quantities))
    limits = _limits([goal, *(g.relation for g in givens if g.origin != "step")])
    if any(part.op in BINDERS and part.args[0].op != "range" for part in goal.walk()):
        limits |= dict.fromkeys(goal.letters.intersection(COUNTS), True)
    for length, dimension in _extents(goal, problem, search):
        sizes = {letter: length if is_upper else 1 for letter, is_upper in limits.items()}
        instance = Instance(quantities, sizes, length, dimension)
        with suppress(*UNUSABLE):
            term = instance.relations(goal)[0]
            names = dict(instance.names)
            if not warning.is_common_factor(term.args, quantities):
                return
            met = _conditions(instance, term, givens, strict=not by_custom)
            met |= dict.fromkeys(_usual(instance, names, problem) if by_custom else ())
            for letter in goal.letters.intersection(COUNTS).difference(sizes):
                if dimension > 1 and name(letter) in names:  # It may be the dimension.
                    met[names[name(letter)][0] >= dimension] = None
            met |= dict.fromkeys(c.term for c in search.gatherer.signs(term, *met))
            if screening.verdict(term, list(met)) == "broken":
                yield instance, term, met


def _limits(relations: Iterable[Expr]) -> dict[str, bool]:
    """The letters in the limits of sums, and whether each is in an upper one."""
    found: dict[str, bool] = {}
    for relation in relations:
        for part in relation.operands():
            if part.op in BINDERS and part.op != "integral" and part.args[0].op == "range":
                low, high = (end.letters & relation.letters for end in part.args[0].args)
                found = dict.fromkeys(low, False) | found | dict.fromkeys(high, True)
    return found


def _extents(goal: Expr, problem: Problem, search: Search) -> Iterable[tuple[int, int]]:
    """Lengths of sums, and dimensions. The norms of a function are not ordered as a vector's."""
    named = [part for part in goal.operands() if part.op in ("name", "call", "raw")]
    arrays = [part.stem for part in named if search.algebra.shape(part) != "scalar"]
    functions = any(stem in problem.random or stem in _FUNCTIONS for stem in arrays)
    kinds = {part.text for part in goal.walk() if part.op == "norm"} - {"op", "F"}
    dimensions = (1, 2) if arrays and not (functions and len(kinds) > 1) else (1,)
    if not any(part.op in BINDERS for part in goal.walk()):
        return product(_LENGTHS[:1], dimensions)
    bound = {part.bound for part in goal.walk()}
    sequences = any(part.letters & bound and not part.is_letter for part in named)
    return product(_LENGTHS + _LONG * (not sequences), dimensions)


def _conditions(
    instance: Instance, goal: Term, givens: Sequence[Given], strict: bool
) -> dict[Term, Given | None]:
    """The givens that are tied to the goal, each at every index that the goal has."""
    indices = [*dict.fromkeys(script for own in instance.names for script in own.args)]
    stems = {own.stem for own in instance.names}
    found: dict[Term, Given] = {}
    for given in givens:
        try:
            for relation in _at_each_index(given.relation, indices):
                found = dict.fromkeys(instance.relations(relation), given) | found
        except UNUSABLE:
            is_condition = given.origin in ("condition", "directive")
            if strict or (is_condition and stems & warning.stems(given.relation)):
                raise
    reached = set(goal.variables)
    for _ in range(3):
        stated = (t for t, given in found.items() if given.origin not in ("step", "suggested"))
        reached = reached.union(*(t.variables for t in stated if t.variables & reached))
    return {
        term: given
        for term, given in reversed(found.items())
        if len(term.variables - reached) <= (term.op != "=" and len(term.variables) > 2)
        and len(set(term.args)) == len(term.args)
    }


def _at_each_index(relation: Expr, indices: list[Expr]) -> Iterator[Expr]:
    scripts = [s for part in relation.operands() if part.op == "name" for s in part.args]
    letters = sorted({letter for script in scripts for letter in script.letters} & relation.letters)
    yield relation
    if any(script.op == "+" for script in scripts):
        indices = indices + [make("+", i, -1) for i in indices if i.value not in (0, 1)]
    if 0 < len(letters) <= 2 and INDICES.issuperset(letters):
        for values in islice(product(indices, repeat=len(letters)), 16):
            yield relation.substitute(dict(zip(letters, values, strict=True)))


def _usual(instance: Instance, names: dict[Expr, list[Term]], problem: Problem) -> Iterator[Term]:
    weights: dict[str, list[Term]] = {}
    for own, entries in names.items():
        letter, shape = own.text.split("_")[0], instance.algebra.shape(own)
        if shape == "matrix" or (shape == "scalar" and letter not in problem.any_sign):
            yield from (entry > 0 for entry in entries if own.args or shape == "matrix")
        if shape == "scalar" and own.args and letter in SMALL:
            yield entries[0] <= 1
        if shape == "scalar" and letter in _WEIGHTS and own.args and own.args[-1].value:
            weights.setdefault(own.stem, []).extend(entries)
    for entries in weights.values():
        if len(entries) == instance.length:
            yield from (fold("+", entries) <= 1, fold("+", entries) >= 1)
