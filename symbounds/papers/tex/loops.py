r"""The loops with which a preamble defines a macro for each letter, as `\calA` to `\calZ`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbounds.papers.tex.definitions import DEFINITIONS, Handler
from symbounds.papers.tex.tokens import Token, braced, fragment, render

if TYPE_CHECKING:
    from symbounds.papers.tex.expansion import Expander

_MOST_ITEMS = 100
_ALPHABET = re.compile(r"([A-Za-z]) ?, ?\.\.\. ?, ?([A-Za-z])")


def _items(listed: list[Token], command: Token) -> list[list[Token]]:
    def spelt_out(ends: re.Match[str]) -> str:
        return ",".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))

    items = _ALPHABET.sub(spelt_out, render(listed)).split(",")
    return [fragment(item.strip(), command.place) for item in items[:_MOST_ITEMS] if item.strip()]


def _for_each(tex: Expander, command: Token) -> None:
    """Only a loop that defines something is run. Any other is read once, as it stands."""
    name = tex.stream.single().text
    if not (tex.stream.take("in") and tex.stream.peek() == "{"):
        return
    listed, body = tex.stream.argument(), tex.stream.argument()
    if not any(token.text in DEFINITIONS for token in body):
        tex.stream.push(braced(body, command.place))
        return
    rounds: list[Token] = []
    for item in _items(listed, command):
        filled = [new for token in body for new in (item if token.text == name else [token])]
        rounds += braced(filled, command.place)
    tex.insert(command, rounds)


def _for_list(tex: Expander, command: Token) -> None:
    action, items = tex.stream.argument(), _items(tex.stream.argument(), command)
    tex.insert(command, [new for item in items for new in action + braced(item, command.place)])


LOOPS: dict[str, Handler] = {r"\foreach": _for_each, r"\forcsvlist": _for_list}
