"""`errata`, `findings`, and the short form of `check`."""

import json

import pytest
from click.testing import CliRunner

from symbounds.cli import main
from symbounds.display import reports


def run(*args):
    return CliRunner().invoke(main, args, env={"COLUMNS": "80"}, catch_exceptions=False)


def test_errata_prints_witnesses_and_consequences():
    done = run("errata", "lee1996")
    assert done.exit_code == 0
    for part in ("confirmed      Pages 25, 26", "consequence  Corollary 5.3", "  at   ", "27: "):
        assert part in done.stdout
    assert "no-change      Page 84" in done.stdout


def test_a_source_with_no_sheet():
    assert json.loads(run("errata", "anthony-bartlett", "--json").stdout)["entries"] == []


def test_findings_come_with_the_counts_of_each_edition():
    data = json.loads(run("findings", "anthony-bartlett", "--json").stdout)
    assert {finding["evidence"]["verdict"] for finding in data["findings"]} == {"holds"}
    counts = data["counts"]["anthony-bartlett"]
    assert "unsupported" in counts["printed"]["results"].keys() - counts["repaired"]["results"]


def test_a_long_report_is_short_and_says_why_it_fails(monkeypatch):
    monkeypatch.setattr(reports, "_FEW", 6)
    done = run("check", "anthony-bartlett", "--edition", "printed")
    assert done.exit_code == 1
    assert done.stdout.index("Findings that") < done.stdout.index("In all")
    assert "exit 1       a step fails in: Theorem 16.5" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "sides" not in done.stdout
    assert "sides" in run("check", "anthony-bartlett", "--edition", "printed", "--full").stdout


@pytest.mark.parametrize(
    "args", [("errata", "lee"), ("findings", "lee"), ("findings", "--json", "--markdown")]
)
def test_bad_input_exits_with_2(args):
    done = run(*args)
    assert (done.exit_code, done.stdout) == (2, "")
