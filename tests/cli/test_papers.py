"""`symbounds check paper.tex`, from the command line and from Python."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import symbounds
from symbounds.cli import main

PAPER = r"""\newcommand{\sq}[1]{#1^2}
% symbounds: given x > 0
\begin{align}
  \sq{(1 + x)} &= 1 + 2x + \sq x \\
    &\le 1 + 2x
\end{align}
\[ \unheardof{x} \le 1 \]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "paper").mkdir()
    monkeypatch.chdir(tmp_path / "paper")
    Path("paper.tex").write_text(PAPER)


def run(*arguments):
    return CliRunner().invoke(main, ["check", *arguments])


def verdicts(result):
    return [(s["file"], s["line"], s["verdict"]) for s in json.loads(result.stdout)["steps"]]


def test_warnings_come_first_with_their_counterexample():
    result = run("paper.tex")
    found = re.findall(r"^paper\.tex:(\d+): ([\w-]+): ", result.stdout, re.MULTILINE)
    assert found == [("5", "refuted"), ("4", "proved"), ("7", "skipped")]
    assert "fails at x = " in result.stdout.splitlines()[0]
    assert "2 displays" in result.stdout
    assert result.exit_code == 1


def test_hints_stand_between_the_warnings_and_the_rest():
    Path("plain.tex").write_text("So $1 + 1 = 2$.\n\nSo $B \\le B^2$.\n\nSo $2 + 2 = 5$.")
    output = run("plain.tex").stdout
    found = re.findall(r"^plain\.tex:(\d+): ([\w-]+): ", output, re.MULTILINE)
    assert found == [("5", "suspect"), ("3", "skipped"), ("1", "proved")]
    assert "it seems to need B >= 1" in output


def test_json_is_what_python_returns():
    result, report = run("paper.tex", "--json"), symbounds.check(Path("paper.tex"))
    assert json.loads(result.stdout) | {"seconds": 0} == report.to_json() | {"seconds": 0}
    assert report.steps[1].witness.keys() == {"x"}


def test_a_step_without_a_directive_leaves_the_exit_status():
    Path("plain.tex").write_text(r"We have \[ 1 + 1 = 3. \]")
    result = run("plain.tex", "--json")
    assert (verdicts(result), result.exit_code) == ([("plain.tex", 1, "suspect")], 0)


def test_papers_and_results_together():
    Path("other.tex").write_text(r"We have \[ 1 + 1 = 2. \]")
    result = run("other.tex", "lee1996:cor-3.5", "./other.tex", "paper.tex", "--json")
    assert [file for file, _, _ in verdicts(result)] == ["other.tex"] + ["paper.tex"] * 3
    assert [r["id"] for r in json.loads(result.stdout)["results"]] == ["lee1996:cor-3.5"]
    assert result.exit_code == 1


def test_input_from_outside_needs_leave():
    Path("../shared.tex").write_text(r"We have \[ 2 < 3. \]")
    Path("main.tex").write_text("We have \\[ 1 < 2. \\]\n\\input{../shared}")
    refused = run("main.tex", "--json")
    assert re.match(r"main\.tex:2: error: .*--allow-input", refused.stderr)
    assert (verdicts(refused), refused.exit_code) == ([("main.tex", 1, "proved")], 2)
    allowed = run("main.tex", "--json", "--allow-input", "..")
    assert (verdicts(allowed)[1], allowed.exit_code) == (("../shared.tex", 1, "proved"), 0)


@pytest.mark.parametrize(("habit", "status"), [("slash wide", 0), ("slash narrow", 1)])
def test_a_habit_as_a_flag_or_a_directive(habit, status):
    display = "% symbounds: given b > 0\n\\[ 2b/2b = 1 \\]"
    Path("flag.tex").write_text(display)
    Path("directive.tex").write_text(f"% symbounds: always habit {habit}\n{display}")
    assert run("flag.tex", "--habit", habit).exit_code == status
    assert run("directive.tex").exit_code == status


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("% symbounds: gievn x > 0\n\\[x > 0\\]", "bad.tex:1: unknown directive"),
        ("\n% symbounds: given x > > 0\n\\[x > 0\\]", "bad.tex:2: "),
        ("\\def\\a{\\a}\n\n\\[\\a\\]", r"bad.tex:3: error: the macro \a"),
    ],
)
def test_bad_input(source, message):
    Path("bad.tex").write_text(source)
    result = run("bad.tex")
    assert message in result.stderr
    assert result.exit_code == 2


def test_a_papers_text_cannot_drive_the_terminal():
    Path("odd.tex").write_text("We have \\[ \x1b[2J [bold] \\le 1 \\]")
    shown = run("odd.tex", "--full").stdout
    assert "[bold]" in shown
    assert "\x1b" not in shown
