"""A place in a derivation, with the hypotheses in force there, and the steps open to any place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.places import caller
from symbounds.calculus.formulas.classes import Has, Member, Within
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Least, Probability
from symbounds.calculus.formulas.rewriting import Rewriter, negation
from symbounds.calculus.formulas.statements import Rule, conclusions_of, denied_in, implies, rule_in
from symbounds.calculus.formulas.wording import with_values, worded
from symbounds.calculus.inference import integration, logic, means
from symbounds.calculus.inference.instances import instantiate, may_depend_on_sample
from symbounds.calculus.inference.members import (
    fixed_in,
    free_members,
    require_arbitrary,
    require_fixed,
    tied_to_sample,
)
from symbounds.calculus.inference.steps import Appeal, Fact, Obligation, Step
from symbounds.errors import InputError
from symbounds.reductions.expansion import existence
from symbounds.reductions.opaque import Inert, Whole, is_free, relation

Reasons: TypeAlias = Fact | Iterable[Fact]
Link: TypeAlias = tuple[str, Any] | tuple[str, Any, Reasons]
_DIRECTIONS = {"<": -1, "<=": -1, "=": 0, ">=": 1, ">": 1}


@dataclass
class Record:
    """What all the scopes of one derivation share."""

    entry: Entry
    as_stated: Callable[[Entry], Entry]  # in the edition at hand
    steps: list[Step] = field(default_factory=list)
    uses: dict[Entry, str] = field(default_factory=dict)  # with the place of the first use
    unfinished: list[Scope] = field(default_factory=list)
    instances: list[tuple[Entry, dict[Any, Any]]] = field(default_factory=list)  # of each use
    singled_out: dict[Member, str] = field(default_factory=dict)  # and by which assumption
    fixed: dict[sympy.Basic, str] = field(default_factory=dict)  # before the sample, for a result
    tied: dict[sympy.Basic, sympy.Basic] = field(default_factory=dict)  # to the sample, by this


@dataclass
class Work:
    """The obligations of a step that is being taken."""

    known: tuple[Boolean, ...]
    condition: sympy.Rel | None
    obligations: list[Obligation] = field(default_factory=list)
    unmet: list[Boolean] = field(default_factory=list)
    hypotheses: tuple[Boolean, ...] = ()  # the part of what is known that is not derived
    supposed: tuple[Fact, ...] = ()  # facts that serve only under the premises of an implication

    @property
    def givens(self) -> tuple[Boolean, ...]:
        return tuple(known for known in self.known if not isinstance(known, Has | Within))

    def require(self, purpose: str, *goals: Boolean) -> None:
        numeric = []
        for goal in goals:
            if isinstance(goal, Has | Within):
                self.unmet += [] if goal.follows_from(self.known) else [goal]
            elif isinstance(goal, str):
                raise InputError(f"a derivation's relations are SymPy's, and {goal!r} is text")
            elif not isinstance(goal, sympy.Rel | Whole):
                raise InputError(f"SymPy turned a relation into {goal}; build it with `relation`")
            elif goal not in self.known and (rule := rule_in(goal)):
                self._require_rule(purpose, rule)
            elif (rule := denied_in(goal)) and not any(k.has(rule) for k in self.known):
                # An implication fails if its premises hold and its last conclusion does not.
                self.require(purpose, *rule.args[1], negation(rule.args[2][-1]))
            elif goal not in self.known:
                numeric.append(goal)
        if numeric:
            self.obligations.append(Obligation(purpose, tuple(numeric), self.givens))

    def _require_rule(self, purpose: str, rule: Rule) -> None:
        fixed = [*self.hypotheses, *([] if self.condition is None else [self.condition])]
        for name in (name for name in rule.bound for h in fixed if is_free(name, h)):
            raise InputError(f"{text(name)} is already in use; quantify over another name")
        _, premises, conclusions = rule.args
        hypotheses = (*self.hypotheses, *premises)
        usable = [f.relation for f in self.supposed if set(f.context) <= set(hypotheses)]
        known = tuple(dict.fromkeys([*self.known, *premises, *usable]))
        inner = replace(self, known=known, hypotheses=hypotheses)
        for conclusion in conclusions:
            inner.require(purpose, conclusion)

    def substitute(self, values: Mapping[Any, Any], formulas: Sequence[Boolean]) -> list[Any]:
        """`rewrite`, for values that have yet to be shown to exist."""
        self.require("the values", *(c for new in values.values() for c in existence(new)))
        return self.rewrite(values, *formulas)

    def joined(self, other: Work) -> Work:
        """`other`, made to add its obligations to those of this step."""
        if other.condition not in (None, self.condition):
            raise InputError(f"a fact that needs {text(other.condition)} cannot serve here")
        return replace(other, obligations=self.obligations, unmet=self.unmet)

    def rewrite(self, values: Mapping[Any, Any], *formulas: sympy.Basic) -> list[Any]:
        rewriter = Rewriter(values)
        rewritten = [rewriter(formula) for formula in formulas]
        self.require("the substitution", *rewriter.identities)
        return rewritten


class Scope:
    """Hypotheses under which steps are taken: a proof, or what `suppose` returns."""

    average, jensen = means.average, means.jensen
    cauchy_schwarz, triangle = means.cauchy_schwarz, means.triangle
    integrate, compare_integrals = integration.integrate, integration.compare_integrals
    apply, apply_all, general = logic.apply, logic.apply_all, logic.general
    let_vanish, meet = logic.let_vanish, logic.meet

    def __init__(
        self,
        record: Record,
        hypotheses: Sequence[Boolean],
        case: str = "",
        condition: sympy.Rel | None = None,
    ) -> None:
        self._record, self._case, self._condition = record, case, condition
        self.hypotheses = tuple(hypotheses)
        # Hypotheses that are instances of something said of a whole class, with what that is.
        self._general: dict[Boolean, sympy.Basic] = {}

    @property
    def statement(self) -> sympy.Rel:
        """What is being derived, as the edition at hand states it."""
        return self._record.entry.states

    @property
    def guarantee(self) -> sympy.Rel:
        """What the statement is a sufficient condition for."""
        if self._record.entry.guarantees is None:
            raise InputError(f"{self._record.entry.name} guarantees nothing")
        return self._record.entry.guarantees

    def stated(self, result: Entry) -> sympy.Expr:
        """The bound that the edition at hand states for a result."""
        return self._record.as_stated(result).states.rhs

    def given(self, result: Entry) -> tuple[Boolean, ...]:
        """The hypotheses that the edition at hand states for a result."""
        return tuple(self._record.as_stated(result).given)

    def use(self, result: Entry, /, *, by: Reasons = (), **values: Any) -> Fact:
        """A result as the edition states it, with `values` for its symbols and classes.

        Its hypotheses become obligations, which the facts in `by` may help to meet.
        """
        if not isinstance(result, Entry):
            raise InputError(f"only a declared result, or `cite(id)`, can be used, not {result!r}")
        entry = self._record.as_stated(result)
        if entry.formulas.has(Probability) and any(map(may_depend_on_sample, entry.given)):
            supposed = (h for h in self.hypotheses if h not in self._record.entry.given)
            for local in filter(may_depend_on_sample, supposed):
                raise InputError(f"{entry.name} speaks of every sample, and {text(local)} of one")
        work = self._start(by, entry.given)
        substitution, fitting = instantiate(entry, values, self._record.entry)
        states, *rest = work.rewrite(substitution, *entry.formulas)
        self._record.fixed |= dict.fromkeys(fixed_in([states, *rest]), entry.name)
        require_fixed(self._record)
        # A value exists if a hypothesis on it is proved. The others must be shown to.
        numeric = [given for given in entry.given if isinstance(given, sympy.Rel | Whole)]
        for old, new in substitution.items():
            if not any(_shows(old, given) for given in numeric):
                work.require("the values", *existence(new))
        guarantee = None if entry.guarantees is None else rest.pop(0)
        for condition in (*fitting, *rest):
            work.require(f"a hypothesis of {entry.name}", condition)
        if guarantee is not None:
            work.condition = _one_condition([work.condition, states])
        self._record.instances.append((entry, substitution))
        self._record.uses.setdefault(result, caller())
        changed = {name: value for name, value in values.items() if name != text(value)}
        action = worded(f"use {entry.name}", with_values("with", changed))
        return self._finish(action, work, states if guarantee is None else guarantee)

    def have(self, goal: sympy.Rel, by: Reasons = (), *, action: str = "show") -> Fact:
        """A relation that follows from the hypotheses and the facts in `by`.

        For an implication, those facts may rest on its premises.
        """
        work = self._start(by, [goal])
        work.require("the relation", goal)
        return self._finish(action, work, goal)

    def chain(self, first: Any, *links: Link) -> Fact:
        """A chain of relations. Each link is (sign, next term), or (sign, next term, reasons)."""
        if not all(isinstance(link, tuple | list) and len(link) > 1 for link in links):
            raise InputError('each link of a chain is a pair: chain(a, ("<=", b), ("<", c))')
        signs = [link[0] for link in links]
        directions = {_DIRECTIONS.get(sign) for sign in signs} - {0}
        if not links or None in directions or len(directions) > 1:
            raise InputError("a chain needs links with < <= = or else with > >= =")
        last, conditions = first, []
        for sign, term, *reasons in links:
            shown = self.have(
                relation(last, sign, term), reasons[0] if reasons else (), action="chain"
            )
            last = term
            conditions.append(shown.condition)
        overall = next(sign for sign in ("<", ">", "<=", ">=", "=") if sign in signs)
        return Fact(relation(first, overall, last), self.hypotheses, _one_condition(conditions))

    def assume(self, appeal: Appeal, by: Reasons = ()) -> Fact:
        """What a named assumption yields. Its premises become obligations."""
        facts = self.assume_all(appeal, by)
        if len(facts) != 1:
            raise InputError(f"{appeal.assumption.name!r} yields several facts; use assume_all")
        return facts[0]

    def assume_all(self, appeal: Appeal, by: Reasons = ()) -> tuple[Fact, ...]:
        """The facts that a named assumption yields, where they are several."""
        if not isinstance(appeal, Appeal):
            raise InputError("`assume` takes a call of a function declared with @assumption(name)")
        name, inference = appeal.assumption.name, appeal.inference
        for conclusion in (c for whole in inference.conclusions for c in conclusions_of(whole)):
            if not conclusion.has(Inert):
                raise InputError(f"{text(conclusion)} is a formula: prove it, do not assume it")
        used = sympy.Tuple(*self.hypotheses, *inference.conclusions).free_symbols
        if any(condition.free_symbols <= used for condition in inference.for_all):
            raise InputError(f"{name!r} must quantify over symbols that are not in use")
        inner = self.suppose(*inference.for_all)
        work = inner._start([*appeal.facts, *several(by)], inference.premises)
        each, mentioned = {f.root for f in inference.each}, free_members(*inference.conclusions)
        supposed = [self._general.get(h, h) for h in inner.hypotheses]
        supposed += [] if work.condition is None else [work.condition]
        for f in each - mentioned:
            require_arbitrary(f, self._record, supposed, name)
        self._record.singled_out |= dict.fromkeys(mentioned - each, f"{name!r} is assumed of it")
        # Most assumptions on a sample mean define it. One on the least of them chooses a function.
        tied = tied_to_sample(c for c in inference.conclusions if c.has(Least))
        self._record.tied |= {thing: why for thing, why in tied.items() if thing not in each}
        require_fixed(self._record)
        for premise in inference.premises:
            work.require(f"a premise of {name!r}", premise)
        if work.obligations or work.unmet:
            self._log(f"meet the premises of {name!r}", work)
        facts = tuple(Fact(c, self.hypotheses, work.condition) for c in inference.conclusions)
        step = Step(f"assume {name!r}", facts, assumption=appeal.assumption, case=self._case)
        self._record.steps.append(step)
        return facts

    def suppose(self, *hypotheses: Boolean) -> Scope:
        """A scope with more hypotheses. Its facts are of no use where those do not hold."""
        inner = Scope(self._record, (*self.hypotheses, *hypotheses), self._case, self._condition)
        inner._general = self._general
        return inner

    def induction(self, claim: sympy.Rel, variable: sympy.Symbol, start: int = 1) -> Induction:
        """The scope of an inductive step, from `variable - 1` to `variable`."""
        return Induction(self, claim, variable, start)

    def _several(self, by: Reasons) -> list[Fact]:
        return several(by)

    def _usable(self, by: Reasons) -> list[Fact]:
        """Those of some facts that suppose nothing more than this scope does."""
        known = set(self.hypotheses)
        return [f for f in several(by) if not isinstance(f, Fact) or set(f.context) <= known]

    def _start(self, by: Reasons = (), goals: Iterable[Boolean] = ()) -> Work:
        """Begin a step. If a goal is an implication, a fact may wait for its premises."""
        offered = several(by)
        facts = self._usable(offered) if any(map(rule_in, goals)) else offered
        for fact in facts:
            if not isinstance(fact, Fact):
                raise InputError(f"{fact!r} is not a fact that a step has established")
            for missing in (h for h in fact.context if h not in self.hypotheses):
                raise InputError(f"a fact that needs {text(missing)} is used where that may fail")
        condition = _one_condition([self._condition, *(fact.condition for fact in offered)])
        known = [*self.hypotheses, *(fact.relation for fact in facts), condition]
        distinct = tuple(dict.fromkeys(k for k in known if k is not None))
        return Work(distinct, condition, hypotheses=self.hypotheses, supposed=tuple(offered))

    def _finish(self, action: str, work: Work, result: Boolean) -> Fact:
        fact = Fact(result, self.hypotheses, work.condition)
        self._log(action, work, yields=(fact,))
        return fact

    def _log(self, action: str, work: Work, **more: Any) -> None:
        obligations, unmet = tuple(work.obligations), tuple(work.unmet)
        self._record.steps.append(
            Step(
                action,
                obligations=obligations,
                unmet=unmet,
                case=self._case,
                place=caller(),
                **more,
            )
        )


class Induction(Scope):
    """Supposes a whole number beyond the start, and the claim at the one before: `previous`."""

    def __init__(self, outer: Scope, claim: sympy.Rel, n: sympy.Symbol, start: int) -> None:
        if not (isinstance(n, sympy.Symbol) and isinstance(start, int)):
            raise InputError("induction is on a symbol, from an integer")
        if any(is_free(n, known) for known in outer._start().known):
            raise InputError(f"{n} is already in use; induct on another symbol")
        beyond = outer.suppose(Whole(n), relation(n, ">=", start + 1))
        self._shift = beyond._start()
        (before,) = self._shift.rewrite({n: n - 1}, claim)
        super().__init__(outer._record, (*beyond.hypotheses, before), outer._case, outer._condition)
        self.previous = Fact(before, self.hypotheses)
        self._outer, self._claim, self._n, self._first = outer, claim, n, sympy.Integer(start)

    def conclude(self, base: Reasons = (), step: Reasons = ()) -> Fact:
        """The claim for every whole number from the start on, to be used with `apply`."""
        first, later = self._outer._start(base), self._start(step)
        if first.condition != self._condition or later.condition != self._condition:
            raise InputError("an induction cannot rest on a fact with a condition")
        first.require("the base case", *first.rewrite({self._n: self._first}, self._claim))
        self._outer._log("the base of the induction", first)
        later.obligations += self._shift.obligations
        later.require("the inductive step", self._claim)
        reach = [Whole(self._n), relation(self._n, ">=", self._first)]
        every = implies(reach, self._claim, for_all=[self._n])
        return self._outer._finish("the step of the induction", later, every)


def several(by: Reasons) -> list[Fact]:
    return list(by) if isinstance(by, Iterable) else [by]


def _shows(name: sympy.Basic, formula: sympy.Basic) -> bool:
    return formula == name or (
        not isinstance(formula, Inert) and any(_shows(name, arg) for arg in formula.args)
    )


def _one_condition(conditions: Iterable[sympy.Rel | None]) -> sympy.Rel | None:
    distinct = list(dict.fromkeys(c for c in conditions if c is not None))
    if len(distinct) > 1:
        raise InputError(f"one step rests on both {text(distinct[0])} and {text(distinct[1])}")
    return distinct[0] if distinct else None
