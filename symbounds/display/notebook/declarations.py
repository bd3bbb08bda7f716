"""Views of what a derivation's author declares beside a result: patches, options and inferences."""

from collections.abc import Iterator, Mapping
from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.options import Option
from symbounds.calculus.declarations.patches import Patch
from symbounds.calculus.formulas.wording import parts_of
from symbounds.calculus.inference.steps import Appeal, Inference
from symbounds.display.notebook.blocks import Block, Fields, Paragraph, Strong, Text, joined, view
from symbounds.display.notebook.claims import Item

_KINDS = {"errata": "Erratum", "repaired": "Repair", None: "Finding"}


@view.register
def _patch(patch: Patch) -> Iterator[Block]:
    page = f" (page {patch.page})" * bool(patch.page)
    yield Paragraph([Strong(_KINDS[patch.edition]), f"{page}: {patch.summary}"])
    yield Fields(_changes(patch.changes))


@view.register
def _option(option: Option) -> Iterator[Block]:
    yield Paragraph([Strong(option.kind.capitalize()), f": {option.summary}"])
    yield Fields(
        [*[("for", joined(option.ranges))] * bool(option.ranges), *_changes(option.changes)]
    )


def _changes(changes: Mapping[str, Any]) -> list[Item]:
    return [(name, _value(value)) for name, value in changes.items()]


def _value(value: Any) -> Text:
    if isinstance(value, list | tuple):
        return joined(map(_value, value))
    if isinstance(value, Entry):
        return value.name
    if callable(value) and not isinstance(value, sympy.Basic):  # Its `repr` holds an address.
        return str(getattr(value, "__name__", type(value).__name__))
    return parts_of(value)


@view.register
def _inference(inference: Inference) -> Iterator[Block]:
    conditions = {", if ": inference.premises, " for all ": inference.for_all}
    said = [[word, joined(some, " and ")] for word, some in conditions.items() if some]
    yield Paragraph([joined(inference.conclusions, " and "), said])


@view.register
def _appeal(appeal: Appeal) -> Iterator[Block]:
    yield from view(appeal.assumption)
    yield from view(appeal.inference)
