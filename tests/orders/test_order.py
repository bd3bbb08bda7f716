"""`symbounds.order` and `symbounds order`."""

import json

import pytest
import sympy
from click.testing import CliRunner

import symbounds
from symbounds.cli import main

LONG = 120


def run(*args):
    return CliRunner().invoke(main, ["order", *args, f"--timeout={LONG}"], catch_exceptions=False)


def test_a_proof_shows_a_constant_that_the_prover_confirms():
    outcome = symbounds.order("3*n + 5", at_most="n", large="n", timeout=LONG)
    assert outcome
    assert symbounds.prover.decide(outcome.claim, LONG)


def test_sympy_assumptions_are_givens():
    n, positive, real = sympy.Symbol("n"), sympy.Symbol("a", positive=True), sympy.Symbol("a")
    assert symbounds.order(n, at_most=positive * n, large=n, timeout=LONG)
    assert symbounds.order(n, at_most=real * n, large=[n], timeout=LONG).verdict == "refuted"
    assert symbounds.order(1 / n, at_most=1, large=n, timeout=LONG)


def test_the_argument_of_a_factorial_is_whole():
    outcome = symbounds.order("log(factorial(n))", "n*log(n)", large="n", timeout=LONG)
    assert outcome
    assert "integer(n)" in outcome.reading


def test_without_time_the_verdict_is_unknown():
    assert symbounds.order("n*m", "n + m", large=["n", "m"], timeout=1e-9).verdict == "unknown"


@pytest.mark.parametrize(
    ("args", "verdict", "status", "key"),
    [
        (["log(1/eps)", "--at-most", "1/eps", "--small", "eps"], "proved", 0, "constant"),
        (["-n", "--at-most", "1", "--large", "n", "--small", "delta"], "proved", 0, "thresholds"),
        (["n*m", "--at-most", "n + m", "--large", "n", "--large", "m"], "refuted", 1, "path"),
        (["log(a*n)", "--at-most", "n", "--large", "n"], "ill-defined", 1, "undefined"),
        (["n", "--at-most", "1", "--large", "n", "--given", "n < T"], "ill-defined", 1, "reading"),
    ],
)
def test_verdicts_and_exit_statuses(args, verdict, status, key):
    shown, data = run(*args), run(*args, "--json")
    assert shown.exit_code == data.exit_code == status
    assert shown.stdout.startswith(f"{verdict}: ")
    assert json.loads(data.stdout)["verdict"] == verdict
    assert key in json.loads(data.stdout)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["n +", "--at-most", "n", "--large", "n"], "in the function"),
        (["n", "--at-most", "n <= 1", "--large", "n"], "in the bound"),
        (["n", "--at-most", "n", "--large", "n", "--given", "n"], "in a given"),
        (["n", "--at-most", "n"], "at least one variable"),
        (["n", "--at-most", "n", "--large", "n", "--small", "n"], "two roles"),
        (["n", "--at-most", "n", "--large", "n+m"], "cannot name a variable"),
        (["n/eps", "--at-most", "n", "--large", "n", "--small", "epsilon"], "no variable"),
        (["n", "--at-most", "1", "--large", "m"], "no variable"),
    ],
)
def test_bad_input(args, message):
    result = run(*args)
    assert result.exit_code == 2
    assert message in result.stderr
