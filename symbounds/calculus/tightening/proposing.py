"""Takes a result's options one by one, and proposes new statements for it and its lemmas."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.options import Option
from symbounds.calculus.declarations.places import located
from symbounds.calculus.editions import Result
from symbounds.calculus.tightening.aims import Aim, is_upper, points_of
from symbounds.calculus.tightening.carrying import Carried, Carrier, Run
from symbounds.calculus.tightening.optimising import Optimum, Problem, Values, draws
from symbounds.calculus.tightening.tidying import at_stated_scales, tidied
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert

Move = tuple[Result, Option]
_GAIN = 2e-5  # in the optimiser's cost, below which an option has bought nothing
_PROMISES = {"given", "guarantees", "states"}  # an option on these serves only a result's users
_COSTLY = "it buys nothing, unless the bound may be worse somewhere or a scale finer"
_UNROUNDED = "no simple fraction is nearly as good as its best value; close its range"
_FACTOR = ". It puts a number in the place of a formula: choose a factor of that formula"


@dataclass
class Refusals:
    """What may not be proposed again, because the kernel did not accept it."""

    options: dict[Move, str] = field(default_factory=dict)  # with the reason
    carrying: dict[Result, str] = field(default_factory=dict)
    tidying: set[Result] = field(default_factory=set)


@dataclass(frozen=True)
class Stage:
    """The leading constant that the optimiser reaches once a move is added to those before it."""

    move: Move | None  # None for carrying derived bounds forward
    results: tuple[Result, ...]
    constant: float
    overall: float  # the typical ratio of the whole bound to the stated one


@dataclass(frozen=True)
class Proposal:
    carried: Carried
    revised: dict[Result, Entry]  # only what the new bound needs
    stages: list[Stage]
    values: dict[Move, dict[sympy.Symbol, sympy.Rational]]
    idle: dict[Move, str]  # the options that were not taken, and why


@cache
def _unknown(result_id: str, option: Option, symbol: sympy.Symbol) -> sympy.Symbol:
    """Two results may give their choices one name, or that of a parameter of a lemma."""
    return sympy.Symbol(f"{symbol}_{_unknown.cache_info().currsize}_")


def _unknowns(move: Move) -> dict[sympy.Symbol, sympy.Symbol]:
    result, option = move
    return {symbol: _unknown(result.id, option, symbol) for symbol in option.symbols}


class Proposer:
    def __init__(self, aim: Aim, carrier: Carrier, refused: Refusals) -> None:
        self._aim, self._carrier, self._refused = aim, carrier, refused

    def propose(self) -> Proposal:
        carried = self._carry([])
        while self._hold_back(carried):
            carried = self._carry([])
        moves: list[Move] = []
        problem = self._problem([], carried)
        best = problem.solve({})
        stages = [self._stage(None, carried, best)] if best and best.cost < -_GAIN else []
        idle: dict[Move, tuple[int, str]] = {}  # with the number of moves that it was tried after

        def untried() -> Iterator[Move]:
            # An option may pay only together with a later one, so the idle get another turn.
            waiting = [m for m in self._options(carried) if m not in moves]
            yield from (move for move in waiting if move not in idle)
            yield from (move for move in waiting if move in idle and idle[move][0] < len(moves))

        while move := next(untried(), None):
            _require_sound(move)
            trial = self._carry([*moves, move])
            error = next((run.error for run in trial.runs.values() if run.error), "")
            if gaps := _gaps(trial) - _gaps(self._aim.before):
                error = f"it rests on the gap {min(gaps)!r}"
            posed = None if error else self._problem([*moves, move], trial)
            found = posed and posed.solve(best.values if best else {})
            if posed and found and found.cost < min(best.cost if best else 0, 0) - _GAIN:
                moves.append(move)
                carried, problem, best = trial, posed, found
                stages.append(self._stage(move, trial, found))
            else:
                why = error or ("it buys nothing" if found else _COSTLY)
                idle[move] = len(moves), why + _FACTOR * _replaces_a_formula(move)
        reasons = {move: why for move, (_, why) in idle.items() if move not in moves}
        values = problem.rounded(best) if best and stages else None
        if values is None and moves:
            self._refused.options[moves[-1]] = _UNROUNDED
            return self.propose()
        if values is None:
            return Proposal(self._aim.before, {}, [], {}, reasons)
        carried = self._carry(moves, values)
        chosen = {m: {s: values[x] for s, x in _unknowns(m).items()} for m in moves}
        revised = {result: carried.entries[result] for result in self._needed(carried)}
        return Proposal(carried, revised, stages, chosen, reasons)

    def _options(self, carried: Carried) -> Iterator[Move]:
        """The target's come first, so that each later gain is shown with the choices made anew."""
        for result in reversed(carried.runs):
            for option in result.entry.options:
                restricts = result is self._aim.target and option.changes.keys() & _PROMISES
                is_refused = (result, option) in self._refused.options
                if not (option.kind == "keep" or restricts or is_refused):
                    yield result, option

    def _carry(self, moves: Sequence[Move], values: Values | None = None) -> Carried:
        """Run the derivations with a symbol for each choice, or with its value."""
        changes: dict[Result, dict[str, Any]] = {}
        for result, option in moves:
            unknowns = {s: x.xreplace(values or {}) for s, x in _unknowns((result, option)).items()}
            changes[result] = changes.get(result, {}) | option.at(unknowns, result.entry.parameters)

        def restate(result: Result, run: Run) -> sympy.Expr | None:
            aim, bound = self._aim, run.bound
            if bound is None or result in self._refused.carrying:
                return None
            if result in aim.watched and result is not aim.target and aim.finer == 1:
                # Its users may be written for the stated scale, and gain little from another.
                bound = at_stated_scales(bound, result.stated)
            is_shown = result.guarantee is not None or result in (aim.target, *aim.watched)
            if values is None or not is_shown or result in self._refused.tidying:
                return bound
            return tidied(bound, result.stated, points_of(run), is_upper(result))

        return self._carrier.carry([self._aim.target], changes, restate)

    def _hold_back(self, carried: Carried) -> bool:
        """Keep the statements of the lemmas without which some derivation does not run."""
        for result, run in ((result, run) for result, run in carried.runs.items() if run.error):
            for lemma in carried.restated(run.read):
                self._refused.carrying[lemma] = f"{result.name} needs it as stated"
            return bool(carried.restated(run.read))
        return False

    def _problem(self, moves: Sequence[Move], carried: Carried) -> Problem:
        free = [x for move in moves for x in _unknowns(move).values()]
        ranges = [limit.xreplace(_unknowns(move)) for move in moves for limit in move[1].ranges]
        ranges += dict.fromkeys(_obligations_on(set(free), carried))
        return Problem(free, ranges, self._aim.judge(carried, free))

    def _stage(self, move: Move | None, carried: Carried, found: Optimum) -> Stage:
        leading, overall = (math.exp(self._aim.direction * cost) for cost in found.costs)
        loose = (r for r in self._needed(carried) if self._aim.before.runs[r].bound is not None)
        results = (move[0],) if move else tuple(loose)
        return Stage(move, results, float(self._aim.constant) * leading, overall)

    def _needed(self, carried: Carried) -> list[Result]:
        """The changed results that the target's new bound depends on, lemmas first."""
        needed, before = {self._aim.target}, self._aim.before.runs
        for result, run in reversed(carried.runs.items()):
            is_new = result not in before or run.bound != before[result].bound
            if result in needed and (is_new or run.record.entry is not result.entry):
                needed.update(run.read)
        return [r for r in carried.runs if r in needed and carried.entries[r] is not r.entry]


