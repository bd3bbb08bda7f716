"""The reference is current and true, and nothing that a release has offered is taken away."""

import ast
import inspect
import json
import re

import pytest

import symbounds
from symbounds.cli import COMMANDS

from .surface import (
    MODULES,
    PINNED,
    REFERENCE,
    TESTS,
    call,
    documented,
    names,
    promises,
    regenerated,
    surface,
)


def lost(pinned, current):
    gone = [name for name in pinned if name not in current]
    return gone + [
        f"{n}: {p}" for n in pinned.keys() - gone for p in pinned[n] if p not in current[n]
    ]


def test_nothing_public_is_taken_away():
    assert lost(json.loads(PINNED.read_text()), surface()) == []


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda a, b=1, *, c=2, d=3: None, True),
        (lambda a, b=1: None, False),
        (lambda a, b=0, *, c=2: None, False),
        (lambda a, d=3, b=1, *, c=2: None, False),
        (lambda a, b=1, *, c=2, d: None, False),
    ],
)
def test_a_signature_may_only_grow(later, is_compatible):
    pinned = {"f": promises(lambda a, b=1, *, c=2: None)}
    assert (not lost(pinned, {"f": promises(later)})) == is_compatible


def test_the_reference_is_current():
    page = REFERENCE.read_text(encoding="utf-8")
    assert page == regenerated(page), "run python tests/surface.py"
    assert [name for name in COMMANDS if f"generated: command {name} " not in page] == []
    assert [name for name in symbounds.__all__ if not re.search(rf"[`.]{name}[`(]", page)] == []


def test_the_shipped_sources_import_only_public_names():
    code = "".join(f.read_text("utf-8") for f in (TESTS.parent / "derivations").rglob("*.py"))
    assert "import symbounds" not in code
    statements = re.findall(r"from symbounds\S* import (?:\([^)]*\)|.*)", code)
    nodes = ast.parse("\n".join(statements)).body
    imported = {(node.module, alias.name) for node in nodes for alias in node.names}
    public = {(module, name) for module in MODULES for name in names(module)}
    assert imported and imported - public <= {("symbounds", "learning")}


def test_the_objects_have_what_the_reference_lists(samples):
    missing = []
    for owner, attributes, keys in documented():
        for attribute in attributes:
            name = attribute.partition("(")[0]
            found = getattr(samples[owner][0], name, missing)
            if found is missing or (inspect.isroutine(found) and call(name, found) != attribute):
                missing.append((owner, attribute))
        data = [json.loads(json.dumps(each.to_json())) for each in samples[owner] if keys]
        missing += [(owner, key) for key in keys if not any(key in each for each in data)]
    assert missing == []
