"""Regenerated tables, grids, and their formats."""

import csv
import io
import json
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from sympy import exp, log, sqrt, symbols

import symbounds
from symbounds.calculus import BigO, Source, cell, lemma
from symbounds.calculus.formulas.rates import rate_of
from symbounds.calculus.values.layouts import FORMATS, Layout, Number
from symbounds.cli import main
from symbounds.errors import InputError

x, n, c, epsilon = symbols("x n c epsilon")
AWKWARD = '=1 | [a]_b & 50% #$ \\input{x} ^~ <i> "q" ε é 漢 --\x1b\nend'
GRID = ["lee1996:cor-3.10.1", "lee1996:cor-3.10.2"]
GRID += ["T=1", "d=10,100", "epsilon=0.1,0.01", "delta=0.05"]


def toy_table():
    within = x <= 5 * n**2 + n * log(n) + 7

    def entry(part, row, rate):
        states = x <= BigO(rate, large=[n])
        parts = {"part": part, "row": row, "column": "Cost", "given": [n >= 1, within]}
        return cell("1", AWKWARD, states=states, **parts)(lambda p: p.conclude(p.have(within)))

    cells = [entry("loose", "Loose", n**3), entry("wrong", AWKWARD, n * log(n))]
    return symbounds.table(Source("toy", "A toy", cells))


def run(*arguments):
    return CliRunner().invoke(main, ["table", *arguments])


@pytest.mark.parametrize(
    ("bound", "rate"),
    [
        (3 * c * n + sqrt(n) + 1, n),
        (n * log(c * n**2 / epsilon * log(n / epsilon)), n * log(n / epsilon)),
        ((c / epsilon) ** c / epsilon, epsilon ** (-c - 1)),
        (log(2 * exp(3 * n)) + log(4 / epsilon), n + log(1 / epsilon)),
    ],
)
def test_the_rate_of_a_bound_is_computed(bound, rate):
    assert rate_of(bound, BigO(1, large=[n], small=[epsilon], fixed=[c])) == rate


def test_a_cell_is_computed_and_compared_with_the_printed_one():
    cells = toy_table().to_json()["cells"]
    assert [(c["derived"], c["printed"], c["verdict"], c["status"]) for c in cells] == [
        ("O(n^2)", "O(n^3)", "proved", "proved"),
        ("O(n^2)", "O(n*ln(n))", "refuted", "unsupported"),
    ]


def test_a_cell_must_state_an_order():
    with pytest.raises(InputError, match="must state an order"):
        cell("1", "", part="a", row="", column="", states=x <= n)


def test_a_grid_agrees_with_eval():
    cells = json.loads(run(*GRID, "--json").stdout)["cells"]
    assert len(cells) == 8
    for found in cells:
        alone = symbounds.load("lee1996")[found["column"]].evaluate(**found["row"])
        assert float(found["value"]) == pytest.approx(float(alone), rel=1e-14)
        assert found["sample_size"] - 1 < alone <= found["sample_size"]


def test_a_point_outside_the_assumptions_is_marked():
    values = {"T": ["1/2", "max(1, 1/2)"], "d": 10, "eps": 0.1, "delta": 0.05}
    grid = symbounds.table("lee1996:cor-3.10.2", **values)
    rows = list(csv.reader(io.StringIO(grid.format("csv"))))
    assert [row[-2] for row in rows] == ["lee1996:cor-3.10.2", "n/a", "153418"]
    assert "T = 1/2 breaks the assumption" in grid.format("text")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lee1996:cor-3.10"], "lee1996:table-3.1"),
        (["lee1996:table-3.1", "lee1996:table-3.2"], "name one table"),
        (["lee1996:table-9.9"], "table-9.9"),
        (["T=1"], "name a table"),
        (GRID[:-1], "needs a value for delta"),
        ([*GRID, "T=2"], "given twice"),
        ([*GRID, "eps=2"], "given twice"),
        ([*GRID, "zeta=2"], "no parameter zeta"),
        ([*GRID, "=2"], "expected NAME=VALUE"),
        ([*GRID[:-1], "delta=0.1,,0.2"], "cannot be read"),
        ([*GRID[:-1], "delta=" + ",".join(["0.1"] * 1300)], "at most 10,000"),
        ([*GRID, "--digits", "0"], "digits must be"),
        (["lee1996:cor-3.11.1", "T=1"], "only an order of growth"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_words_stay_words():
    layout = Layout(AWKWARD, [AWKWARD, "b"], [[AWKWARD, Number("-1.5e+30")]], [AWKWARD])
    assert not any("\x1b" in layout.write(form) for form in FORMATS)
    header, row = csv.reader(io.StringIO(layout.write("csv")))
    assert header[0].startswith("'=1 | [a]_b") and row[1] == "-1.5e+30"
    lines = [line for line in layout.write("markdown").splitlines() if line.startswith("|")]
    assert [line.replace(r"\|", "").count("|") for line in lines] == [3, 3, 3]
    assert r"\input" not in layout.write("latex")
    with pytest.raises(InputError, match="no format"):
        layout.write("html")


def toy_grid():
    entry = lemma("A_1", AWKWARD, cites="someone", given=[n > 0], states=x <= exp(n))
    return symbounds.table(Source("toy", "A toy", [entry]), n=["-1", "1e-3", "2^10", "+.5"])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_and_fits_the_page(tmp_path):
    shipped = [[f"lee1996:table-{number}"] for number in ("3.1", "3.2", "7.1")]
    tables = [run(*arguments, "--format", "latex").stdout for arguments in (*shipped, GRID)]
    tables += [toy_table().format("latex"), toy_grid().format("latex")]
    assert all(r"\toprule" in table for table in tables)
    preamble = r"\documentclass{article}\usepackage{amsmath,booktabs}\textwidth=16cm"
    document = "\n".join([preamble, r"\begin{document}", *tables, r"\end{document}"])
    (tmp_path / "tables.tex").write_text(document, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "tables.tex"]
    done = subprocess.run(
        command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout and "too large" not in done.stdout
