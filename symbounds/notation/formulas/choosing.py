"""Finds every reading of a formula, by reading it once for each way to make its choices."""

from collections.abc import Callable
from dataclasses import dataclass

from symbounds.kernel.terms import Term
from symbounds.notation.formulas.errors import Ambiguous
from symbounds.notation.formulas.habits import Habits
from symbounds.notation.formulas.tree import Node

MAX_READINGS = 16


@dataclass
class _Choice:
    node: Node
    question: str
    habits: tuple[str, str]  # the one that selects each answer, or ""
    answer: bool = True

    @property
    def habit(self) -> str:
        return self.habits[not self.answer]


class Chooser:
    def __init__(self, source: str, habits: Habits) -> None:
        self.source, self.habits = source, habits
        self._choices: list[_Choice] = []
        self._asked: dict[tuple[int, str], bool] = {}  # in this reading, by place and question

    def choose(self, node: Node, question: str, yes: str = "", no: str = "") -> bool:
        """The answer to `question` in this reading, unless the habit `yes` or `no` gives it."""
        if yes in self.habits or no in self.habits:
            return yes in self.habits
        if (key := (node.start, question)) not in self._asked:  # A part may be read more than once.
            if len(self._asked) == len(self._choices):
                self._choices.append(_Choice(node, question, (yes, no)))
            self._asked[key] = self._choices[len(self._asked)].answer
        return self._asked[key]

    def only_reading(self, read: Callable[[], tuple[Term, ...]]) -> tuple[Term, ...]:
        """What `read` gives, if that is the same whatever it chooses. Raises Ambiguous if not."""
        choices = self._choices
        choices.clear()
        readings: dict[tuple[Term, ...], tuple[str, ...]] = {}
        for _ in range(MAX_READINGS):
            self._asked.clear()
            reading = read()
            if not (choices or readings):
                return reading
            readings.setdefault(reading, _selecting(choices))
            first = choices[0] if choices else None
            while choices and not choices[-1].answer:
                choices.pop()
            if not choices:
                break
            choices[-1].answer = False
        if first is None or (len(readings) == 1 and not choices):
            return next(iter(readings))
        reason = f"the formula is ambiguous: {first.question}"
        if choices:
            reason += " It has more readings than are listed."
        raise Ambiguous(self.source, first.node.start, reason, [*readings], [*readings.values()])


def _selecting(choices: list[_Choice]) -> tuple[str, ...]:
    """The habits that make just these choices, if any do."""
    habits = tuple(dict.fromkeys(choice.habit for choice in choices))
    at_odds = any(choice.habits[choice.answer] in habits for choice in choices)
    return () if "" in habits or at_odds else habits
