"""What a new user types before reading the manual."""

import json

import pytest
from click.testing import CliRunner

from symbounds.cli import COMMANDS, main


def run(*args, **options):
    return CliRunner().invoke(main, args, **options)


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["chek"], "Did you mean `check`?"),
        (["what_if"], "Did you mean `what-if`?"),
        (["paper.tex"], "put `check` before it"),
        (["x > 0"], "put `prove` before it"),
        (["prove", "x", ">", "0"], "in quotes"),
        (["show", "paper.tex"], "only `check` and `report`"),
        (["errata", "lee1996:cor-3.5"], "name the whole source"),
        (["show", "Corollary", "3.10"], "'Corollary 3.10' means several results"),
    ],
)
def test_a_slip_gets_advice(args, advice):
    result = run(*args)
    assert result.exit_code == 2
    assert advice in result.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_help_describes_every_option_and_ends_with_the_exit_status(name):
    command = main.get_command(None, name)
    assert all(option.help for option in command.params if option.opts[0].startswith("-"))
    assert command.help.split("\n\n")[-1].strip().startswith("Exit status: ")


def test_names_may_be_listed_with_commas():
    result = run("prove", "n >= m", "--integer", "n, m", "--timeout", "120", "--json")
    assert json.loads(result.stdout)["reading"] == "n >= m for integer(n), integer(m)"


def test_a_batch_may_come_from_a_pipe():
    line = '{"id": 7, "claim": "2 > 1"}'
    result = run("prove", "--batch", "-", "--timeout", "120", "--json", input=line)
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (0, 7)


def test_a_bug_does_not_exit_as_a_refutation_does(monkeypatch):
    monkeypatch.setattr("symbounds.cli.read.read", lambda *args, **options: 1 / 0)
    result = run("read", "x")
    assert result.exit_code == 70
    assert "ZeroDivisionError" in result.stderr