def _gaps(carried: Carried) -> set[str]:
    steps = (step for run in carried.runs.values() for step in run.record.steps)
    return {step.assumption.name for step in steps if step.assumption and step.assumption.is_gap}


def _replaces_a_formula(move: Move) -> bool:
    result, option = move
    defaults = (result.entry.default(symbol.name) for symbol in option.symbols)
    return any(getattr(default, "free_symbols", ()) for default in defaults)


def _require_sound(move: Move) -> None:
    """Report a mistake in an option's declaration, at its place."""
    result, option = move
    with located(option.place):
        for symbol in sorted(result.entry.formulas.free_symbols & set(option.symbols), key=str):
            raise InputError(
                f"{symbol} is a parameter of {result.name}, and the ranges of a choice hold only "
                f"its own symbols; choose a share of {symbol} instead"
            )
        result.entry.changed(option.at({}, result.entry.parameters))
        if option.ranges and not draws(option.symbols, option.ranges):
            raise InputError("no numbers were found in the ranges of this choice")


def _obligations_on(free: set[sympy.Symbol], carried: Carried) -> Iterator[sympy.Rel]:
    """The inequalities that steps ask of the choices alone, such as a lemma's alpha <= 1/2."""
    steps = (step for run in carried.runs.values() for step in run.record.steps)
    for goal in (goal for step in steps for asked in step.obligations for goal in asked.goals):
        is_inequality = isinstance(goal, sympy.Rel) and goal.rel_op not in ("==", "!=")
        if is_inequality and set() < goal.free_symbols <= free and not goal.has(Inert):
            yield goal
