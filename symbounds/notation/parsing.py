"""Reads text into terms. Nothing is evaluated or simplified: `x/x` stays `x/x`."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from symbounds.errors import InputError
from symbounds.kernel.terms import ARITY, Term, apply, variable
from symbounds.notation import arithmetic, mistakes
from symbounds.notation.limits import MAX_DEPTH, MAX_LENGTH
from symbounds.notation.names import CONSTANTS, FUNCTIONS, canonical_name

_RELATIONS = {"==": "=", "≠": "!=", **dict.fromkeys("≤⩽≦", "<="), **dict.fromkeys("≥⩾≧", ">=")}


def parse_formula(text: str) -> tuple[Term, ...]:
    """One term, or some relations."""
    return _parse(text).terms


def parse_term(text: str) -> Term:
    """The term that `text` spells, such as `log(1 + x)/2`."""
    phrase = _parse(text)
    if phrase.is_relation:
        raise mistakes.point_at(text, phrase.place, "a term is expected, not a relation")
    return phrase.terms[0]


def parse_relations(text: str) -> tuple[Term, ...]:
    """The relations of `text`: one for each link of a chain, and for each side of an `and`."""
    phrase = _parse(text)
    if not phrase.is_relation:
        raise mistakes.point_at(text, len(text), mistakes.NO_RELATION)
    return phrase.terms


@dataclass(frozen=True)
class _Phrase:
    """A part of the text: one term, or some relations."""

    terms: tuple[Term, ...]
    place: int
    depth: int = 0

    @property
    def is_relation(self) -> bool:
        return self.terms[0].is_relation


class _Mistake(Exception):
    """Raised with a place and a message, where the whole text is not at hand."""


def _parse(text: str) -> _Phrase:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    if not text.strip():
        raise InputError("the formula is empty")
    try:
        phrase: Any = _parser().parse(text)
    except UnexpectedCharacters as error:
        raise mistakes.unexpected(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        place = len(text) if error.token.type == "$END" else _place(error.token)
        raise mistakes.unexpected(text, place) from None
    except _Mistake as mistake:
        raise mistakes.point_at(text, *mistake.args) from None
    return phrase


@cache
def _parser() -> Lark:
    # With LALR the builder runs during the parse, so no deep tree is ever walked.
    return Lark.open("text.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


def _place(token: Token) -> int:
    return token.start_pos or 0


def _apply(op: str, *parts: _Phrase) -> _Phrase:
    for part in parts:
        if part.is_relation:
            raise _Mistake(part.place, "a relation cannot be used as a number")
    depth = 1 + max(part.depth for part in parts)
    if depth > MAX_DEPTH:
        raise _Mistake(parts[0].place, f"the formula is nested more than {MAX_DEPTH} deep")
    return _Phrase((apply(op, *(part.terms[0] for part in parts)),), parts[0].place, depth)


def _negative(part: _Phrase) -> _Phrase:
    if part.terms[0].op == "number":
        return _Phrase((arithmetic.negative(part.terms[0]),), part.place)
    return _apply("neg", part)


def _quotient(top: _Phrase, bottom: _Phrase) -> _Phrase:
    phrase = _apply("/", top, bottom)
    value = arithmetic.quotient(*phrase.terms[0].args)
    return _Phrase((value,), top.place) if value.op == "number" else phrase


def _product(factors: list[_Phrase]) -> _Phrase:
    return _apply("*", *factors) if len(factors) > 1 else factors[0]


def _literal(digits: str, place: int) -> _Phrase:
    try:
        return _Phrase((arithmetic.literal(digits),), place)
    except ValueError as error:
        raise _Mistake(place, str(error)) from None


@v_args(inline=True)
class _Builder(Transformer[Token, _Phrase]):
    """One method for each rule of the grammar. In `rest`, signs and operands alternate."""

    def conjunction(self, *parts: _Phrase) -> _Phrase:
        if len(parts) == 1:
            return parts[0]
        for part in parts:
            if not part.is_relation:
                raise _Mistake(part.place, mistakes.NO_RELATION)
        return _Phrase(tuple(term for part in parts for term in part.terms), parts[0].place)

    def chain(self, *parts: Any) -> _Phrase:
        links = [
            _apply(_RELATIONS.get(sign, str(sign)), *sides).terms[0]
            for sign, sides in zip(parts[1::2], pairwise(parts[::2]), strict=True)
        ]
        return _Phrase(tuple(links), _place(parts[1]))

    def sum(self, first: _Phrase, *rest: Any) -> _Phrase:
        return _apply("+", first, *map(self.signed, rest[::2], rest[1::2]))

    def product(self, first: _Phrase, *rest: Any) -> _Phrase:
        factors = [first]
        for sign, part in zip(rest[::2], rest[1::2], strict=True):
            if sign.type == "TIMES":
                factors.append(part)
            else:
                factors = [_quotient(_product(factors), part)]
        return _product(factors)

    def signed(self, sign: Token, part: _Phrase) -> _Phrase:
        return _negative(part) if sign.type == "MINUS" else part

    def power(self, base: _Phrase, sign: Token, exponent: _Phrase | None = None) -> _Phrase:
        superscript = unicodedata.normalize("NFKC", sign)
        return _apply("^", base, exponent or _literal(superscript, _place(sign)))

    def number(self, digits: Token) -> _Phrase:
        return _literal(digits, _place(digits))

    def name(self, typed: Token) -> _Phrase:
        name = canonical_name(typed)
        if name in FUNCTIONS:
            raise _Mistake(_place(typed), f"{name} is a function; write {name}(...)")
        if not name.isidentifier():
            raise _Mistake(_place(typed), f"{typed} cannot name a variable")
        return _Phrase((apply(name) if name in CONSTANTS else variable(name),), _place(typed))

    def arguments(self, *parts: _Phrase) -> tuple[_Phrase, ...]:
        return parts

    def call(self, typed: Token, parts: tuple[_Phrase, ...]) -> _Phrase:
        name = str(typed)
        if name not in FUNCTIONS:
            raise _Mistake(_place(typed), mistakes.unknown_function(name))
        arity = ARITY[FUNCTIONS[name]]
        if len(parts) != arity and not (arity is None and len(parts) >= 2):
            raise _Mistake(_place(typed), mistakes.wrong_arity(name, arity, len(parts)))
        return _apply(FUNCTIONS[name], *parts)
