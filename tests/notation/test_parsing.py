import pytest

from symbounds import InputError
from symbounds.notation import parse_relations, parse_term, read_claim


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a + b - c", "(+ a b (neg c))"),
        ("a*b*c/d*f", "(* (/ (* a b c) d) f)"),
        ("-x**2", "(neg (^ x 2))"),
        ("-2^2", "(neg (^ 2 2))"),
        ("2**-x^y", "(^ 2 (neg (^ x y)))"),
        ("1/2**x", "(/ 1 (^ 2 x))"),
        ("x/x", "(/ x x)"),
        ("1/0", "(/ 1 0)"),
        ("0.1 + 1e-6 + .5E1 + 1_000 + -3/6", "(+ 1/10 1/1000000 5 1000 -1/2)"),
        ("ln(e) + min(pi, 1, x)", "(+ (log (e)) (min (pi) 1 x))"),
        ("E*I*N*S*O*gamma*lambda*android", "(* E I N S O gamma lamda android)"),
        ("ε²·K₁ − π/λ_c", "(+ (* (^ epsilon 2) K_1) (neg (/ (pi) lamda_c)))"),
        ("ϵ⁻¹ × ν", "(* (^ epsilon -1) nu)"),
    ],
)
def test_terms_are_read_as_written(text, code):
    assert parse_term(text).code == code


def test_chains_and_conjunctions_give_one_relation_a_link():
    codes = [relation.code for relation in parse_relations("0 < x ≤ 1 and (y == 2) and y != x")]
    assert codes == ["(< 0 x)", "(<= x 1)", "(= y 2)", "(!= y x)"]


def test_a_long_sum_is_not_deep():
    assert len(parse_term("+".join(["x"] * 3000)).args) == 3000


@pytest.mark.parametrize(
    ("text", "advice", "marked"),
    [
        ("2x < 1", "product with *", "x < 1"),
        ("πx < 1", "product with *", "x < 1"),
        ("1 < a(b + 1)", "write a*(...)", "a(b"),
        ("1 < sqr(x)", "did you mean sqrt?", "sqr"),
        ("1 < arctan(x)", "write atan(x)", "arctan"),
        ("1 < log(x, 2)", "log(x)/log(b)", "log"),
        ("1 < max(x)", "two or more", "max"),
        ("1 < log", "is a function", "log"),
        ("x // 2 < 1", "floor(a/b)", "/ 2"),
        ("x => 1", "write >=", "> 1"),
        ("x < 1 or x > 0", "only `and`", "or"),
        ("(x < 1) + 1 < 2", "as a number", "< 1)"),
        ("x < 1 and y", "relation is expected", "y"),
        ("__import__('os') < 1", "prime", "'os"),
        ("x\x1b[2J < 1", "not expected", "?[2J"),
        ("1e9999 < x", "at most 3,000", "1e9999"),
        ("x < " + "9" * 1001, "at most 1,000 digits", "999"),
    ],
)
def test_a_mistake_gets_advice_and_a_caret(text, advice, marked):
    with pytest.raises(InputError) as caught:
        parse_relations(text)
    message, shown, caret = str(caught.value).split("\n")
    assert advice in message
    assert shown[caret.index("^") :].startswith(marked)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("x + 1", "relation is expected"),
        ("x <", "ends too early"),
        ("log(x < 1", "closing bracket"),
        ("x" * 20_001, "limit is 20,000"),
        ("exp(" * 2000 + "x" + ")" * 2000 + " > 0", "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_other_bad_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_relations(text)


def test_a_relation_is_not_a_term():
    with pytest.raises(InputError, match="term is expected"):
        parse_term("x < 1")


def test_one_given_or_integer_needs_no_list():
    claim = read_claim("lambda >= 1", "lambda > 0", "λ")
    assert [given.code for given in claim.givens] == ["(> lamda 0)", "(integer lamda)"]


def test_an_integer_must_be_a_variable_of_the_claim():
    with pytest.raises(InputError, match=r"'m' .* variables: n"):
        read_claim("n >= 0", integers=["m"])
