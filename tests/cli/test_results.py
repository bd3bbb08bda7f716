"""`check`, `show` and `eval` on the shipped sources."""

import json

import pytest
from click.testing import CliRunner

from symbounds.cli import main

EXAMPLE = ("lee1996:cor-3.10.3", "T=1", "d=10", "delta=0.05")


def run(*args, columns=80):
    return CliRunner().invoke(main, args, env={"COLUMNS": str(columns)}, catch_exceptions=False)


def test_the_default_check_passes_and_fits_the_terminal():
    done = run("check")
    assert done.exit_code == 0
    assert "lee1996, repaired edition" in done.stdout
    assert "Lemma 3.9: Scaling Lemma A.17" in done.stdout
    assert len(done.stdout.splitlines()) <= 75
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_a_failure_comes_first_with_its_witness():
    done = run("check", "Corollary 3.3", "Section 3.2.2", "--edition", "printed", columns=200)
    assert done.exit_code == 1
    assert done.stdout.index("unsupported    Section 3.2.2") < done.stdout.index("Corollary 3.3")
    for part in ("stronger", "misplaced bracket", "N(epsilon/(512*T), F, 2*m) = ", "page 25"):
        assert part in done.stdout


def test_check_json():
    done = run("check", "lee1996:sec-3.2.2", "--edition", "errata", "--json")
    data = json.loads(done.stdout)
    (result,) = data["results"]
    assert (done.exit_code, data["edition"]) == (1, "errata")
    assert (result["status"], result["own_status"]) == ("unsupported", "conditional")
    assert result["uses"] == ["lee1996:thm-3.6"]
    assert {step["verdict"] for step in result["steps"]} == {"proved", "assumed"}
    assert [finding["in_errata"] for finding in result["findings"]] == [True]


def test_a_name_stands_for_all_its_items():
    results = json.loads(run("check", "Corollary 3.10", "--json").stdout)["results"]
    assert [result["id"] for result in results] == [f"lee1996:cor-3.10.{i}" for i in (1, 2, 3)]


def test_show():
    done = run("show", "Section 3.2.1", columns=200)
    assert done.exit_code == 0
    for part in ("F maps into [-T, T]", "use Theorem 3.2 with", "exact fit:", "errata, page 24"):
        assert part in done.stdout
    assert json.loads(run("show", "lem-3.4", "--json").stdout)["status"] == "cited"


def test_eval():
    data = json.loads(run("eval", *EXAMPLE, "epsilon=0.1", "m=9706566", "--json").stdout)
    assert (data["value"], data["sample_size"]) == ("9706566.40694778", 9706567)
    assert (data["status"], data["edition"], data["met"]) == ("conditional", "repaired", False)


def test_eval_solves_and_says_how_it_rounds():
    done = run("eval", *EXAMPLE, "m=9706567", "--solve", "eps", "--digits", "3")
    assert "epsilon      0.1 (the least that will do, rounded up)" in done.stdout


def test_eval_warns_of_an_unsupported_bound():
    values = ("T=1", "epsilon=0.1", "delta=0.05", "N=100")
    done = run("eval", "sec-3.2.2", *values, "--edition", "printed")
    assert done.stdout.startswith("unsupported")
    assert "misplaced bracket" in done.stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("check", "lee1996:cor-3.55"), "did you mean lee1996:cor-3.5"),
        (("check", "--timeout", "-1"), "time"),
        (("check", "--edition", "first"), "printed"),
        (("show", "Corollary 3.10"), "choose one of"),
        (("eval", *EXAMPLE), "epsilon (epsilon > 0)"),
        (("eval", *EXAMPLE, "epsilon=-1"), "epsilon > 0"),
        (("eval", *EXAMPLE, "epsilon=0.1+"), "^"),
        (("eval", *EXAMPLE, "epsilon"), "NAME=VALUE"),
        (("eval", *EXAMPLE, "T=2"), "T is given twice"),
        (("certify", "lee"), "did you mean lee1996"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_exits_with_2(args, message):
    done = run(*args)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
