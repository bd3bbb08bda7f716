"""Tells how far a number reaches: `1{,}000`, `1e-6`, `5\\%`."""

import re

from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.lexemes import Lexeme

_POWER_OF_TEN = re.compile(r"[eE][-+−]?[0-9]+(?![0-9^])")
_PERCENT = re.compile(r"(?:\\,|\s)?\\%(?!\s*[\w({^])")  # and not a remainder


def spelt_number(lexeme: Lexeme, source: str) -> tuple[str, re.Match[str] | None]:
    """The number as text would have it, and the part of it that follows the lexeme."""
    text, start, end = lexeme
    digits = text if text.isdigit() else re.sub(r"[^0-9.]", "", text)
    if percent := _PERCENT.match(source, end):
        return f"{digits}e-2", percent
    power = _POWER_OF_TEN.match(source, end)
    if power is None:
        return digits, None
    letter, exponent = power[0][0], power[0][1:]
    if digits != "1" and (exponent in ("-1", "+1") or exponent[0] == "−"):
        return digits, None  # The letter is e, as in 2e-1 and in a PDF's 2e−2nt.
    if digits != "1" and "." not in digits and exponent[0] in "+-":
        apart = f"{digits}{letter} {exponent[0]} {exponent[1:]}"
        advice = rf"write {digits} \cdot 10^{{{exponent}}} or {apart}"
        raise FormulaError(source, start, f"{digits}{power[0]} is ambiguous; {advice}")
    return digits + power[0], power
