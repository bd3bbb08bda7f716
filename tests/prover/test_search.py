"""One claim or a few for each thing that the search can do."""

import json
from time import monotonic

import pytest

from symbounds.kernel.certificates import replay
from symbounds.notation import read_claim, to_text
from symbounds.prover.search import search


def found(line):
    """A line is `claim; given; given`. The letters k and n are integers."""
    claim, *given = line.split("; ")
    integers = [name for name in read_claim(claim, given).variables if name in ("k", "n")]
    certificate, notes = search(read_claim(claim, given, integers), monotonic() + 300)
    assert certificate, notes
    return replay(json.loads(json.dumps(certificate)))


@pytest.mark.parametrize(
    "line",
    [
        "1/(x**2 - x + 1) <= 4/3",
        "a/(b + c) + b/(a + c) + c/(a + b) >= 3/2; a > 0; b > 0; c > 0",
        "x + y <= sqrt(2); x**2 + y**2 = 1",
        "sqrt(x*y) <= abs(x + y)/2; x*y >= 0",
        "sqrt(3 + 2*sqrt(2)) = 1 + sqrt(2)",
        "x <= b + 2*c; x <= sqrt(b*x) + c; b >= 0; c >= 0; x >= 0",
        "1 - 1/x <= log(x) <= x/e; x > 0",
        "x**x >= exp(-1/e); x >= 0",
        "(1 + 1/x)**x < e < (1 + 1/x)**(x + 1); x > 0",
        "a*b <= a**p/p + b**q/q; a >= 0; b >= 0; p > 1; 1/p + 1/q = 1",
        "(1 + x)**100 >= 1 + 100*x; x >= 0",
        "exp(x)/(1 + x)**(1 + x) <= exp(-x**2/(2 + x)); x >= 0",
        "x < 4*a*log(2*a); 0 < x < a*log(x); a >= 1",
        "y <= 1/n; n >= 2; x <= 1/(n - 1); y <= x/2",
        "x = y; log(x) = log(y)",
        "binomial(n, k) <= 2**n; 0 <= k <= n",
        "x <= 0; x**2 = 0",
        "2*x**y <= 2*z + 1; x**y <= z",
        "cosh(x) <= exp(x**2/2)",
        "abs(1/(1 + exp(-x)) - 1/(1 + exp(-y))) <= abs(x - y)/4",
        "m >= 8*d*log(m); d >= 1; m >= 16*d*log(8*d)",
        "log(x)**10 <= x; x >= 1e16",
        "y <= x - 1; y = log(x)",
        "log(N) <= d*log(4*T/u*log(4*T/u)); 1 <= N <= (4*T/u*log(4*T/u))**d; 0 < u <= T",
        "abs(exp(x) - 1 - x - x**2/2) <= 1/5000; abs(x) <= 1/10",
        "max(a, b, c) <= abs(a) + abs(b) + abs(c)",
        "abs(a*ceil(y/a - 1/2) - y) <= a/2; a > 0",
        "floor(x) + floor(y) <= floor(x + y)",
        "floor(n/2) + ceil(n/2) = n",
        "(-1)**n <= 1",
        "2**n >= n**2; n >= 4",
        "factorial(n) <= n**n; n >= 0",
        "binomial(2*n, n) <= 4**n; n >= 0",
        "binomial(n + 1, k + 1) = binomial(n, k) + binomial(n, k + 1); n >= 0; k >= 0",
        "abs(sin(x) - sin(y)) <= abs(x - y)",
        "cos(2*x) = 1 - 2*sin(x)**2",
        "atan(x) + 1/x >= pi/2; x > 0",
        "exp(pi*sqrt(163)) < 262537412640768744",
        "x**2 + 1 != x",
    ],
)
def test_proved(line):
    assert found(line).verdict == "proved"


@pytest.mark.parametrize(
    ("line", "witness"),
    [
        ("exp(x) > 1 + x", "0"),
        ("log(x) < x/e; x > 0", "e"),
        ("sin(x) < 1; 0 <= x <= 3", "pi/2"),
        ("(x - 12345.678)**2 > 0", "6172839/500"),
        ("(n - 1000003)**2 >= 1", "1000003"),
        ("2**n >= n**2; n >= 1", "3"),
        ("x**2 < 2; 0 <= x <= sqrt(2)", "sqrt(2)"),
    ],
)
def test_the_one_counterexample_is_found(line, witness):
    replayed = found(line)
    assert replayed.verdict == "refuted"
    (value,) = replayed.point.values()
    tie = read_claim(f"{to_text(value)} = {witness}")
    assert replay(search(tie, monotonic() + 300)[0]).verdict == "proved"


def test_a_counterexample_has_everyday_sizes_where_those_serve():
    givens = "0 < epsilon < 1; m >= 1; N >= 1; 0 < delta < 1; m >= log(1/delta)/epsilon"
    replayed = found(f"N*exp(-epsilon*m) <= delta; {givens}")
    assert replayed.verdict == "refuted"
    assert all(max(term.value.p, term.value.q) < 1000 for term in replayed.point.values())


@pytest.mark.parametrize(
    "line",
    [
        "log(x) <= 40*x**(1/120); x > 0",
        "sqrt(n + 1) - sqrt(n) > 1e-25; n >= 1",
        "log(1 + x) <= x - x**2/2 + x**3/3 - x**4/3.999999; 0 < x < 1",
        "x*log(x) >= -0.36787944117144232159; x > 0",
        "x + y < sqrt(2); x**2 + y**2 = 1",
    ],
)
def test_thin_or_far_counterexamples_are_found(line):
    assert found(line).verdict == "refuted"


@pytest.mark.parametrize(
    ("line", "term"),
    [
        ("1/(3*x - 1)**2 > 0", "1/(3*x - 1)**2"),
        ("1/(x**2 - 2) != 0", "1/(x**2 - 2)"),
        ("log(sin(x) + 1) <= 1", "log(sin(x) + 1)"),
        ("factorial(x) >= 1; x >= 0", "factorial(x)"),
    ],
)
def test_an_undefined_term_is_named(line, term):
    replayed = found(line)
    assert (replayed.verdict, to_text(replayed.culprit)) == ("ill-defined", term)


@pytest.mark.parametrize(
    "line", ["x > 0; exp(x) < 1 + x", "n > 0; 0 < n < 1", "x > 0; x + y <= 1; x*y >= 1; x > 0"]
)
def test_contradictory_givens_prove_nothing(line):
    replayed = found(line)
    assert (replayed.verdict, replayed.culprit) == ("ill-defined", None)


def test_with_no_time_the_answer_says_what_happened():
    certificate, notes = search(read_claim("exp(x) >= 1 + x"), monotonic() - 1)
    assert certificate is None
    assert "time" in " ".join(notes)
