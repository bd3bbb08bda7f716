"""A user's own files and folders as targets."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import symbounds
from symbounds import InputError
from symbounds.calculus.checks.checking import Checker
from symbounds.cli import main

HEAD = """from sympy import Symbol, gamma, symbols
from symbounds.calculus import Source, cite, lemma
x = symbols("x")
"""
FIRST = """@lemma("1", "One", given=[x > 0], states=x <= 2 * x)
def first(proof):
    proof.conclude(proof.have(x <= 2 * x))
"""
SECOND = """@lemma("2", "Two", given=[x > 0], states=x <= 3 * x)
def second(proof):
    proof.conclude(proof.use(first))
"""
STEP = "proof.have(x <= 2 * x)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def write(name, *parts):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(HEAD + "".join(parts), encoding="utf-8")
    return name


def statuses(*targets):
    return {checked.result.id: checked.status for checked in symbounds.check(*targets, timeout=60)}


def run(*args):
    return CliRunner().invoke(main, args)


@pytest.mark.parametrize("name", ["paper.py", "my paper.v2.py", "json.py", "lee1996.py"])
def test_a_file_is_a_source_named_after_it(name):
    id = Path(write(name, FIRST, SECOND)).stem
    assert statuses(name) == {f"{id}:lem-1": "proved", f"{id}:lem-2": "proved"}
    assert list(symbounds.load(Path(name))) == ["lem-1", "lem-2"]
    assert sys.modules["json"] is json


def test_one_result_of_a_file_can_be_named():
    write("paper.py", FIRST, SECOND)
    assert symbounds.show("paper.py:Lemma 2").result.id == "paper:lem-2"
    assert symbounds.evaluate("paper.py:lem-2", x=2).value == "6.0"
    with pytest.raises(InputError, match=r"choose one of paper\.py:lem-1, paper\.py:lem-2"):
        symbounds.show("paper.py")
    with pytest.raises(InputError, match="it has lem-1, lem-2"):
        symbounds.show("paper.py:lem-3")


def test_an_edit_is_seen_at_once():
    assert statuses(write("paper.py", FIRST)) == {"paper:lem-1": "proved"}
    write("paper.py", FIRST.replace("states=x <= 2 * x", "states=x <= x / 2"))
    assert statuses("paper.py") == {"paper:lem-1": "false"}
    assert run("check", "paper.py").exit_code == 1


def test_a_folder_is_one_source_and_its_other_scripts_are_not_run():
    write("paper/tools.py", FIRST)
    write("paper/part/main.py", "from tools import first\n", SECOND)
    Path("paper/train.py").write_text("open('ran', 'w')")
    assert statuses("paper") == {"paper:lem-1": "proved", "paper:lem-2": "proved"}
    assert symbounds.show("paper:lem-2").uses[0].result.id == "paper:lem-1"
    assert not Path("ran").exists()
    assert not list(Path().rglob("__pycache__"))


def test_a_package_may_declare_its_source():
    write("paper/tools.py", FIRST)
    write("paper/main.py", "from .tools import first\n", SECOND)
    write("paper/__init__.py", "from . import tools, main\ns = Source('mine', '', [tools, main])\n")
    assert list(statuses("paper")) == ["mine:lem-1", "mine:lem-2"]
    assert list(statuses("paper/main.py")) == ["mine:lem-2"]


def test_a_file_can_use_its_neighbour_and_folders_do_not_mix():
    for name, factor in (("a", "2"), ("b", "4")):
        write(f"{name}/tools.py", FIRST.replace("2", factor))
        write(f"{name}/main.py", "from tools import first\n", SECOND)
    assert statuses("a/main.py") == {"main:lem-2": "proved"}
    assert statuses("b/main.py") == {"main:lem-2": "unsupported"}


def test_only_a_named_file_is_run():
    write("paper.py", "open('ran', 'w')\n", FIRST)
    with pytest.raises(InputError, match=r"name it: paper\.py:lem-1"):
        symbounds.show("paper:lem-1")
    assert not Path("ran").exists()


def test_certificates_are_kept_beside_the_file(monkeypatch):
    done = symbounds.certify(write("paper.py", FIRST), write("other.py", FIRST, SECOND), timeout=60)
    assert {str(path.relative_to(Path.cwd())) for path in done.files} == {
        "paper.certificates/paper.json",
        "other.certificates/other.json",
    }
    checker = Checker()
    checker.check_all(list(symbounds.load("paper.py").values()))
    assert checker.outcomes and not checker.searched


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (FIRST.replace(STEP, "proof.use(second)") + SECOND, 9, "Lemma 1 uses Lemma 2 uses Lemma 1"),
        (FIRST.replace(STEP, "proof.use(first)"), 6, "circular"),
        (FIRST.replace("have(x", "have(y"), 6, "y is not declared"),
        (FIRST.replace("[x > 0]", "[y > 0]"), 4, "y is not declared"),
        (FIRST + SECOND.replace("(first)", "(first, y=1)"), 9, "Lemma 1 has no y"),
        (FIRST.replace("states=x <= 2 * x", "states=2 * x"), 4, "is no relation"),
        (FIRST.replace("states=x <= 2 * x", "states='x <= 2*x'"), 4, "is no relation"),
        (FIRST.replace("states=x <= 2 * x", "states=x >= 0"), 6, "bounds the wrong side"),
        (FIRST.replace("states=", "guarantees=x > 0, states="), 6, "a sufficient condition"),
        (FIRST.replace("[x > 0]", "[0 < x < 1]"), 4, "as two relations"),
        (FIRST.replace("[x > 0]", "x > 0"), 4, "is a list"),
        (FIRST.replace('"1"', "1"), 4, "number is text"),
        (FIRST.replace(STEP, "x <= 2 * x"), 6, "is not a fact"),
        (FIRST.replace(STEP, "proof.have(x <= 2.5 * x)"), 6, "Rational"),
        (FIRST.replace("states=x <= 2 * x", "states=x <= 2.5 * x"), 4, "Rational"),
        (FIRST.replace(STEP, "proof.have(x <= gamma(x))"), 6, "gamma"),
        (FIRST.replace(STEP, "proof.use(cite('classics:thm-hoefding'))"), 6, "did you mean"),
        (FIRST.replace(STEP, "1 / 0"), 6, "ZeroDivisionError"),
        (FIRST.replace("proof.conclude", "print"), 4, "has no end"),
        (FIRST.replace("(proof)", "()"), 4, "TypeError"),
        (FIRST.replace("(proof):", "(proof)"), 5, "SyntaxError"),
        ("import nothing_like_it\n", 4, "ModuleNotFoundError"),
        ("raise SystemExit(0)\n", 4, "exits"),
        ("import symbounds\nsymbounds.check('paper.py')\n", 5, "__main__"),
        (FIRST + FIRST.replace("first", "again"), 7, "declares Lemma 1 twice"),
        (FIRST + SECOND.replace("def second", "def first"), 8, "already names"),
        ("lemma('1', '', states=x <= 0, cites='A')\n", 4, "must be given a name"),
        ("bare = lemma('1', '', states=x <= 0)\n", 4, "needs a derivation"),
        (FIRST + SECOND + "source = Source('mine', '', [first])\n", 7, "not listed in mine"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(text, line, message):
    result = run("check", write("paper.py", text))
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Error: paper.py:{line}: ")
    assert message in result.stderr


def test_a_circle_through_two_files_is_found():
    write("one.py", "import two\n", FIRST.replace(STEP, "proof.use(two.second)"))
    write("two.py", "import one\n", SECOND.replace("(first)", "(one.first)"))
    with pytest.raises(InputError, match=r"two\.py:7: the derivations are circular"):
        symbounds.check("one.py")


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("missing.py", "no file or folder"),
        ("no/such", "no file or folder"),
        ("empty.py", "declares no result"),
        (".", "declares no result"),
        ("notes.txt", "is not a .py file"),
    ],
)
def test_a_target_with_nothing_to_check_is_refused(target, message):
    write("empty.py")
    write("notes.txt")
    with pytest.raises(InputError, match=message):
        symbounds.check(target)


def test_what_a_file_prints_stays_out_of_the_json():
    result = run("check", write("paper.py", "print('hello')\n", FIRST), "--json")
    assert json.loads(result.stdout)["results"][0]["status"] == "proved"


def test_new_writes_a_paper_that_passes_and_cites_the_classics():
    assert run("new").exit_code == 0
    lemma, theorem = symbounds.assert_checked("my_paper.py")
    assert [used.result.id for used in lemma.uses] == ["classics:thm-hoeffding"]
    assert theorem.result.derived.as_coeff_Mul()[0] * 2 == 9


def test_new_never_overwrites():
    before = Path(write("paper.py", FIRST)).read_text()
    for name in ("paper.py", "paper", "paper.tex", "paper.py/below.py"):
        assert run("new", name).exit_code == 2
    assert Path("paper.py").read_text() == before
    assert symbounds.new("papers/") == Path("papers/my_paper.py")


def test_the_assertion_names_the_line_and_the_counterexample():
    write("paper.py", FIRST.replace(STEP, "proof.have(x <= x**2)"), SECOND)
    with pytest.raises(AssertionError, match=r"(?s)paper\.py:6: .*does not follow.*at x = "):
        symbounds.assert_checked("paper.py:lem-2")


def test_the_assertion_can_ask_for_a_status():
    write(
        "paper.py", "first = lemma('1', '', states=x <= 2 * x, given=[x > 0], cites='A')\n", SECOND
    )
    assert symbounds.assert_checked("paper.py")
    with pytest.raises(AssertionError, match="paper:lem-1 is only cited"):
        symbounds.assert_checked("paper.py", at_least="proved")
    write("paper.py", "first = lemma('1', '', states=x <= x**2 + 1, pending='To do')\n")
    with pytest.raises(AssertionError, match="To do"):
        symbounds.assert_checked("paper.py")


def test_the_assertion_takes_a_paper_too():
    display = "% symbounds: given x > 0\n\\[ x \\le {} \\]\n"
    Path("good.tex").write_text(display.format("2x"))
    Path("bad.tex").write_text(display.format("x^2"))
    Path("cut.tex").write_text("\\input{missing}")
    assert symbounds.assert_checked("good.tex").counts == {"proved": 1}
    with pytest.raises(AssertionError, match=r"(?s)bad\.tex:2: refuted.*at x = "):
        symbounds.assert_checked("good.tex", "bad.tex")
    with pytest.raises(AssertionError, match=r"cut\.tex:1: .*missing"):
        symbounds.assert_checked("cut.tex")
    write("paper.py", FIRST.replace(STEP, "proof.have(x <= x**2)"))
    with pytest.raises(AssertionError, match="does not follow"):
        symbounds.assert_checked("good.tex", "paper.py")
