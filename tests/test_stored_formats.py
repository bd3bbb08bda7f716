"""Users keep their certificates. If a file of `format_1/` fails, the change is wrong, not it."""

import json
from pathlib import Path
from shutil import copytree

import pytest

import symbounds
from symbounds.calculus.checks.checking import Checker
from symbounds.kernel import rules
from symbounds.kernel.facts import FACTS

STORED, LONG = Path(__file__).with_name("format_1"), 120
CLAIMS = sorted((STORED / "claims").glob("*.json"))  # named VERDICT.RULE.json


@pytest.mark.parametrize("file", CLAIMS, ids=lambda file: file.stem)
def test_a_certificate_still_replays(file):
    verdict, rule = file.stem.split(".")
    outcome = symbounds.verify(file, timeout=LONG)
    assert (outcome.verdict, outcome.trusts) == (verdict, ("z3",) * (rule == "z3"))


def test_every_rule_of_the_kernel_has_a_certificate():
    for rule in {name for name in vars(rules.Checker) if name[0] != "_"} - {"check"}:
        assert f'"rule": "{rule}"' in (STORED / f"claims/proved.{rule}.json").read_text()


def test_the_facts_that_certificates_cite_keep_their_names_and_content():
    stored = json.loads((STORED / "facts.json").read_text())
    now = {name: [t.code for t in (*fact.relations, *fact.givens)] for name, fact in FACTS.items()}
    assert {name: now.get(name) for name in stored} == stored


@pytest.mark.parametrize(("edition", "status"), [("printed", "false"), ("repaired", "proved")])
def test_a_store_still_spares_every_search(edition, status):
    checker, results = Checker(timeout=LONG), symbounds.load(STORED / "paper.py", edition)
    assert checker.check_all(list(results.values()))[0].status == status
    assert checker.outcomes and not checker.searched


def test_a_newer_certificate_is_refused():
    newer = json.loads(CLAIMS[0].read_text()) | {"version": 2}
    with pytest.raises(symbounds.InputError, match=r"version 2 .* reads version 1; upgrade"):
        symbounds.verify(newer)


def test_a_newer_store_is_refused_and_left_as_it_is(tmp_path):
    source = copytree(STORED, tmp_path / "source") / "paper.py"
    store = source.with_name("paper.certificates") / "paper.json"
    store.write_text(newer := store.read_text().replace('"version":1', '"version":2'))
    for command in (symbounds.check, symbounds.certify):
        with pytest.raises(symbounds.InputError, match=r"version 2 .* reads version 1; upgrade"):
            command(source)
    assert store.read_text() == newer
    assert symbounds.show(f"{source}:thm-3", fresh=True, timeout=LONG).status == "cited"
