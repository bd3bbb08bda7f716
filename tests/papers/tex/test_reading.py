"""Files, directives, surroundings and bad input."""

from pathlib import Path

import pytest

from symbounds import InputError
from symbounds.papers.tex import read_document

PAPER = """Voilà, naïvement:
% symbounds: given x > 0

\\[ x
  \\le 2x \\]
"""


@pytest.mark.parametrize(
    "data",
    [
        PAPER.replace("\n", "\r\n").encode(),
        PAPER.replace("\n", "\r").encode(),
        PAPER.encode("utf-8-sig"),
        PAPER.encode("latin-1"),
        PAPER.encode("utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == read(PAPER)


def test_what_is_no_text_is_refused(read, tmp_path):
    with pytest.raises(InputError, match="not a text file"):
        read(b"%PDF\0\0\1")
    with pytest.raises(InputError, match=r"absent\.tex: No such file"):
        read_document(tmp_path / "absent.tex")
    with pytest.raises(InputError, match="not a file"):
        read_document(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        r"\input{parts/a}",
        r"\input parts/a.tex ",
        r"\include{parts/a}",
        r"\subfile{parts/a}",
        r"\import{parts/}{a}",
        r"\def\dir{parts}\input{\dir/a}",
        r"\InputIfFileExists{parts/a}{}{}\InputIfFileExists{absent}{}{}",
    ],
)
def test_other_files_are_read_in_place(read, command):
    paper = read(f"$1$ {command} $3$", {"paper/parts/a.tex": "\n$2$"})
    found = [(p.latex, Path(p.place.file).name, p.place.line) for p in paper.pieces]
    assert found == [("1", "main.tex", 1), ("2", "a.tex", 2), ("3", "main.tex", 1)]
    assert not paper.problems


def test_a_subfile_ends_only_itself(outline):
    part = r"\documentclass[main]{subfiles}\begin{document}$1$\end{document}$0$"
    assert outline(r"\subfile{part} $2$", {"paper/part.tex": part}) == "1 ;; 2"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"\input{absent}", "cannot find the file 'absent'"),
        (r"\input{main}", "circular input"),
        (r"\input{../outside}", "outside the paper's folder"),
        (r"\usepackage{../outside}", "outside the paper's folder"),
        (r"\input{link}", "outside the paper's folder"),
        (r"\input{|touch made}", "cannot find the file"),
        (r"\iffalse", r"has no \fi"),
        (r"\begin{verbatim}", "never closed"),
        ("% symbounds: given x > 0", "no display follows"),
    ],
)
def test_a_problem_has_its_place(read, tmp_path, source, message):
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "outside.tex")
    paper = read(f"$1$\n{source}", {"outside.tex": "$2$", "outside.sty": ""})
    [problem] = paper.problems
    assert (Path(problem.place.file).name, problem.place.line) == ("main.tex", 2)
    assert message in problem.message
    assert [piece.latex for piece in paper.pieces] == ["1"]


def test_another_folder_can_be_allowed(outline, tmp_path):
    assert outline(r"\input{../common/a}", {"common/a.tex": "$2$"}, allow=[tmp_path]) == "2"


@pytest.mark.parametrize(
    "broken",
    [
        r"\[ \frac{a}{b \le c \]",
        r"\[ a } \le c \]",
        r"\[ a \le c",
        "$$ a \\le c \n\n",
        r"\begin{align} a \le \text{c \end{align}",
        r"\begin{align} a \le c \end{equation}",
        r"\begin{proof}\begin{align} a \le c \end{proof}",
        r"\newcommand{\f}[2]{#1#2} \[ \f{a \le c \]",
        "\\[" + "{" * 600 + "a" + "}" * 600 + "\\]",
        r"a stray $ sign",
    ],
    ids=range(10),
)
def test_an_unreadable_formula_is_kept_and_stops_nothing(read, broken):
    first, second = read(broken + "\n% symbounds: given x > 0\n\\[ x < 2x \\]").pieces
    assert first.problem
    assert not first.annotated
    assert second.annotated
    assert second.clauses[0].sides == ("x", "2x")


