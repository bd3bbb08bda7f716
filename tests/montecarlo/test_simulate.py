import json
import math
import re

import numpy as np
import pytest
from sympy import Rational, exp, log, symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import (
    BigO,
    Cover,
    E,
    E_hat,
    Pr,
    Source,
    function_class,
    m,
    repair,
    theorem,
)
from symbounds.montecarlo import commands, experiment

t, delta, error = symbols("t delta error")
F = function_class("F", 0, 1)
f = F.member("f")
strays = Pr(abs(E_hat(f) - E(f)) >= t)


def stating(states, **parts):
    return theorem("1", "A claim", cites="a test", states=states, **parts)


TAIL = stating(strays <= 2 * exp(-2 * m * t**2), given=[t > 0])


def coin(rng, trials, m, t):
    return abs(rng.binomial(m, 0.5, trials) / m - 0.5) >= t


def squared_error(rng, trials, m):
    return (rng.binomial(m, 0.5, trials) / m - 0.5) ** 2


def run(result, design, **options):
    return symbounds.simulate(experiment(result)(design), **{"jobs": 1, **options})


def series(result, design, **options):
    return run(result, design, **options).experiments[0].series[0]


def tosses(lab):
    lab.chance(coin, trials=4000, m=100, t=0.099)


@pytest.mark.parametrize(
    ("bound", "verdict"),
    [(2 * exp(-2 * m * t**2), "consistent"), (exp(-4 * m * t**2), "violated"), (1 + t, "no-power")],
)
def test_a_chance_is_judged_by_the_stated_bound(bound, verdict):
    found = series(stating(strays <= bound, given=[m >= 1]), tosses)
    assert found.verdict == verdict
    assert found.decisive.low < 0.0569 < found.decisive.high


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"trials": 4000, "t": 0.45}, "too little was seen"),
        ({"trials": 3, "t": 0.099}, "no outcome of these trials"),
        ({"trials": 100, "t": -1}, "breaks the assumption"),
    ],
)
def test_what_could_not_fail_has_no_power(values, why):
    found = series(TAIL, lambda lab: lab.chance(coin, m=100, **values))
    assert found.verdict == "no-power" and why in found.summary


def test_a_lower_bound_is_broken_from_below():
    assert series(stating(strays >= 1 / m), tosses).verdict == "consistent"
    assert series(stating(strays >= 20 / m), tosses).verdict == "violated"


def test_a_probability_in_the_bound_is_measured_too():
    def both(lab):
        lab.chance(coin, Pr=lambda rng, n, m: coin(rng, n, m, 0.049), trials=4000, m=100, t=0.099)

    other = Pr(abs(E_hat(f) - E(f)) >= t / 2)
    assert series(stating(strays <= other), both).verdict == "consistent"
    assert series(stating(strays <= other / 20), both).verdict == "violated"


def test_a_bound_that_is_exactly_met_raises_no_alarm():
    def variance(lab):
        lab.mean(squared_error, trials=20_000, within=(0, 0.25), m=[2, 4, 8])

    found = series(stating(error <= 1 / (4 * m)), variance)
    assert found.verdict == "consistent" and found.looseness == pytest.approx(1, abs=0.03)
    assert found.rate.low < -1 < found.rate.high
    assert series(stating(error <= 1 / (5 * m)), variance).verdict == "violated"


def test_one_bad_outcome_breaks_a_bound_on_all():
    def worst(lab):
        lab.always(squared_error, trials=500, m=4)

    assert series(stating(error <= 1 / m), worst).verdict == "consistent"
    assert series(stating(error <= Rational(99, 100) / m), worst).verdict == "violated"
    assert run(stating(error <= 1 / m), worst).false_alarm == 0


@pytest.mark.parametrize(("power", "verdict"), [(1, "consistent"), (Rational(5, 4), "violated")])
def test_an_order_is_judged_by_its_slope_alone(power, verdict):
    def median(lab):
        lab.quantile(squared_error, 0.5, trials=4000, m=[10**4, 10**12])

    found = series(stating(error <= BigO(1 / (10**6 * m**power), large=[m])), median)
    assert (found.verdict, found.bound_rate) == (verdict, pytest.approx(-float(power)))


def test_an_order_in_a_small_name_is_judged_towards_zero():
    def inverse(lab):
        lab.always(lambda rng, trials, t: 1 / t, t=[0.1, 0.01])

    assert series(stating(error <= BigO(t**-2, small=[t])), inverse).verdict == "consistent"
    assert series(stating(error <= BigO(log(1 / t), small=[t])), inverse).verdict == "violated"


def test_a_tail_bound_is_solved_for_its_deviation():
    def deviation(lab):
        trial = lambda rng, n, m: squared_error(rng, n, m) ** 0.5  # noqa: E731
        lab.quantile(trial, 0.9, trials=4000, solve="t", m=10**12)

    point = series(TAIL, deviation).decisive
    assert point.bound == pytest.approx(math.sqrt(math.log(20) / 2) / 10**6)
    assert point.low < 1.645 / (2 * 10**6) < point.high


def test_a_formula_that_rises_beyond_its_assumptions_is_solved_within_them():
    def deviation(lab):
        lab.quantile(squared_error, 0.9, trials=10, solve="t", m=10**4)

    found = series(stating(strays <= exp(-m * t**2 * (1 - t)), given=[t < 1]), deviation)
    assert found.decisive.bound == pytest.approx(0.0153, abs=1e-4)


