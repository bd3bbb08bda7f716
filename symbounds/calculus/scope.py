"""A place in a derivation, with the hypotheses in force there, and the steps open to any place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.classes import Has, Within
from symbounds.calculus.entries import Entry
from symbounds.calculus.instances import instantiate
from symbounds.calculus.printing import text
from symbounds.calculus.rewriting import Rewriter
from symbounds.calculus.steps import Appeal, Fact, Obligation, Step
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert, Whole, relation

Reasons: TypeAlias = Fact | Iterable[Fact]
Link: TypeAlias = tuple[str, Any] | tuple[str, Any, Reasons]
_DIRECTIONS = {"<": -1, "<=": -1, "=": 0, ">=": 1, ">": 1}


@dataclass
class Record:
    """What all the scopes of one derivation share."""

    entry: Entry
    as_stated: Callable[[Entry], Entry]  # in the edition at hand
    steps: list[Step] = field(default_factory=list)
    uses: list[Entry] = field(default_factory=list)
    unfinished: list[Scope] = field(default_factory=list)


@dataclass
class Work:
    """The obligations of a step that is being taken."""

    known: tuple[Boolean, ...]
    condition: sympy.Rel | None
    obligations: list[Obligation] = field(default_factory=list)
    unmet: list[Boolean] = field(default_factory=list)

    @property
    def givens(self) -> tuple[Boolean, ...]:
        return tuple(known for known in self.known if not isinstance(known, Has | Within))

    def require(self, purpose: str, *goals: Boolean) -> None:
        numeric = []
        for goal in goals:
            if isinstance(goal, Has | Within):
                self.unmet += [] if goal.follows_from(self.known) else [goal]
            elif not isinstance(goal, sympy.Rel | Whole):
                raise InputError(f"SymPy turned a relation into {goal}; build it with `relation`")
            elif goal not in self.known:
                numeric.append(goal)
        if numeric:
            self.obligations.append(Obligation(purpose, tuple(numeric), self.givens))

    def rewrite(self, values: Mapping[Any, Any], *formulas: sympy.Basic) -> list[Any]:
        rewriter = Rewriter(values)
        rewritten = [rewriter(formula) for formula in formulas]
        self.require("the substitution", *rewriter.identities)
        return rewritten


class Scope:
    def __init__(
        self,
        record: Record,
        hypotheses: Sequence[Boolean],
        case: str = "",
        condition: sympy.Rel | None = None,
    ) -> None:
        self._record, self._case, self._condition = record, case, condition
        self.hypotheses = tuple(hypotheses)

    @property
    def statement(self) -> sympy.Rel:
        """What is being derived, as the edition at hand states it."""
        return self._record.entry.states

    def stated(self, result: Entry) -> sympy.Expr:
        """The bound that the edition at hand states for a result."""
        return self._record.as_stated(result).states.rhs

    def use(self, result: Entry, /, *, by: Reasons = (), **values: Any) -> Fact:
        """A result as the edition states it, with `values` for its symbols and classes.

        Its hypotheses become obligations, which the facts in `by` may help to meet.
        """
        if not isinstance(result, Entry):
            raise InputError(f"only a declared result can be used, not {result!r}")
        entry, work = self._record.as_stated(result), self._start(by)
        substitution, fitting = instantiate(entry, values, self._record.entry)
        states, *rest = work.rewrite(substitution, *entry.formulas)
        guarantee = None if entry.guarantees is None else rest.pop(0)
        for condition in (*fitting, *rest):
            work.require(f"a hypothesis of {entry.name}", condition)
        if guarantee is not None:
            work.condition = _one_condition([work.condition, states])
        if result not in self._record.uses:
            self._record.uses.append(result)
        changed = ", ".join(f"{k} = {text(v)}" for k, v in values.items() if k != text(v))
        action = f"use {entry.name}" + (f" with {changed}" if changed else "")
        return self._finish(action, work, states if guarantee is None else guarantee)

    def have(self, goal: sympy.Rel, by: Reasons = (), action: str = "show") -> Fact:
        """A relation that follows from the hypotheses and the facts in `by`."""
        work = self._start(by)
        work.require("the relation", goal)
        return self._finish(action, work, goal)

    def chain(self, first: Any, *links: Link) -> Fact:
        """A chain of relations. Each link is (sign, next term), or (sign, next term, reasons)."""
        signs = [link[0] for link in links]
        directions = {_DIRECTIONS.get(sign) for sign in signs} - {0}
        if not links or None in directions or len(directions) > 1:
            raise InputError("a chain needs links with < <= = or else with > >= =")
        last, conditions = first, []
        for sign, term, *reasons in links:
            shown = self.have(relation(last, sign, term), reasons[0] if reasons else (), "chain")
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
        name, inference = appeal.assumption.name, appeal.inference
        for conclusion in inference.conclusions:
            if not conclusion.has(Inert):
                raise InputError(f"{text(conclusion)} is a formula: prove it, do not assume it")
        used = sympy.Tuple(*self.hypotheses, *inference.conclusions).free_symbols
        if any(condition.free_symbols <= used for condition in inference.for_all):
            raise InputError(f"{name!r} must quantify over symbols that are not in use")
        inner = self.suppose(*inference.for_all)
        work = inner._start([*appeal.facts, *several(by)])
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
        return Scope(self._record, (*self.hypotheses, *hypotheses), self._case, self._condition)

    def _start(self, by: Reasons = ()) -> Work:
        facts = several(by)
        for fact in facts:
            if not isinstance(fact, Fact):
                raise InputError(f"{fact!r} is not a fact that a step has established")
            for missing in (h for h in fact.context if h not in self.hypotheses):
                raise InputError(f"a fact that needs {text(missing)} is used where that may fail")
        condition = _one_condition([self._condition, *(fact.condition for fact in facts)])
        known = [*self.hypotheses, *(fact.relation for fact in facts), condition]
        return Work(tuple(dict.fromkeys(k for k in known if k is not None)), condition)

    def _finish(self, action: str, work: Work, result: Boolean) -> Fact:
        fact = Fact(result, self.hypotheses, work.condition)
        self._log(action, work, yields=(fact,))
        return fact

    def _log(self, action: str, work: Work, **more: Any) -> None:
        obligations, unmet = tuple(work.obligations), tuple(work.unmet)
        self._record.steps.append(
            Step(action, obligations=obligations, unmet=unmet, case=self._case, **more)
        )


def several(by: Reasons) -> list[Fact]:
    return list(by) if isinstance(by, Iterable) else [by]


def _one_condition(conditions: Iterable[sympy.Rel | None]) -> sympy.Rel | None:
    distinct = list(dict.fromkeys(c for c in conditions if c is not None))
    if len(distinct) > 1:
        raise InputError(f"one step rests on both {text(distinct[0])} and {text(distinct[1])}")
    return distinct[0] if distinct else None
