"""`symbounds report`, from the command line and from Python."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import symbounds
from symbounds.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("paper.tex").write_text("There is no formula here.\n")


def run(*arguments):
    return CliRunner().invoke(main, ["report", *arguments])


def test_a_report_is_written_and_then_replaced():
    first = run("lee1996:lem-3.8", "--out", "site", "--no-simulate")
    assert (first.exit_code, first.stdout) == (0, "Wrote site/index.html\n")
    assert Path("site/pages/lee1996-lem-3.8.html").exists()
    second = json.loads(run("paper.tex", "--out", "site", "--json").stdout)
    assert {f"pages/{name}" for name in os.listdir("site/pages")} < set(second["files"])
    assert "No step could be checked" in Path(second["index"]).read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["paper.tex"], "--out"),
        (["paper.tex", "--out", ""], "the name of a folder"),
        (["paper.tex", "--out", "."], "it holds paper.tex, and no report"),
        (["paper.tex", "--out", "paper.tex"], "not a folder"),
        (["missing.tex", "--out", "site"], "missing.tex"),
        (["lee1996:lem-99", "--out", "site"], "lem-99"),
        (["paper.tex", "--out", "site", "--edition", "first"], "first"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert os.listdir() == ["paper.tex"]


@pytest.mark.parametrize(
    "options", [{"out": None}, {"edition": "first"}, {"timeout": -1}, {"progress": "yes"}], ids=str
)
def test_the_function_refuses_bad_arguments(options):
    with pytest.raises(symbounds.InputError):
        symbounds.report("paper.tex", **{"out": "site"} | options)
    assert os.listdir() == ["paper.tex"]
