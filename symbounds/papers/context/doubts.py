"""What a counterexample must allow for, where a step may say less than it seems to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from symbounds.notation.formulas.vocabulary import LETTERS
from symbounds.papers.context import cues
from symbounds.papers.context.scope import Surroundings
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.expressions import Entangled, Expr, make, minus, name
from symbounds.papers.reading.roles import Roles
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.ranges import evident_value

_TYPED = {letter: typed for typed, letter in LETTERS.items() if typed[0] == "\\"}
_PI = r'pi may be the constant or a name: write \mathrm{\pi}, or add "given \pi \in \mathbb{R}"'
_LISTED = r"(\$[^$]*\$(?:,? (?:and )?\$[^$=<>]*\$)*)"
_REAL = re.compile(rf"\breals? (?:numbers? )?{_LISTED}|{_LISTED} (?:be|are) (?:arbitrary )?real")
_UNLIMITED = re.compile(r"\b[Ff]or (?:all|any|every) \$([abuvxyz, ]+)\$(?! (?:in|with|such|that))")
_PREMISE = "the words before it make it a premise or a definition, which need not hold everywhere"
_EQUATION = 'it may say what the function\'s value is, which a "let" directive would settle'


def doubt_about(step: Statement, around: Surroundings, roles: Roles) -> str:
    """Why no counterexample would show the step to be wrong, if there is a reason."""
    quantities = set(step.relations[0].quantities())
    if _has_unclear_pi(step, roles):
        return "a counterexample would need a value for pi"
    if quantities and all(_is_one_value(quantity) for quantity in quantities):
        return _EQUATION
    if step.piece.annotated and _has_unread_range(step, around):
        return 'its own range was not read; state it by a "given" directive'
    opens = step.piece.annotated and step.link == 0 and step.clause is step.piece.clauses[0]
    return _PREMISE if opens and cues.introduces(step.piece.before) else ""


def advice(step: Statement, roles: Roles) -> Iterator[str]:
    """The directive that settles each name which has two readings."""
    if _has_unclear_pi(step, roles):
        yield _PI
    calls = (part for part in step.relations[0].operands() if part.op == "call")
    heads = (call.args[0] for call in calls if [arg.op for arg in call.args[1:]] == ["+"])
    for head in dict.fromkeys(head.text for head in heads if head.is_letter):
        typed = _TYPED.get(head, head)
        if roles.shows(typed, "factor") and typed not in roles.functions:
            yield (
                f'{head} was not taken for a factor: "given {typed} \\in \\mathbb{{R}}" makes it '
                f'one, and "function {typed}" a function'
            )


def _has_unread_range(step: Statement, around: Surroundings) -> bool:
    piece = step.piece
    letters = {name.text for name in step.relations[0].quantities() if name.is_letter}
    own = (s for s in around.unread if s.piece is piece and s.kind not in ("claim", "goal"))
    if any(s.letters & letters and not s.sides[1].startswith(r"\mathbb{R}") for s in own):
        return True
    words = [piece.trail, *(clause.lead for clause in piece.clauses if not clause.signs)]
    return any(re.search(r"\b(?:on|in|if|when|whenever)\b", text) for text in words)


def of_any_sign(step: Statement, around: Surroundings, sentences: Sequence[str]) -> frozenset[str]:
    """The letters that the paper lets be negative. No suggestion may narrow their range."""
    piece = step.piece
    prose = f"{piece.before} {piece.latex} {piece.after}"
    lists = re.findall(r"([\\\w ,]+)\\in ?\\mathbb\{R\}(?![_^])", prose)
    nearby = (other for other in around.unread if other.piece.paragraph == piece.paragraph)
    lists += (s.sides[0] for s in nearby if re.match(r"\\\{ ?(?:\\pm|[-+] ?1)", s.sides[1]))
    for text in (f"{piece.before} {piece.after}", sentences[max(piece.sentence - 1, 0)]):
        lists += (listed for found in _REAL.findall(text) for listed in found)
    lists += _UNLIMITED.findall(f"{piece.before} {piece.after}")
    words = re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", " ".join(lists).replace(" and ", " "))
    found = {LETTERS.get(word, word) for word in words}
    for other in (s for s in around.usable if s.kind in ("range", "premise", "declaration")):
        is_own = other.piece.sentence == piece.sentence and other.cue.kind == "range"
        for relation in other.relations:
            found.update(_let_be_negative(relation, is_own))
    return frozenset(found)


def _let_be_negative(bound: Expr, is_own_range: bool) -> Iterator[str]:
    """As by x >= -1 and |x| <= 1. A step "for x <= 1" is for all such x, unlike one for η."""
    if bound.op in ("<", "<=", ">", ">="):
        low, high = bound.args if bound.op[0] == "<" else bound.args[::-1]
        if high.is_letter and (low.op == "neg" or (low.op == "/" and low.args[0].op == "neg")):
            yield high.text
        elif low.op == "abs" and low.args[0].is_letter:
            yield low.args[0].text
        elif is_own_range and low.is_letter and low.text in "xyzu" and not high.letters:
            yield low.text


def identities(goal: Expr, roles: Roles) -> Iterator[Expr]:
    """I is the identity, which in one dimension is 1, unless a directive bounds it."""
    for part in dict.fromkeys(goal.quantities()):
        is_sized = part.text == "I_@" and part.args[0].text in tuple("dnpmk")
        if part.op == "name" and (part.text == "I" or is_sized) and "I" not in roles.scalars:
            yield make("=", part, 1)


def _has_unclear_pi(step: Statement, roles: Roles) -> bool:
    return name("pi") in step.relations[0].quantities() and roles.of_pi() == "unclear"


def _is_one_value(quantity: Expr) -> bool:
    """As f(0) is, which may well be 0."""
    return quantity.op == "call" and not any(any(a.quantities()) for a in quantity.args[1:])


def at_equal_indices(goal: Expr, givens: Sequence[Given]) -> Iterator[Given]:
    """`i = j` makes `a_i` the same as `a_j`, and `f(i)` as `f(j)`."""
    for given in (given for given in givens if given.relation.op == "="):
        letter, value = given.relation.args
        if not letter.is_letter or letter.text in value.letters:
            continue
        for quantity in dict.fromkeys(goal.quantities()):
            if quantity.args and letter.text in quantity.letters:
                with suppress(Entangled):
                    same = make("=", quantity, quantity.substitute({letter.text: value}))
                    yield replace(given, relation=same, is_definition=False)


def distinct_indices(goal: Expr, givens: Sequence[Given]) -> Iterator[Expr]:
    """A point may give `a_i` and `a_j` two values only if `i` and `j` can differ."""
    parts = [part for e in (goal, *(given.relation for given in givens)) for part in e.quantities()]
    tied = {part.text for part in parts if part.is_letter}
    indexed = dict.fromkeys(part for part in parts if part.op == "name" and part.args)
    for first, second in combinations(indexed, 2):
        pairs = [(a, b) for a, b in zip(first.args, second.args, strict=False) if a != b]
        if first.text != second.text or not all(_is_number(e) for pair in pairs for e in pair):
            continue
        if all(_may_meet(a, b, tied) for a, b in pairs):
            gaps = [make("^", minus(a, b), 2) for a, b in pairs]
            yield make("!=", *pairs[0]) if len(pairs) == 1 else make(">", make("+", *gaps), 0)


def _is_number(index: Expr) -> bool:
    return all(part.is_letter for part in index.quantities())


def _may_meet(first: Expr, second: Expr, tied: set[str]) -> bool:
    """Not if one has a letter of which nothing else speaks, nor if they are plainly apart."""
    return (first.letters ^ second.letters) <= tied and not evident_value(minus(first, second))
