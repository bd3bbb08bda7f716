from pathlib import Path

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds import Ambiguous, InputError, read
from symbounds.kernel.terms import ARITY, RELATIONS, apply, number, variable
from symbounds.notation import read_claim, to_latex, to_sympy
from symbounds.notation.layout import tidy
from symbounds.notation.parsing import parse_formula


def table(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line.split("  ==>  ") for line in lines if not line.startswith("#")]


def readings(latex, habits=()):
    try:
        return [read(latex, latex=True, habits=habits).text]
    except Ambiguous as error:
        return list(error.readings)


def same(ours, theirs):
    """Whether two texts are one formula, but for the order and grouping of their parts."""
    if ours == read(theirs).text:
        return True
    a, b = ([to_sympy(term) for term in parse_formula(text)] for text in (ours, theirs))
    return a == b


def test_formulas_mean_what_their_authors_mean():
    wrong = {}
    for latex, means in table("read.txt"):
        found, wanted = readings(latex), means.split("  ||  ")
        if len(found) != len(wanted) or not all(map(same, found, wanted)):
            wrong[latex] = found
    assert not wrong


def test_what_is_not_a_formula_of_real_numbers_is_refused_with_its_cause():
    for latex, cause in table("refused.txt"):
        with pytest.raises(InputError) as caught:
            read(latex, latex=True)
        assert cause in str(caught.value), latex


def test_the_habits_offered_with_a_reading_select_it():
    offers = 0
    for latex, _ in (row for row in table("read.txt") if "||" in row[1]):
        with pytest.raises(Ambiguous) as caught:
            read(latex, latex=True)
        for reading, habits in zip(caught.value.readings, caught.value.habits, strict=True):
            if habits:
                offers += 1
                assert readings(latex, habits) == [reading]
    assert offers > 30


@pytest.mark.parametrize(
    ("latex", "habits", "texts"),
    [
        (r"\log n + \ln n + \log_e n", "log base 2", ["log2(n) + log(n) + log(n)"]),
        (r"\log n", ["log base 2", "Log-base 3"], ["log(n)/log(3)"]),
        (r"\log 2n \log m", "argument wide", ["log(2*n)*log(m)"]),
        (r"1/2n \log n", "slash wide", ["1/(2*n*log(n))", "1/(2*n)*log(n)"]),
    ],
)
def test_a_habit_settles_its_own_form_only(latex, habits, texts):
    assert readings(latex, habits) == texts


def test_an_unknown_habit_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="slash wide"):
        read("x", habits="log base 1")


def test_a_formula_with_very_many_readings_lists_some():
    with pytest.raises(Ambiguous, match="more readings than are listed"):
        read("+".join(["a/2b"] * 60))


@pytest.mark.parametrize(
    ("source", "text", "as_latex"),
    [("xy", "xy", "x*y"), ("2xy", "2*x*y", "2*x*y"), ("2^ab", "2**ab", "2**a*b")],
)
def test_valid_text_is_text_unless_latex_is_asked_for(source, text, as_latex):
    assert (read(source).text, read(source, latex=True).text) == (text, as_latex)


@pytest.mark.parametrize("source", ["sqr(x + 1)", "2*xy + 3z", "2nu", "1 > x % 2", "not x > 0"])
def test_faulty_text_is_not_taken_for_latex(source):
    with pytest.raises(InputError):
        read(source)


@pytest.mark.parametrize("source", ["\frac ab", "2\theta", "2\nu", "\alpha"])
def test_a_command_that_lost_its_backslash_to_an_escape_is_refused(source):
    with pytest.raises(InputError, match="raw string"):
        read(source)


def test_a_name_means_one_thing_in_a_claim_and_its_givens():
    with pytest.raises(InputError, match=r"write x\*y, or pass --latex"):
        read_claim(r"x + y \ge 2", "xy >= 1")
    with pytest.raises(InputError, match="two fonts"):
        read_claim(r"|\mathcal{H}| \ge 1", r"H \ge 1")
    claim = read_claim(r"\hat n \ge x", [r"x \in \mathbb{R}", "n_hat > x"], r"\hat{n}")
    assert [term.code for term in claim.givens] == ["(> n_hat x)", "(integer n_hat)"]


def test_a_trailing_condition_is_not_taken_for_a_second_claim():
    with pytest.raises(InputError, match="state conditions as givens"):
        read_claim(r"x^2 \ge x, \quad x \ge 1")
    assert len(read_claim(r"x^2 \ge x \text{ and } x \ge 1").relations) == 2


@pytest.mark.parametrize(
    "source",
    [
        "{" * 5000 + "x" + "}" * 5000,
        r"\left(" * 1000 + "x" + r"\right)" * 1000,
        r"\log" * 3000 + " x",
        r"\sqrt" * 3000 + " x",
        r"\alpha" + "/x" * 3000,
        r"\alpha" + "!" * 3000,
        "-" * 3000 + r"\alpha",
        "|" * 3001 + "x" + "|" * 3001,
        r"\alpha " * 3000,
    ],
    ids=lambda source: source[:8],
)
def test_deep_or_huge_input_is_refused(source):
    with pytest.raises(InputError, match=r"nested|limit|pair up"):
        read(source, latex=True)


NAMES = ["x", "f", "T", "K_1", "epsilon", "lamda", "nu_c", "p_hat", "size", "dim", "a_ij", "h_0"]
NUMBERS = [*map(fmpq, (-2, 0, 1, 2, 10, 875)), fmpq(-1, 2), fmpq(2, 3)]
OPERATIONS = [op for op, arity in ARITY.items() if arity != 0 and op not in (*RELATIONS, "integer")]
terms = st.recursive(
    st.sampled_from([*map(variable, NAMES), *map(number, NUMBERS), apply("e"), apply("pi")]),
    lambda inner: st.builds(
        lambda op, args: apply(op, *args[: ARITY[op] or len(args)]),
        st.sampled_from([*OPERATIONS, *"**//^^++"]),
        st.lists(inner, min_size=2, max_size=3),
    ),
    max_leaves=12,
)


def shape(term):
    """What must survive the trip. `e**x` comes back as `exp(x)`."""

    def with_exp(part):
        args = list(map(with_exp, part.args))
        if part.op == "^" and args[0].op == "e":
            return apply("exp", args[1])
        return apply(part.op, *args) if args else part

    return factors_of(with_exp(term))


def factors_of(term):
    """Nested tuples in which the grouping of a product and of its numbers does not show."""
    scale, above, below = fmpq(1), [], []
    stack = [(term, above, below)]
    while stack:
        part, top, bottom = stack.pop()
        if part.op == "number" and part.value != 0:
            scale *= part.value if top is above else 1 / part.value
        elif part.op in ("*", "neg", "/"):
            scale *= -1 if part.op == "neg" else 1
            stack += [(arg, top, bottom) for arg in part.args[: 1 if part.op == "/" else None]]
            stack += [(part.args[1], bottom, top)] if part.op == "/" else []
        else:
            top.append(repr((part.op, part.name, *map(factors_of, part.args))))
    has_zero = repr(("number", "0")) in above + below
    return str(0 if has_zero else scale), sorted(above), sorted(below)


@settings(max_examples=150)
@given(terms, st.sampled_from([None, *RELATIONS]))
def test_printed_latex_reads_back_as_the_same_term(term, relation):
    term = apply(relation, term, 1) if relation else term
    (again,) = read(to_latex(term), latex=True).terms
    assert shape(again) == shape(tidy(term))