def test_a_covering_number_gets_its_scale():
    def covered(lab):
        lab.always(lambda rng, trials: 1, t=0.25, m=1, N=lambda scale: round(1 / scale))

    assert series(stating(error <= Cover(t / 8, F, m)), covered).decisive.bound == 32


def sample_size(factor, **options):
    size = stating(m >= factor * log(2 / delta) / t**2, guarantees=strays <= delta)
    return series(size, lambda lab: lab.suffices(coin, trials=4000, t=0.05, delta=0.05, **options))


def test_a_sample_size_is_run_as_asked_and_then_lowered():
    found = sample_size(10**6)
    assert found.verdict == "consistent"
    assert found.asked == found.decisive.x == math.ceil(10**6 * math.log(40) / 0.0025)
    assert 384 < found.enough < 2 * 384  # 384 is what the normal limit needs.
    assert found.looseness == found.asked / found.enough
    assert re.search(r"asks for m = 1\.48e9.*; \d+ suffice", found.summary)
    assert sample_size(Rational(1, 10)).verdict == "violated"


@pytest.mark.parametrize(("factor", "options"), [(10**30, {}), (10**6, {"largest": 10**4})])
def test_a_size_too_large_to_run_has_no_power(factor, options):
    found = sample_size(factor, **options)
    assert found.verdict == "no-power" and found.enough < 1000


def test_the_bound_is_that_of_the_edition():
    mended = repair("Too strong.", states=TAIL.states)
    entry = stating(strays <= exp(-4 * m * t**2), patches=[mended])
    edition = symbounds.load(Source("paper", "A paper", [entry]))
    vacuous = edition.changed("thm-1", states=strays <= m)
    found = [series(entry, tosses, edition=e).verdict for e in ("printed", edition, vacuous)]
    assert found == ["violated", "consistent", "no-power"]


def test_the_seed_and_the_scale_are_heeded():
    first, again, other = (series(TAIL, tosses, seed=seed).decisive for seed in (1, 1, 2))
    assert first == again != other
    assert series(TAIL, tosses, scale=2.5).decisive.trials == 10_000


def test_many_intervals_share_the_false_alarm_rate(monkeypatch):
    def three(lab):
        lab.chance(coin, trials=100, m=[1, 2, 3], t=0.1)

    assert run(TAIL, three).false_alarm == pytest.approx(3e-9)
    monkeypatch.setattr(commands, "LEVEL", 1e-6)
    assert run(TAIL, three).false_alarm <= 1e-6


def test_json_has_no_infinity_and_progress_reaches_its_total():
    def few(lab):
        lab.quantile(squared_error, 0.5, trials=20, batch=1, m=100)

    calls = []
    found = run(stating(error <= 1 / m), few, progress=lambda *call: calls.append(call))
    (data,) = json.loads(json.dumps(found.to_json(), allow_nan=False))["experiments"]
    assert (data["verdict"], data["interval"], data["results"]) == (
        "no-power",
        [0, None],
        ["thm-1"],
    )
    assert sum(steps for steps, _ in calls) == calls[-1][1] == 3


def with_trial(trial):
    return lambda lab: lab.chance(trial, trials=50, m=10, t=0.1)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (with_trial(lambda rng, n: rng.random() < 0.5), "must return 50 numbers"),
        (with_trial(lambda rng, n: None), "not None"),
        (with_trial(lambda rng, n: rng.random(n)), "True or False"),
        (with_trial(lambda rng, n: np.full(n, np.nan)), "NaN"),
        (with_trial(lambda rng, n: np.random.default_rng(0).random(n) < 0.5), "draws nothing"),
        (with_trial(lambda rng, n: 1 / 0), "ZeroDivisionError"),
        (with_trial(lambda rng, n, k: k), "parameter k"),
        (with_trial(lambda rng: 0), "a generator and a number of trials"),
        (with_trial(0.5), "a trial is a function"),
        (lambda lab: lab.chance(coin, trials=0, m=10, t=0.1), "trials must be"),
        (lambda lab: lab.chance(coin, trials=9, m=10), "needs a value for t"),
        (lambda lab: lab.chance(coin, trials=9, m=10, t=0.1, T=1), "T is no parameter"),
        (lambda lab: lab.chance(coin, trials=9, m=10, t=math.nan), "of t"),
        (lambda lab: lab.chance(coin, trials=9, m=[1, 2], t=[0.1]), "one length"),
        (lambda lab: lab.mean(squared_error, trials=9, within=(0, 0.1), m=1, t=1), "not within"),
        (lambda lab: lab.mean(coin, trials=9, within=(0, math.inf), m=1, t=1), "finite"),
        (lambda lab: lab.quantile(coin, 90, trials=9, m=1, t=1), "between 0 and 1"),
        (lambda lab: lab.suffices(coin, trials=9, t=1), "no explicit size"),
        (lambda lab: None, "measures nothing"),
    ],
)
def test_a_mistake_is_named_with_its_line(design, message):
    with pytest.raises(InputError, match=rf"test_simulate.py:\d+: .*{message}"):
        run(TAIL, design)


@pytest.mark.parametrize(
    "options",
    [
        {"seed": -1},
        {"scale": 0},
        {"scale": math.nan},
        {"jobs": 0},
        {"edition": "second"},
        {"scheduler": "unused"},
        {"jobs": None, "scheduler": ""},
        {"jobs": None, "executor": 2},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        run(TAIL, tosses, **options)
