import pytest

from symbounds.kernel.terms import variable
from symbounds.notation import to_text
from symbounds.notation.formulas import Reader, parse_latex


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\mathbb E\left[ X_i^2 \right]", r"\mathbb{E}\big[{X}^{2}_{i}\big]"),
        (r"\lVert \widehat{w_t} \rVert_2", r"||\hat w_t||_2"),
        (r"\operatorname{Var}(a \cdot b)", r"\text{Var}(a\,b)"),
        (r"\Pr[|X| \geq t | Y]", r"\Pr[\lvert X\rvert \ge t \mid Y]"),
        (r"\underset{x \in S}{\max} f'(x)", r"\max\limits_{x\in S} f^{\prime}(x)"),
        (r"\langle \bm{w}^\star, x \rangle", r"\left< \mathbf w^*, x \right>"),
        (r"E[X \lvert Y] E[X \bigr| Y]", r"E[X \mid Y] E[X \mid Y]"),
        (r"D(p || q)", r"D(p \| q)"),
        (r"a \overset{\text{def}}{=} b", "a := b"),
    ],
)
def test_two_spellings_have_one_key_which_reads_back(one, other):
    tree = parse_latex(one)
    assert tree == parse_latex(other) == parse_latex(tree.key)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("f(x)", r"f \cdot (x)"),
        ("a/b c", r"a/b \cdot c"),
        (r"\log a b", r"\log a \cdot b"),
        ("x^{(i)}", "x^i"),
        ("H", r"\mathcal{H}"),
        (r"\|x\|", "|x|"),
    ],
)
def test_different_formulas_have_different_keys(one, other):
    assert parse_latex(one) != parse_latex(other)


def test_a_node_knows_its_source():
    source = (
        "\\frac{a}{b} &\\le \\left( c \\right)^2 \\\\\n &= \\sum_{i=1}^n x_i, \\text{ for all } n"
    )
    chain, *rest = parse_latex(source).children
    spans = [source[node.start : node.end] for node in (*chain.children, *rest)]
    assert spans[:3] == [r"\frac{a}{b}", r"\le", r"\left( c \right)^2"]
    assert spans[3:] == ["=", r"\sum_{i=1}^n x_i", ",", r"\text{ for all }", "n"]


def test_a_subclass_says_what_an_application_means():
    class Opaque(Reader):
        def factor(self, items, index):
            if items[index].key == "f":
                return variable(f"f_at_{items[index + 1].children[0].key}"), index + 2
            return super().factor(items, index)

    source = r"2 \log f(x) + 1/f(y)"
    assert to_text(Opaque(source).read(parse_latex(source))) == "2*log(f_at_x) + 1/f_at_y"
