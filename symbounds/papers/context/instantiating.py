"""Puts the terms of a step into a hypothesis that is stated for all values of some letters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from symbounds.papers.context import cues
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.expressions import Entangled, Expr, make
from symbounds.papers.reading.shapes import Shapes, shape
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import ranges
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.rewriting import matches
from symbounds.papers.reasoning.signs import is_variance
from symbounds.papers.reasoning.suggestions import suggested

_FOR_ALL = re.compile(r"(?:\b[Ff]or (?:all|any|every|each) \$|\\forall)([^$]*)\$?( \w+)?")
_NARROWING = (" in", " on", " of", " such", " satisfying", " with", " that", " except", " but")
_RANGE = re.compile(r"\\in\b|[<>=:]|\\[lg]e")
_SET = re.compile(r"(?:all|any|every|each) ?\$?[^$]*\\in\b ?((?!\\mathbb|\[|\()[^$, ][^$,]*)")
_SUPPOSING = re.compile(r"\b(?:suppose|assume|if|let|such that|exists?)\b", re.IGNORECASE)
_WEIGHTS = ("p_@", "q_@", "n_@", "N_@", "eta_@", "p_@,@", "p()", "p_@()", "q_@()")
_MOST = 4  # instances of one hypothesis


def universal_letters(statement: Statement) -> frozenset[str]:
    """Those for which the words plainly let any value be put."""
    piece = statement.piece
    own = f"${piece.latex}$ {piece.after}"
    if len(piece.clauses) > 1 and piece.clauses[1].lead.startswith(("for all", "for every")):
        own += rf" \forall {piece.clauses[1].sides[0]}"
    # In "for any x, suppose that ...", the supposition is about one x.
    opening = _SUPPOSING.split(piece.before)[-1]
    prose = re.sub(r"(?<=[a-z])\$ and \$(?=\\?[a-z]+(?:\$| ?\\in))", ", ", f"{opening} {own}")
    whole = (listed for listed, word in _FOR_ALL.findall(prose) if word not in _NARROWING)
    lists = (_RANGE.split(listed)[0] for listed in whole)
    return frozenset(letter for listed in lists for letter in cues.letters_of(listed))


def instances(
    given: Given, statement: Statement, goal: Expr, givens: Sequence[Given]
) -> Iterator[Given]:
    """Those whose applications and indexed names all occur in the goal."""
    letters = universal_letters(statement) & given.relation.letters
    if not letters or given.is_definition or given.of_some or not letters <= given.general:
        return
    operands = dict.fromkeys(given.relation.operands())
    for left, right in (other.relation.args for other in givens if other.is_definition):
        if left in operands and letters & right.letters - left.letters:
            return  # That name moves with the letters, unseen.
    patterns = [p for p in operands if p.op in ("call", "name") and p.args and p.letters & letters]
    targets = [part for part in dict.fromkeys(goal.operands()) if not part.is_arithmetic]
    # What holds of the mean for each fixed h may fail for one that depends on the sample.
    averaged = any(part.op in ("mean", "probability") or is_variance(part) for part in operands)
    bound = frozenset(part.bound for part in goal.walk() if part.bound)
    sets = _SET.findall(
        f"{statement.piece.before} ${statement.piece.latex}$ {statement.piece.after}"
    )
    if sets and not patterns:  # as for the diameter of a set
        patterns = [p for p in operands if p.op == "norm" and p.letters & letters]
    found = (v for v in _assignments(patterns, targets, letters, {}) if _is_new(v, letters))
    for values in islice(found, _MOST):
        running = (value for value in values.values() if averaged or value.letters & bound)
        if not all(_is_index(value, strictly=averaged) for value in running):
            continue
        with suppress(Entangled):
            relation = given.relation.substitute(values)
            within = ranges.still_open(limit.substitute(values) for limit in given.within)
            listed = ", ".join(map(show, values.values()))
            text = f"{show(relation)} if {listed} in {sets[0].strip()}" if sets else show(relation)
            yield replace(
                given,
                relation=relation,
                hypothesis=replace(given.hypothesis, text=text),
                general=frozenset(),
                within=tuple(within),
                is_instance=True,
            )


def _is_index(value: Expr, strictly: bool) -> bool:
    plain = all(part.op == "name" for part in value.quantities())
    return plain and (not strictly or value.letters <= set("ijklmnstT"))


def _is_new(values: dict[str, Expr], letters: frozenset[str]) -> bool:
    changed = any(value != Expr("name", letter) for letter, value in values.items())
    return changed and len(set(values.values())) == len(letters)


def _assignments(
    patterns: list[Expr], targets: list[Expr], letters: frozenset[str], values: dict[str, Expr]
) -> Iterator[dict[str, Expr]]:
    if not patterns:
        yield values
        return
    for target in targets:
        extended = dict(values)
        if matches(patterns[0], target, letters, extended):
            yield from _assignments(patterns[1:], targets, letters, extended)


def averaged(givens: Sequence[Given], goal: Expr) -> list[Given]:
    """The last steps, with the goal's first mean taken of both their sides."""
    laws = [part.args[0] for part in goal.operands() if part.op == "mean"][:1]
    steps = [g for g in givens if g.origin == "step" and g.relation.op in ("<=", "=", ">=")][:2]
    return [
        replace(
            given,
            relation=make(given.relation.op, *(make("mean", law, s) for s in given.relation.args)),
            parameters=frozenset(),
            is_instance=True,
        )
        for law in laws
        for given in steps
        if not (given.by_chance or given.within or law.sealed)
    ]


def projections(given: Given, near: Sequence[Expr], shapes: Shapes) -> Iterator[Given]:
    """E[g] = h, multiplied by each other vector that stands with g under a mean of `near`."""
    mean, value = given.relation.args[0], given.relation.args[-1]
    if given.relation.op != "=" or mean.op != "mean" or shape(mean, shapes) != "vector":
        return
    parts = (part for relation in near for part in relation.operands())
    means = (part for part in parts if part.op == "mean" and part.args[0] == mean.args[0])
    inside = [q for part in means if mean.args[1] in part.operands() for q in part.operands()]
    named = (q for q in dict.fromkeys(inside) if q.op in ("name", "call") and q != mean.args[1])
    for other in islice((q for q in named if shape(q, shapes) == "vector"), _MOST):
        relation = make("=", make("inner", mean, other), make("inner", value, other))
        yield replace(given, relation=relation, is_definition=False, parameters=frozenset())


def weights(goal: Expr, shapes: Shapes) -> Iterator[Given]:
    """Under a sum, p_i, N_i and η_t are seldom negative."""
    bodies = (part.args[1] for part in goal.operands() if part.op == "sum" and goal.op != "=")
    for part in dict.fromkeys(q for body in bodies for q in body.quantities()):
        if (
            part.op in ("name", "call")
            and part.stem in _WEIGHTS
            and shape(part, shapes) == "scalar"
        ):
            yield suggested(make(">=", part, 0))