@pytest.mark.parametrize(
    ("comment", "kind", "items"),
    [
        (r"given 0 < \eps \le 1/2, K_2 \ge 1", "given", (r"0 < \epsilon \le 1/2", r"K_2 \ge 1")),
        (r"given a, b > 0, $x \in (0, 1]$.", "given", ("a > 0", "b > 0", r"x \in (0, 1]")),
        (r"given 0 < a, b, c <= 1", "given", tuple(rf"0 < {n} \le 1" for n in "abc")),
        ("given 0 < a, b", "given", ("0 < a", "0 < b")),
        ("given 2 < n, x < 1, m < d, k < 3", "given", ("2 < n", "x < 1", "m < d", "k < 3")),
        ("given 0 < delta < c_{eta}", "given", (r"0 < \delta < c_{eta}",)),
        (r"let S = \sum_{i=1}^n x_i", "let", (r"S = \sum_{i=1}^n x_i",)),
        ("given max(x, y)**2 <= 1e-3 % why", "given", ("max(x, y)**2 <= 1e-3",)),
        ("Integers m d", "integer", ("m", "d")),
        ("let B = M + C, h(u, v) = u", "let", ("B = M + C", "h(u, v) = u")),
        (r"use eq:a_b, \eqref{c}", "use", ("eq:a_b", "c")),
        ("function f, g", "function", ("f", "g")),
        ("log base 2", "log base", ("2",)),
        ("habit slash wide", "habit", ("slash wide",)),
        ("skip a heuristic", "skip", ()),
    ],
)
def test_directives(read, comment, kind, items):
    [piece] = read(f"\\def\\eps{{\\epsilon}}\n%symbounds: {comment}\n\\[x\\]").pieces
    [directive] = piece.directives
    assert (directive.kind, directive.items, directive.place.line) == (kind, items, 2)


def test_the_reach_of_directives(read):
    paper = read("""$1$
        % symbounds: always integer n
        % symbounds: skip
        $2$ \\[3\\] \\[4\\] \\[5 % symbounds: integer m
        \\]""")
    kinds = [[directive.kind for directive in piece.directives] for piece in paper.pieces]
    assert kinds == [[], ["integer"], ["integer", "skip"], ["integer"], ["integer", "integer"]]
    assert [piece.annotated for piece in paper.pieces] == [False, False, True, False, True]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("gievn x > 0", "did you mean 'given'"),
        ("", "empty"),
        ("always", "empty"),
        ("given", "lacks an item"),
        ("given x", "no condition"),
        ("given (x > 0", "brackets"),
        ("let x", "no definition"),
        ("integer 3", "no name"),
        ("log base 1", "base"),
        ("habit sloppy", "not a known habit"),
    ],
)
def test_a_malformed_directive_is_refused(read, comment, message):
    with pytest.raises(InputError, match=rf"main\.tex:2: .*{message}"):
        read(f"\n% symbounds: {comment}\n\\[x\\]")


def test_surroundings(read):
    paper = read(r"""\newtheorem{thm}{Theorem}\section{Bounds}
        \begin{thm}[Main] Let $a$ be small, e.g. as in~\eqref{eq:a}.\footnote{Or $b$.} For $c$,

        \[ d, \] where $e$ is \emph{large}.
        \end{thm}
        \section{Proofs} We have \[ f \] Then $g$.""")
    a, b, c, d, e, f, g = paper.pieces
    assert (a.before, a.after) == ("Let", r"be small, e.g. as in \ref{eq:a}.")
    assert [(s.name, s.title) for s in b.scopes] == [("theorem", "Main"), ("footnote", "")]
    assert paper.sentences[d.sentence] == "For $c$, $$d$$, where $e$ is large."
    assert a.sentence != c.sentence == d.sentence == e.sentence
    assert (a.paragraph, a.scopes, a.section) == (e.paragraph, e.scopes, e.section)
    assert (f.scopes, f.section[1], g.before) == ((), 2, "Then")


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (r"\begin{restatable}[Main]{theorem}{main} $x$ \end{restatable} $y$", [["theorem"], []]),
        (r"\begin{IEEEproof} $x$ \end{IEEEproof} $y$", [["proof"], []]),
        (r"\proof{Proof.} $x$ \endproof $y$", [["proof"], []]),
        (
            r"\section{Proof of \Cref{a}} $x$ \subsection{A bound} $y$ \section{Proofs} $z$",
            [["proof"], ["proof"], []],
        ),
    ],
)
def test_theorems_and_proofs_are_known_in_other_styles(read, source, names):
    assert [[scope.name for scope in piece.scopes] for piece in read(source).pieces] == names


def test_two_directives_on_one_line_are_refused(read):
    with pytest.raises(InputError, match="line of its own"):
        read("% symbounds: integer n; given n > 0\n\\[ n \\ge 1 \\]")
