"""Why a formula was not read."""

from collections.abc import Sequence
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.terms import Term
from symbounds.notation.mistakes import point_at
from symbounds.notation.text import formula_to_text


class FormulaError(InputError):
    """`reason` is one line, and `place` an index into `source`."""

    def __init__(self, source: str, place: int, reason: str) -> None:
        super().__init__(source, place, reason)
        self.source, self.place, self.reason = source, place, reason

    def __str__(self) -> str:
        return str(point_at(self.source, self.place, self.reason))


class Ambiguous(FormulaError):
    """Competent readers could differ on a formula. Each reading is one term or some relations.

    `habits` has, for each reading, the habits that select it; none if brackets are the only way.
    """

    def __init__(
        self,
        source: str,
        place: int,
        reason: str,
        terms: Sequence[tuple[Term, ...]],
        habits: Sequence[tuple[str, ...]],
    ) -> None:
        super().__init__(source, place, reason)
        self.args += (terms, habits)
        self.terms, self.habits = tuple(terms), tuple(habits)

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(map(formula_to_text, self.terms))

    def to_json(self) -> dict[str, Any]:
        return {"readings": list(self.readings), "habits": list(map(list, self.habits))}

    def __str__(self) -> str:
        lines = [super().__str__(), "It can be read as:"]
        for reading, habits in zip(self.readings, self.habits, strict=True):
            options = " ".join(f'--habit "{habit}"' for habit in habits)
            lines.append(f"  {reading}    {options}".rstrip())
        way = ", or name the author's habit" if any(self.habits) else ""
        return "\n".join([*lines, f"To choose, pass one of these or add brackets{way}."])
