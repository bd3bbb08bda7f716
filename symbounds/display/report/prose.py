"""The formulas inside a derivation's sentences, which are typed as `epsilon^2 <= x_1`, in print."""

import re

from markupsafe import Markup, escape

from symbounds.display.console import printable
from symbounds.notation.names import GREEK

_LETTERS = {name: letter for letter, name in reversed(GREEK.items())} | {"lambda": "λ"}
_NAME = "|".join(_LETTERS)
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "||": "‖", " - ": " − "}
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
# A longer name before an underscore is an identifier, and a star after a name may be part of it.
_TOKEN = re.compile(
    rf"""(?<![A-Za-z_\\])(?P<base>{_NAME}|[A-Za-z](?=_))(?![A-Za-z])(?P<hat>_hat\b)?
        (?:_(?P<sub>{_BRACKETED}|[A-Za-z0-9]+))?
    | (?<=[\w)\]|])\^(?P<sup>{_BRACKETED}|-?\w+(?:\.\d+)?)
    | (?P<times>(?<=[\w)])\*(?=\w) | (?:(?<=\))|(?<=\d)(?<!_\d))\*(?=\())
    | <= | >= | != | \|\| | \ -\ """,
    re.VERBOSE,
)


def prose(text: str) -> Markup:
    text, done, end = printable(text), Markup(), 0
    for found in _TOKEN.finditer(text):
        done, end = done + text[end : found.start()] + _set(found), found.end()
    return done + text[end:]


def with_signs(text: str) -> str:
    """For a label, which can hold no markup."""
    for typed, sign in _SIGNS.items():
        text = text.replace(typed, sign)
    return text


def _set(found: re.Match[str]) -> Markup:
    if base := found["base"]:
        letter = _LETTERS.get(base, base) + "\u0302" * bool(found["hat"])
        return letter + _script("sub", found["sub"])
    if found["sup"]:
        return _script("sup", found["sup"])
    return escape("·" if found["times"] else _SIGNS[found[0]])


def _script(tag: str, text: str | None) -> Markup:
    if not text:
        return Markup()
    inner = prose(text[1:-1] if text.startswith("(") else text)
    return Markup("<{0}>{1}</{0}>").format(tag, inner)
