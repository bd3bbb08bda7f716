"""Every shipped experiment can fail, and the printed edition makes some of them."""

import subprocess
import sys

import pytest
from sympy import Rational

import symbounds
from symbounds import InputError
from symbounds.calculus.formulas.orders import Order
from symbounds.montecarlo.commands import list_experiments
from symbounds.montecarlo.discovery import Editions, find_experiments

EXPERIMENTS = {found.id: found for found in find_experiments([], Editions([], None))}
REPAIRED = symbounds.load("lee1996")


def too_strong(result):
    """The bound a billion times better; an order, to a high root or power."""
    states, bound = result.statement, result.stated
    is_lowered = (states.rel_op[0] == "<") != (result.guarantee is not None)
    if isinstance(bound, Order):
        bound = bound.at(bound.rate ** (Rational(1, 20) if is_lowered else 4))
    else:
        bound = bound / 10**9 if is_lowered else bound * 10**9
    return states.func(states.lhs, bound, evaluate=False)


def outcome(experiment, **options):
    return symbounds.simulate(experiment, jobs=1, **options).experiments[0]


@pytest.mark.parametrize("id", EXPERIMENTS)
def test_a_bound_made_too_strong_is_violated(id):
    result = REPAIRED.result_of(EXPERIMENTS[id].entries[0])
    edition = result.edition.changed(result.id, states=too_strong(result))
    # Most are violated by a few trials, which saves the time of the rest.
    runs = (outcome(EXPERIMENTS[id].experiment, edition=edition, scale=s) for s in (0.08, 0.4, 1))
    assert any(run.verdict == "violated" for run in runs)


@pytest.mark.parametrize(
    ("id", "scale"),
    [
        ("lee1996:random-thresholds", 0.5),
        ("lee1996:smoothlearn-between-observations", 0.6),
        ("lee1996:finite-class", 0.02),
    ],
)
def test_a_printed_fault_is_violated_and_its_repair_is_not(id, scale):
    experiment = EXPERIMENTS[id].experiment
    assert outcome(experiment, edition="printed", scale=scale).verdict == "violated"
    assert outcome(experiment, edition=REPAIRED, scale=0.05).estimate < 0.05


@pytest.mark.parametrize(("id", "slope"), [("convex-rate", -1), ("non-convex-rate", -0.5)])
def test_the_central_claim(id, slope):
    found = outcome(EXPERIMENTS[f"lee1996:{id}"].experiment, scale=0.1)
    assert found.verdict == "consistent"
    assert found.decisive.rate.estimate == pytest.approx(slope, abs=0.03)


def test_targets():
    assert len(EXPERIMENTS) >= 20
    tested = list_experiments("Corollary 3.10(1)", "lee1996:agnostic-learning")
    assert "lee1996:agnostic-learning" in [listed["id"] for listed in tested]
    assert all("lee1996:cor-3.10.1" in listed["results"] for listed in tested)
    with pytest.raises(InputError, match="did you mean lee1996:convex-rate"):
        list_experiments("convex-rat")
    with pytest.raises(InputError, match="has no experiment"):
        list_experiments("lee1996:lem-4.6")


def test_a_worker_loads_no_sympy():
    script = "import sys, symbounds.montecarlo.trials; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
