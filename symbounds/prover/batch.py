"""Decides many claims in parallel. A claim that cannot be read does not stop the others."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from symbounds import workers
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.notation import Syntax, read_claim
from symbounds.notation.decoding import decode
from symbounds.notation.formulas import Habits
from symbounds.prover.deciding import DEFAULT_TIMEOUT, check_limits, decide
from symbounds.prover.outcome import Outcome

Entry = str | Mapping[str, Any]


@dataclass(frozen=True)
class Answer(Displayed):
    """The outcome of one entry of a batch, or why the entry cannot be read."""

    id: Any
    line: int  # counted from 1
    outcome: Outcome | None = None
    error: str | None = None

    @property
    def verdict(self) -> str:
        return "error" if self.outcome is None else self.outcome.verdict

    def to_json(self) -> dict[str, Any]:
        if self.outcome is None:
            return {"id": self.id, "line": self.line, "verdict": "error", "error": self.error}
        return {"id": self.id, "line": self.line, **self.outcome.to_json()}


def prove_batch(
    entries: str | os.PathLike[str] | Iterable[Entry],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    latex: bool = False,
    habits: str | Iterable[str] = (),
) -> Generator[Answer, None, None]:
    """Yield an Answer for each entry as soon as it is known, so not always in order.

    entries: the path of a JSON Lines file, its lines, or dictionaries with the same keys: `claim`,
        and optionally `id`, `given` and `integers`.
    jobs: how many cores to use; by default all.
    timeout, latex, habits: as for `prove`, for each claim.
    """
    check_limits(timeout, jobs)
    syntax = partial(Syntax, latex, Habits.of(habits).phrases)
    if isinstance(entries, str | os.PathLike):
        entries = read_lines(entries)
    if isinstance(entries, Mapping | bytes) or not isinstance(entries, Iterable):
        raise InputError(f"a batch is a file or a list of entries, not {type(entries).__name__}")
    numbered = [
        (line, entry)
        for line, entry in enumerate(entries, start=1)
        if not isinstance(entry, str) or entry.strip()
    ]
    answers = workers.in_parallel(lambda item: _answer(*item, timeout, syntax()), numbered, jobs)
    return (answer for _, answer in answers)


def read_lines(path: str | os.PathLike[str]) -> list[str]:
    try:
        return decode(Path(path).read_bytes()).split("\n")
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from None


def _answer(line: int, entry: Entry, timeout: float, syntax: Syntax) -> Answer:
    fields: Mapping[str, Any] = {}
    try:
        fields = _fields(entry)
        if fields.get("claim") is None:
            raise InputError('the line has no "claim"')
        claim = read_claim(fields["claim"], fields.get("given"), fields.get("integers"), syntax)
    except InputError as error:
        return Answer(fields.get("id"), line, error=str(error))
    return Answer(fields.get("id"), line, decide(claim, timeout, warm=True))


def _fields(entry: Entry) -> Mapping[str, Any]:
    try:
        fields = json.loads(entry) if isinstance(entry, str) else entry
    except json.JSONDecodeError as error:
        advice = "; double each backslash" if "escape" in error.msg else ""
        cause = f"{error.msg} (column {error.pos + 1}){advice}"
        raise InputError(f"the line is not JSON: {cause}") from None
    except (ValueError, RecursionError):
        raise InputError("the line has too long a number, or is nested too deeply") from None
    if not isinstance(fields, Mapping):
        raise InputError('each line must be one object, such as {"id": 1, "claim": "x**2 >= 0"}')
    return fields
