"""Shows a tightened result, and what follows from a replaced one."""

from collections.abc import Iterable, Iterator

import sympy

from symbounds.calculus.editions import DEFAULT_EDITION, Result
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.tightening.outcomes import Change, Consequence, Tightening, WhatIf
from symbounds.calculus.values.layouts import Layout
from symbounds.display.results import title
from symbounds.display.rows import Row, heading, row, rows, section


def show_tightening(found: Tightening) -> None:
    checked, result = found.checked, found.result
    row(found.status, title(checked), indent=0, style="bold")
    rows(("because", reason) for reason in checked.because())
    rows(_comparison(found) if found.changes else [("stated", text(found.statement))])
    rows([("note", found.note)] if found.note else [])
    bought = "What each change bought (the leading constant, before rounding)"
    section(bought, ((f"{change.constant:.6g}", described(change)) for change in found.changes))
    section("Not used", (("", f"{r.name}: {what}: {why}") for r, what, why in found.unused))
    if not found.changes:
        return
    lemmas = (lemma for lemma in found.changed if lemma is not result)
    section("Restated on the way", (("", f"{r.name}:\n  {_news(r)}") for r in lemmas))
    cited = [("cited", title(a)) for a in checked.ancestry if a.own_status == "cited"]
    doubts = [
        ("doubt", f.summary) for a in checked.ancestry for f in a.findings if f.rank == "doubt"
    ]
    old = [a.name for a in checked.assumed if a not in found.new_assumptions]
    new = [("also assumed", f"{a.name}: {a.text}") for a in found.new_assumptions]
    section(
        "Rests on",
        [*cited, *doubts, *([("assumed", "as before: " + "; ".join(old))] if old else []), *new],
    )


def _news(result: Result) -> str:
    """A lemma's new bound, or else its new hypotheses."""
    before = result.edition.named(DEFAULT_EDITION).result_of(result.declared)
    if given := [text(h) for h in result.entry.given if h not in before.entry.given]:
        return f"given {'; '.join(given)}"
    return text(result.stated)


def _comparison(found: Tightening) -> Iterator[Row]:
    yield "constant", f"{number(found.printed)} becomes {number(found.tightened)}"
    yield "stated", text(found.before.statement)
    yield "tightened", text(found.statement)
    if found.result.guarantee is not None:
        yield "suffices for", text(found.result.guarantee)
    if found.result.entry.given:
        yield "given", "; ".join(map(text, found.result.entry.given))
    yield found.no_worse, "the new bound is at least as good, wherever the result is not trivial"
    for scale in found.scales:
        same = scale.lhs == scale.rhs
        yield (
            "scale",
            f"{text(scale.lhs)}, the finest allowed" if same else f"{text(scale)}, proved",
        )


def number(value: sympy.Expr) -> str:
    is_long = value.is_number and not value.is_Integer
    return text(value) + (f" (about {float(value):.6g})" if is_long else "")


def described(change: Change) -> str:
    values = ", ".join(f"{name} = {text(value)}" for name, value in change.values.items())
    names = ", ".join(result.name for result in change.results)
    return f"{names}: {change.summary}" + f" ({values})" * bool(values)


def table(found: Iterable[Tightening]) -> str:
    """In Markdown, the stated and the tightened bound of each result that has changed."""
    header = ("Result", "Stated constant", "Tightened", "Status", "Tightened bound")
    lines = [
        (
            each.result.id,
            text(each.printed),
            number(each.tightened),
            each.status,
            each.result.stated,
        )
        for each in found
        if each.changes
    ]
    return Layout("The results whose bounds improve:", header, lines).write("markdown")


def show_what_if(found: WhatIf) -> None:
    _show_consequence(found.replaced)
    if not found.dependants:
        rows([("note", f"Nothing in {found.edition.source.id} depends on it.")])
        return
    is_supposed = found.edition.result_of(found.replaced.before.declared).entry.derivation is None
    heading(
        f"What follows, if {found.replaced.before.name} holds as supposed"
        if is_supposed
        else "What follows"
    )
    for dependant in found.dependants:
        _show_consequence(dependant)


def _show_consequence(found: Consequence) -> None:
    result = found.before
    row(found.status, f"{result.name}" + ("" if found.is_changed else ", as stated"), 0, "bold")
    if found.is_changed:
        rows([("stated", text(result.statement)), ("becomes", text(found.statement))])
    if found.problem:
        rows([("problem", found.problem)])
