"""`tighten` and `what-if` on shipped results. tests/benchmarks/tighten_sources.py has the rest."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

import symbounds
from symbounds.cli import main


def run(*args):
    return CliRunner().invoke(main, args, env={"COLUMNS": "200"}, catch_exceptions=False)


def test_corollary_3_5_falls_to_4100_on_the_same_assumptions():
    done = run("tighten", "lee1996:cor-3.5", "--json")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["printed"], data["status"]) == (0, "9216", "conditional")
    assert 4096 < Fraction(data["tightened"]) <= 4100
    assert data["statement"].startswith(f"m >= {data['tightened']}*T^4/epsilon^2")
    assert (data["no_worse"], data["new_assumptions"]) == ("proved", [])
    assert set(data["rests_on"]["assumed"]) == {"infima", "approximate minimiser"}


def test_the_experiments_are_consistent_with_a_tightened_bound():
    found = symbounds.tighten("lee1996:cor-3.10.1")
    assert found.tightened <= 4100
    simulation = symbounds.simulate(found.result, scale=0.02, jobs=1).to_json()
    assert simulation["edition"] == "tightened"
    assert {experiment["verdict"] for experiment in simulation["experiments"]} == {"consistent"}


def test_a_bound_of_the_slides_is_carried_forward():
    shown = run("tighten", "anthony-bartlett:thm-17.7").stdout
    assert "tightened    Pr{" in shown
    assert "exp(-epsilon^2*m/(32*B^2))" in shown
    assert "(32*B^2))` |" in run("tighten", "anthony-bartlett:thm-17.7", "--markdown").stdout


@pytest.mark.parametrize("id", ["lee1996:lem-3.4", "anthony-bartlett:thm-16.2"])
def test_a_result_with_nothing_to_choose_says_so(id):
    done = run("tighten", id)
    assert done.exit_code == 0
    assert "has nothing to choose" in done.stdout


def test_a_supposed_lemma_is_marked_and_turns_288_into_192():
    shown = run("what-if", "Lemma 3.4", "6=4", "--only", "cor-3.5").stdout
    assert shown.startswith("supposed       Lemma 3.4")
    assert "becomes      m >= 9216*T^4/epsilon^2 * (ln(N(epsilon/(192*T), F, 2*m))" in shown


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("tighten", "cor-3.10"), "choose one of"),
        (("tighten", "cor-3.3", "cor-3.5"), "name one result"),
        (("what-if", "lem-3.4", "6"), "expected NAME=VALUE"),
        (("what-if", "sec-3.2.2", "shares=1"), "takes 2 values"),
    ],
)
def test_bad_input(args, message):
    done = run(*args)
    assert done.exit_code == 2
    assert message in done.stderr
