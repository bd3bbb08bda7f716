import pickle

import pytest

from symbounds.kernel.terms import Rejected, decode, variable
from symbounds.notation import parse_term


def test_nothing_is_rewritten():
    x = variable("x")
    assert (x / x).code == "(/ x x)"
    assert (x - x).code == "(+ x (neg x))"


def test_a_term_survives_its_code_and_pickling():
    term = parse_term("max(1/3, -x, e) + binomial(n, 2)**pi")
    assert decode(term.code) is term
    assert pickle.loads(pickle.dumps(term)) is term


@pytest.mark.parametrize(
    "code",
    [
        "",
        "x y",
        "(+ x)",
        "(log x y)",
        "(tan x)",
        "(+ x y",
        "x)",
        "1/0",
        "1.5",
        "e",
        "(+ (< x 1) 2)",
    ],
)
def test_bad_code_is_rejected(code):
    with pytest.raises(Rejected):
        decode(code)
