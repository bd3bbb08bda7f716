"""Preambles and displays as the papers of conferences have them."""

import pytest

PACKAGES = r"\usepackage{physics,mathtools,cases,breqn,optidef}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            r"\newenvironment{t*}{\csname align*\endcsname}{\endalign}\begin{t*}a\le b\end{t*}",
            r"a [\le] b",
        ),
        (
            r"\newenvironment{s}{\start@align\@ne\st@rredtrue\m@ne}{\endalign}\begin{s}a<b\end{s}",
            "a [<] b",
        ),
        (
            r"\NewDocumentEnvironment{e}{m b}{\begin{align}#1#2\end{align}}{}\begin{e}{a}<b\end{e}",
            "a [<] b",
        ),
        (r"\NewDocumentEnvironment{e}{b}{}{}\begin{e}\[1=2\]\end{e}", ""),
        (r"\NewDocumentCommand\f{d()}{\IfValueTF{#1}{[#1]}{0}}$\f((a)b)=\f$", "[(a)b] [=] 0"),
        (r"\NewDocumentCommand\f{t' D<>{1}}{\IfBooleanT{#1}{-}#2}$\f'<2>=\f$", "-2 [=] 1"),
        (r"\newcommandx\p[3][1=2,3={0}]{#2^#1+#3}$\p{y}=\p[3]{y}[1]$", "y^2+0 [=] y^3+1"),
        (r"\def\s#1{\scalebox{.8}{\mbox{\ensuremath{#1}}}}\[\s{a<b}\]", "a [<] b"),
        (r"\def\vast{\bBigg@{4}}$\vast(a\vast)<\bigl.b\bigr.$", r"\Big(a\Big) [<] b"),
        (r"$\abs\big{x}<\qty{a+b}$", r"\left|x\right| [<] \left\{a+b\right\}"),
        (r"\[a<\flatfrac{b}{c}\qq{for all}c>0\]", r"a [<] \frac{b}{c} ;; <for all> c [>] 0"),
        (
            r"\begin{dmath}a\hiderel{<}b\condition{for $a<0$}\end{dmath}",
            "a [<] b ;; <, for> a [<] 0",
        ),
        (r"\begin{numcases}{a=}1\end{numcases}", r"a [=] \begin{cases}1\end{cases}"),
        (r"\begin{mini*}{x}\end{mini*}", r"\begin{cases}{x}\end{cases}"),
        (
            r"\begin{IEEEeqnarray}{rCl}\IEEEeqnarraymulticol{3}{l}{a}\\&<&b\IEEEyessubnumber\\"
            r"&&+\>c\end{IEEEeqnarray}",
            "a [<] b+c",
        ),
        (r"\[\begin{IEEEeqnarraybox}[][c]{rCl}a&<&b\end{IEEEeqnarraybox}\]", "a [<] b"),
        (r"\[\begin{multlined}[t][5cm]a\\<b\end{multlined}\]", "a [<] b"),
        (r"\[\thinmuskip=0mu\setlength{\jot}{1pt}\fontsize{8}{9}\selectfont a<b\]", "a [<] b"),
        (r"\[a<\kern-2pt b\hskip 2em\mbox{by Lemma 2}\]", "a [<] b"),
        (r"\[a\buildrel\rm def\over=b\xlongequal{(i)}c\]", "a [:=] b [=] c"),
    ],
)
def test_a_display_is_found_and_its_layout_dropped(outline, source, expected):
    assert outline(PACKAGES + source) == expected


@pytest.mark.parametrize(
    ("typed", "sign"),
    [
        (r"\cancel{\le}", r"\not\le"),
        (r"\underset{\sim}{<}", r"\lesssim"),
        (r"\le_{st}", r"\lesssim"),
        (r"\overset{+}{\ge}", r"\gtrsim"),
        (r"\overset{\cdot}{=}", r"\approx"),
        (r"\overset{n\to\infty}{=}", r"\approx"),
        (r"\overset{*}{\le}", r"\le"),
    ],
)
def test_a_mark_that_changes_a_relation_is_not_taken_for_a_label(outline, typed, sign):
    assert outline(f"$a {typed} b$") == f"a [{sign}] b"


@pytest.mark.parametrize("typed", [r"\boxed{a+b}", r"{\color{red}a+b}", r"\cancel{a+b}"])
def test_a_power_of_a_marked_sum_stays_in_doubt(outline, typed):
    assert outline(f"${typed}^2$") == "{a+b}^2"
