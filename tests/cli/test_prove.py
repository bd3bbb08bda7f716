import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from symbounds.cli import COMMANDS, main

LONG = ["--timeout", "120"]


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("args", "verdict", "status"),
    [
        (["log(x) <= x - 1", "--given", "x > 0"], "proved", 0),
        (["-h**2 <= 0"], "proved", 0),
        (["--given=-n<0", "n >= 1", "--integer", "n"], "proved", 0),
        (["x**2 >= x"], "refuted", 1),
        (["log(x) <= x"], "ill-defined", 1),
    ],
)
def test_verdicts_and_exit_statuses(args, verdict, status):
    shown, data = run("prove", *args, *LONG), run("prove", *args, *LONG, "--json")
    assert shown.exit_code == data.exit_code == status
    assert shown.stdout.startswith(f"{verdict}: ")
    assert json.loads(data.stdout)["verdict"] == verdict


def test_an_undecided_claim_exits_with_3_and_saves_nothing(tmp_path):
    fermat = ["a**n + b**n != c**n", "--given", "a > 0 and b > 0 and c > 0 and n > 2"]
    whole = [f"--integer={name}" for name in "abcn"]
    result = run("prove", *fermat, *whole, "--timeout", 0.2, "--certificate", tmp_path / "c")
    assert (result.exit_code, list(tmp_path.iterdir())) == (3, [])
    assert result.stdout.startswith("unknown")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["2x < < 1"], "^"),
        (["x < 1", "--given", "x"], "in a given"),
        (["x < 1", "--integer", "n"], "'n'"),
        (["x < 1", "--timeout", "nan"], "timeout"),
        (["x < 1", "--jsno"], "No such option"),
        ([], "Give a CLAIM"),
        (["x < 1", "--batch", "claims.jsonl"], "takes no CLAIM"),
        (["--batch", "missing.jsonl"], "cannot read missing.jsonl"),
        (["--batch", os.devnull, "--jobs", "0"], "jobs"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(args, cause):
    result = run("prove", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_saved_certificate_verifies(tmp_path):
    file = tmp_path / "proof.json"
    proved = run("prove", "exp(x) >= 1 + x", "--certificate", file, "--explain", *LONG)
    verified = run("verify", file, "--explain", *LONG)
    assert (verified.exit_code, verified.stdout) == (0, proved.stdout)
    assert list(tmp_path.iterdir()) == [file]


def test_a_failed_save_keeps_the_answer(tmp_path):
    result = run("prove", "x <= x", "--certificate", tmp_path / "no" / "proof.json", *LONG)
    assert (result.exit_code, result.stdout) == (2, "proved: x <= x\n")
    assert "cannot write" in result.stderr


def test_a_batch_goes_on_past_bad_lines(tmp_path):
    lines = [
        b'\xef\xbb\xbf{"id": 1, "claim": "x**2 >= 0", "given": null, "origin": "ignored"}',
        b"",
        b"{not json",
        b"[1]",
        b'{"id": 5, "claim": "x \xff 1"}',
        b'{"id": 6, "claim": "x < 1", "given": 3}',
        b'{"id": "[bold]\\u001b[2J", "claim": "x < 1"}',
    ]
    (file := tmp_path / "claims.jsonl").write_bytes(b"\r\n".join(lines))
    result = run("prove", "--batch", file, "--json", *LONG)
    answers = {a["line"]: a["verdict"] for a in map(json.loads, result.stdout.splitlines())}
    assert answers == {1: "proved", **dict.fromkeys([3, 4, 5, 6], "error"), 7: "refuted"}
    assert result.exit_code == 2
    shown = run("prove", "--batch", file, *LONG).stdout
    assert "[bold]\ufffd[2J: refuted" in shown
    assert shown.endswith("1 proved, 1 refuted, 4 error\n")


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "symbounds", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert all(name in done.stdout for name in COMMANDS)
    assert not loaded & {"flint", "lark", "mpmath", "numpy", "rich", "scipy", "sympy", "z3"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_is_no_verdict(options):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-m", "symbounds", "prove", "x <= x", *options]
    done = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")
