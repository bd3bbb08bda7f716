"""The tokens that the scanner hands to the grammar."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(slots=True)
class Token:
    type: str  # a terminal of the grammar, or BAR or PROSE until its neighbours settle it
    text: str
    start: int
    end: int
    kind: str = ""  # of the node that it makes; of a bar, its size

    @property
    def is_gap(self) -> bool:
        return self.text == "quad" and self.type == "SEPARATOR"


EDGE = Token("EDGE", "", 0, 0)  # before the first token, and after the last
OPENERS = frozenset({"OPEN", "BEGIN", "ARGUMENT"})
CLOSERS = frozenset({"CLOSE", "END"})
ENDS_OPERAND = CLOSERS | {"LEAF", "PRIME", "BANG"}
STARTS_OPERAND = frozenset({"LEAF", "OPEN", "BEGIN", "FRACTION", "ROOT", "DECORATION"})


def with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False)
