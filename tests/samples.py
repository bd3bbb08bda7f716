"""Samples of each object that the reference describes, under its name there."""

from dataclasses import replace
from shutil import copytree

import pytest

import symbounds
from symbounds import calculus, learning
from symbounds.calculus.inference.events import GoodSample
from symbounds.calculus.inference.scope import Induction
from symbounds.calculus.inference.steps import Assumption

from .surface import TESTS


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
