"""Labelled rows that fit the terminal."""

from collections.abc import Iterable
from itertools import accumulate

from rich.text import Text

from symbounds.display.console import console, plain
from symbounds.display.outcomes import VERDICT_STYLES

Row = tuple[str, str]
MARGIN = 15  # columns for a label
_STYLES = {
    **VERDICT_STYLES,
    **dict.fromkeys(("false", "unsupported", "unmet", "fails", "unexplained"), "bold red"),
    **dict.fromkeys(("NO EVIDENCE", "exit 1", "unconfirmed"), "bold red"),
    **dict.fromkeys(("open", "gap", "statement", "algorithm", "incomplete"), "bold yellow"),
    "supposed": "bold yellow",
    **dict.fromkeys(("cited", "assumed"), "cyan"),
    "violated": "bold red",
    "no-power": "yellow",
    **dict.fromkeys(("conditional", "confirmed", "consistent"), "green"),
}
_FORMULAS = {"printed", "corrected", "derived", "given", "then", "suffices for", "fails", "at"}
_FORMULAS |= {"bound", "provided", "becomes", "shown", "stated", "tightened", "scale"}
_BINDING = {**dict.fromkeys(";,:", 0), **dict.fromkeys("<=>", 1)}  # by the sign before a space


def tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "none"


def heading(title: str, first: bool = False) -> None:
    console().print(plain("\n" * (not first) + title, "bold underline" if first else "bold"))


def section(title: str, lines: Iterable[Row]) -> None:
    if listed := list(lines):
        heading(title)
        rows(listed)


def rows(lines: Iterable[Row]) -> None:
    for label, body in lines:
        row(label, body)


def row(label: str, body: str, indent: int = 2, style: str = "") -> None:
    out, margin = console(), MARGIN
    width = max(out.width - margin, 30)
    parts = [(part, label in _FORMULAS or part.startswith(" ")) for part in body.split("\n")]
    lines = [line for part, is_formula in parts for line in _wrapped(part, width, is_formula)]
    head = plain(f"{' ' * indent}{label} ".ljust(margin), _STYLES.get(label, "dim"))
    out.print(Text.assemble(head, plain(("\n" + " " * margin).join(lines), style)), soft_wrap=True)


def _wrapped(line: str, width: int, is_formula: bool) -> list[str]:
    """Break at spaces, so that no number or name is cut; in a formula, where it binds least."""
    lines, indent = [], "    " * line.startswith(" ")
    depth = 0  # of the brackets that earlier lines left open
    while len(line) > width:
        depths = list(accumulate(((c in "([{") - (c in ")]}") for c in line), initial=depth))
        spaces = [i for i, char in enumerate(line) if char == " " and line[:i].strip()]
        if is_formula and not any(i <= width for i in spaces) and "*" in line[1:width]:
            at = line.rindex("*", 1, width) + 1  # a long product has no spaces
            line = f"{line[:at]} {line[at:]}"
            continue
        if not spaces:
            break
        fitting = [i for i in spaces if i <= width] or spaces[:1]
        late = [i for i in fitting if i > width // 4] or fitting
        costs = {i: (depths[i], _BINDING.get(line[i - 1], 2), -i) for i in late}
        at = min(late, key=costs.__getitem__) if is_formula else late[-1]
        lines.append(line[:at])
        line, depth = indent + line[at + 1 :], depths[at]
    return [*lines, line]
