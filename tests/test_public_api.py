"""The reference is current and true, and nothing that a release has offered is taken away."""

import ast
import inspect
import json
import re
from dataclasses import replace
from shutil import copytree

import pytest

import symbounds
from symbounds import calculus, learning
from symbounds.calculus.inference.events import GoodSample
from symbounds.calculus.inference.scope import Induction
from symbounds.calculus.inference.steps import Assumption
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


def returned_objects(folder):
    """Some of each kind, which between them have every key."""
    source = str(copytree(TESTS / "format_1", folder / "source") / "paper.py")
    (paper := folder / "paper.tex").write_text("$1 + 1 = 2$")
    wait = {"timeout": 120}
    claims = ("x**2 >= 0", "x > 0", "log(x) < x")
    proved, *failed = (symbounds.prove(claim, **wait) for claim in claims)
    orders = [symbounds.order(f, "n", large="n", **wait) for f in ("n", "n**2", "log(-n)")]
    with pytest.raises(symbounds.Ambiguous) as ambiguous:
        symbounds.read("a/2b", latex=True)
    edition, papers = symbounds.load(source), symbounds.check(paper, **wait)
    report = symbounds.check(source, edition="printed", **wait)
    steps = [step for checked in report for step in checked.steps]
    prose = replace(steps[0].step, case="x > 1", assumption=Assumption("a", "b", False))
    by_solver = [
        (obligation, replace(found, trusts=("z3",))) for obligation, found in steps[0].outcomes
    ]
    size, values = edition["cor-4"], {"t": 1, "m": 100}
    sheet, table = symbounds.errata(source, **wait), symbounds.table(edition["table-5"])
    simulation = symbounds.simulate(source, jobs=1)
    supposed = symbounds.what_if(edition["thm-3"], {4: 2}, **wait)
    return {
        "CheckedPapers": [papers],
        "Paper step": papers.steps,
        "Report": [report],
        "Site": [symbounds.report(edition["thm-3"], out=folder / "site", simulate=False, **wait)],
        "Outcome": [replace(proved, notes=("a note",)), *failed],
        "Givens": [proved.givens()],
        "Answer": list(symbounds.prove_batch([{}])),
        "Reading": [symbounds.read("x")],
        "Ambiguous": [ambiguous.value],
        "BestOutcome": [symbounds.best("c >= 1", "c", **wait)],
        "OrderOutcome": [*orders, replace(orders[0], notes=("a note",))],
        "Edition": [edition],
        "Result": [size],
        "ResultCheck": report.results,
        "Derivation step": [*steps, replace(steps[0], step=prose, outcomes=by_solver)],
        "Finding": report.findings,
        "Evidence of a finding": [report.findings[0].evidence],
        "Evaluation": [
            symbounds.evaluate(size, values, delta="0.1"),
            symbounds.evaluate(size, values, solve="delta"),
        ],
        "Errata": [sheet],
        "Entry of a sheet": sheet.entries,
        "Survey": [symbounds.findings(source, **wait)],
        "Regenerated table": [table],
        "Cell": table.cells,
        "Grid": [symbounds.table(edition["lem-1"], x=[1, 2])],
        "Simulation": [simulation],
        "Outcome of an experiment": simulation.experiments,
        "Series": simulation.experiments[0].series,
        "Tightening": [symbounds.tighten(edition["thm-3"], **wait)],
        "WhatIf": [supposed],
        "Consequence": [supposed.replaced],
        "Certified": [symbounds.certify(source, **wait)],
    }


def building_blocks():
    """What derivations and learners hand around."""
    F, x = calculus.function_class("F", 0, 1), calculus.m
    chance = calculus.Pr(calculus.E(F.member("f")) > x)
    X, y = [[0], [1]], [0, 1]
    units = learning.random_units("sinusoid", 1, 2, 1, rng=0)
    draw, learner = learning.sampler(X, y, rng=0), learning.finite_learner(learning.monomials(1))
    return {
        "Source": calculus.Source("a", "", []),
        "Entry": calculus.lemma("1", "", states=x > 0),
        "Fact": calculus.Fact(x > 0, ()),
        "Scope": calculus.Scope(None, ()),
        "What `unless` returns": GoodSample,
        "What `induction` returns": Induction,
        "Functions": F,
        "Constructed": calculus.SquaredLoss(F),
        "Opaque": calculus.Size(F),
        "What `Pr` returns": chance,
        "Event": chance.event,
        "Label": calculus.P,
        "What `BigO` returns": calculus.BigO(x, large=[x]),
        "What `construct` returns": learning.construct(X, y, 1),
        "What `sublearn` returns": learning.sublearn(draw, learner, 1, 0.5),
        "What `smoothlearn` returns": learning.smoothlearn(X, y, units, 1),
        "A unit of `splitting`": learning.splitting(X, 1)[0],
        "What `random_units` returns": units,
        "What `fixed_basis` returns": learning.fixed_basis(1, 1, 1),
        "What `greedy_distance` returns": learning.greedy_distance([y], y, 1),
        "What `weak_dnf` returns": learning.weak_dnf(draw, learner, 1, 0.5),
        "BitNetworks": learning.BitNetworks([1, 1], 1),
        "CoinReduction": learning.CoinReduction,
    }


def test_the_objects_have_what_the_reference_lists(tmp_path):
    objects = returned_objects(tmp_path) | {name: [o] for name, o in building_blocks().items()}
    missing = []
    for owner, attributes, keys in documented():
        for attribute in attributes:
            name = attribute.partition("(")[0]
            found = getattr(objects[owner][0], name, missing)
            if found is missing or (inspect.isroutine(found) and call(name, found) != attribute):
                missing.append((owner, attribute))
        data = [json.loads(json.dumps(each.to_json())) for each in objects[owner] if keys]
        missing += [(owner, key) for key in keys if not any(key in each for each in data)]
    assert missing == []
