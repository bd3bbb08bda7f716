"""Views of a tightened result, and of what follows from a replaced one."""

from collections.abc import Iterator

import sympy

from symbounds.calculus.tightening.outcomes import Change, Consequence, Tightening, WhatIf
from symbounds.display.notebook.blocks import (
    FEW,
    Block,
    Fields,
    Folded,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    large,
    section,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item
from symbounds.display.notebook.results import checked_heading, hypotheses
from symbounds.display.tightening import described


@view.register
def _tightening(found: Tightening) -> Iterator[Block]:
    result = found.result
    yield checked_heading(found.checked)
    items: list[Item] = [("because", reason) for reason in found.checked.because()]
    if found.changes:
        items.append(("constant", [_number(found.printed), " becomes ", _number(found.tightened)]))
    items.append(("stated", large(found.before.statement)))
    if found.changes:
        items.append(("tightened", large(found.statement)))
        items += [] if result.guarantee is None else [("suffices for", result.guarantee)]
        items += hypotheses(result.entry)
        wherever = "the new bound is at least as good, wherever the result is not trivial"
        items.append((found.no_worse, wherever))
        items += [("scale", scale) for scale in found.scales if scale.lhs != scale.rhs]
        items += [("also assumed", f"{a.name}: {a.text}") for a in found.new_assumptions]
    yield Fields([*items, *[("note", found.note)] * bool(found.note)])
    rows = [[f"{change.constant:.6g}", described(change)] for change in found.changes]
    bought = Rows(["constant, before rounding", "change"], rows, "rl")
    yield from section("What each change bought", bought)
    lemmas = [(r.name, r.statement) for r in found.changed if r is not result]
    unused = [(r.name, f"{what}: {why}") for r, what, why in found.unused]
    for title, listed in (("Restated on the way", lemmas), ("Not used", unused)):
        yield Folded(f"{title} ({len(listed)})", [Fields(listed)] if listed else [])


def _number(value: sympy.Expr) -> Text:
    is_long = value.is_number and not value.is_Integer
    return [value, f" (about {float(value):.6g})" if is_long else ""]


@view.register
def _change(change: Change) -> Iterator[Block]:
    yield Paragraph([Strong(f"{change.constant:.6g}"), f" by {described(change)}"])


@view.register
def _consequence(found: Consequence) -> Iterator[Block]:
    same = "" if found.is_changed else ", as stated"
    yield Paragraph([Strong(found.before.name), f"{same}: ", verdict(found.status)])
    forms = [("stated", found.before.statement), ("becomes", found.statement)]
    items: list[Item] = [(name, large(form)) for name, form in forms if found.is_changed]
    yield Fields([*items, *[("problem", found.problem)] * bool(found.problem)])


@view.register
def _what_if(found: WhatIf) -> Iterator[Block]:
    moved = [each for each in found.dependants if each.is_changed or each.problem]
    supposed = ", if it holds as supposed" * (found.replaced.status == "supposed")
    dependants = counted(len(found.dependants), "dependant")
    yield Paragraph([Strong("What if"), f": {len(moved)} of {dependants} would change{supposed}"])
    shown = FEW // 3
    for each in (found.replaced, *moved[:shown]):
        yield from view(each)
    rest = [*moved[shown:], *(each for each in found.dependants if each not in moved)]
    yield Folded(f"Other dependants ({len(rest)})", [b for e in rest for b in view(e)])
