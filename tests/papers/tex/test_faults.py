"""A fault is named with its line, and the rest of the paper is read."""

import gc
import subprocess
import sys

import pytest

from symbounds import InputError


def around(fault):
    return f"\\[ 1 < 2 \\]\n{fault}\n\n\\[ 2 < 3 \\]\n"


def told(faults):
    return [(fault.place.line, fault.message) for fault in faults]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (r"\begin{comment} $1 = 2$", r"\begin{comment} is never closed"),
        (r"\begin{tikzpicture} $1 = 2$", r"\begin{tikzpicture} is never closed"),
        (r"\iffalse $1 = 2$", r"\iffalse has no \fi"),
        (r"\input{part", r"\input: a closing } is missing"),
    ],
)
def test_what_is_skipped_without_end_costs_one_paragraph(read, fault, message):
    document = read(around(fault))
    assert (told(document.problems), document.warnings) == ([(2, message)], ())
    assert [(piece.place.line, piece.latex) for piece in document.pieces] == [
        (1, "1 < 2"),
        (4, "2 < 3"),
    ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (r"\begin{align} a < b \end{equation}", r"\begin{align} is never closed"),
        (r"$a < b", "$ is never closed"),
        (r"\[ \frac{a}{b \]", r"\frac: a closing } is missing"),
        (r"a < b \]", r"\] closes a display whose start was not found"),
        (r"\newcommand{\a}{x", r"\newcommand: a closing } is missing"),
        (r"\begin{theorem}", r"\begin{theorem} is never closed"),
        (r"\footnote{x", "{ is never closed"),
        (r"x}", "a } closes nothing"),
    ],
)
def test_what_is_left_open_is_a_warning(read, fault, message):
    document = read(around(fault))
    assert (told(document.warnings), document.problems) == ([(2, message)], ())
    assert document.pieces[-1].clauses[0].sides == ("2", "3")


def test_a_sound_paper_has_no_warning(read):
    source = r"\section{A {\em b}}\begin{proof}\footnote{$x$}{\[a\]}\end{proof}\proof x\endproof"
    assert read(source).warnings == ()


def test_the_dollars_of_a_column_start_no_formula(outline):
    source = r"\newcolumntype{C}[1]{>{$}c<{$}}\begin{tabular}[t]{>{$}l<{$}} $a$ \end{tabular}"
    assert outline(source) == "a"


def test_a_display_whose_start_was_not_seen_is_counted(read):
    assert [piece.display for piece in read(r"\theirs a < b \end{align}").pieces] == [True]


def test_an_environment_left_open_in_the_prose_does_not_end_a_display(outline):
    assert outline(r"\begin{aligned} \[\begin{aligned}a&<b\end{aligned}\]") == "a [<] b"


def test_the_collector_runs_again_after_an_error(read):
    with pytest.raises(InputError):
        read("% symbounds: gvien x > 0")
    assert gc.isenabled()


def test_a_runaway_macro_makes_each_formula_once(read):
    document = read(r"\def\a{$x = 1$ and so on and so on and so on and so on \a}\a")
    assert (len(document.pieces), len(document.problems)) == (1, 1)


def test_a_macro_that_ran_away_in_a_package_is_reported_where_the_paper_uses_it(read):
    document = read("\\usepackage{own}\n$\\a = 1$", {"paper/own.sty": r"\def\a{\a}\a"})
    assert [problem.place.line for problem in document.problems] == [2]


def test_the_command_prints_a_warning_and_keeps_its_exit_status(tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text("\n\\begin{theorem}\n")
    done = subprocess.run(
        [sys.executable, "-m", "symbounds", "check", paper], capture_output=True, text=True
    )
    assert done.stderr == f"{paper}:2: warning: \\begin{{theorem}} is never closed\n"
    assert done.returncode == 0
