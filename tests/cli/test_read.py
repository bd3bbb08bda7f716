import json

import pytest
from click.testing import CliRunner

from symbounds.cli import main


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_read_prints_the_reading():
    assert run("read", r"-\frac12 \ln^2 n").stdout == "-log(n)**2/2\n"
    assert answer("read", "xy", "--latex") == {"text": "x*y", "syntax": "latex"}


def test_an_ambiguous_formula_gives_its_readings_and_how_to_choose():
    result = run("read", "a/2b", "--json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["readings"] == ["a/(2*b)", "a/2*b"]
    assert '--habit "slash wide"' in result.stderr
    assert answer("read", "a/2b", "--habit", "slash wide")["text"] == "a/(2*b)"


def test_prove_takes_latex_and_shows_the_reading():
    found = answer(
        "prove",
        r"-\ell \le \ell^2/2x",
        "--given",
        "x = 1",
        "--given",
        r"\ell \ge 0",
        "--integer",
        r"\ell",
        "--habit",
        "slash wide",
    )
    assert found["verdict"] == "proved"
    assert found["reading"] == "-ell <= ell**2/(2*x) for x = 1, ell >= 0, integer(ell)"


def test_order_and_eval_take_latex():
    found = answer("order", r"\ln\frac1\delta", "--at-most", r"1/\delta", "--small", r"\delta")
    assert found["verdict"] == "proved"
    values = ["T=1", "d=10", r"\varepsilon=\frac1{10}", r"\delta=5\cdot10^{-2}"]
    found = answer("eval", "lee1996:cor-3.10.3", *values)
    assert found["value"].startswith("9706566.4069")
    assert found["reading"] == "T = 1, d = 10, epsilon = 1/10, delta = 5/10**2"
    assert "1/(2*e) or e/2" in run("eval", "lee1996:cor-3.10.3", "delta=1/2e").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_a_batch_reads_the_same_in_any_usual_encoding(tmp_path, encoding):
    lines = ['{"id": "é", "claim": "µ² >= 2µ - 1"}', "", r'{"id": 2, "claim": "a/2b \\le 1"}']
    path = tmp_path / "claims.jsonl"
    path.write_bytes("\r\n".join(lines).encode(encoding))
    output = run("prove", "--batch", str(path), "--jobs", "1", "--json").stdout
    first, second = sorted(map(json.loads, output.splitlines()), key=lambda line: line["line"])
    assert (first["id"], first["reading"]) == ("é", "mu**2 >= 2*mu - 1")
    assert (second["line"], second["verdict"]) == (3, "error")
    assert "a/(2*b) <= 1" in second["error"]
