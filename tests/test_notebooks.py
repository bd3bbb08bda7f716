"""The notebooks as they are stored. `tests/manual/run_notebooks.py` runs them, which takes long."""

import ast
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import symbounds
from symbounds import learning

TESTS = Path(__file__).parent
runner = SimpleNamespace(**runpy.run_path(str(TESTS / "manual/run_notebooks.py")))
PUBLIC = {"symbounds": [*symbounds.__all__, "learning"], "learning": learning.__all__}
INSTALLED = {"IPython", "matplotlib", "numpy", "symbounds", "sympy", *sys.stdlib_module_names}

each_notebook = pytest.mark.parametrize("path", runner.NOTEBOOKS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def private_uses(code):
    """The imports that the extra `notebooks` does not provide, and the names that are not kept."""
    for node in ast.walk(ast.parse(code)):
        modules, names = [], []
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules, names = [node.module], [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Attribute):
            names = [(ast.unparse(node.value), node.attr)]
        for module in modules:
            if module.partition(".")[0] not in INSTALLED or module.startswith("symbounds."):
                yield module
        for owner, name in names:
            if name.startswith("_") or name not in PUBLIC.get(owner, [name]):
                yield f"{owner}.{name}"


def showing(*outputs, tags=()):
    cell = new_code_cell(outputs=list(outputs), execution_count=1, metadata={"tags": list(tags)})
    return new_notebook(cells=[cell])


def words(text):
    return new_output("display_data", {"text/markdown": text})


def picture(content):
    return new_output("display_data", {"image/png": content, "text/plain": content})


def test_the_readme_links_every_notebook():
    linked = re.findall(r"\(notebooks/(.+?)\)", (TESTS.parent / "README.md").read_text("utf-8"))
    assert linked and linked == [path.name for path in runner.NOTEBOOKS]


@each_notebook
def test_it_reads_well_unrun(path):
    notebook = read(path)
    nbformat.validate(notebook)
    code = runner.code_cells(notebook)
    assert re.match(r"# .+\n\n\*\*.+\?\*\*", notebook.cells[0].source), "it opens with a question"
    assert notebook.cells[-1].source.startswith("## Answer")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert cell.outputs or isinstance(ast.parse(cell.source).body[-1], ast.Assign)
    assert path.stat().st_size < 500_000


@each_notebook
def test_it_holds_no_error_path_or_time(path):
    notebook = read(path)
    assert list(runner.blemishes(notebook)) == []
    assert not runner.PATH.search("\n".join(cell.source for cell in notebook.cells))
    assert notebook.metadata == runner.METADATA
    assert {key for cell in notebook.cells for key in cell.metadata} <= {"tags"}


@each_notebook
def test_its_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    assert [to for to in re.findall(r"\]\((.+?)\)", prose) if not (path.parent / to).exists()] == []


@each_notebook
def test_it_uses_only_the_public_api(path):
    code = "\n".join(cell.source for cell in runner.code_cells(read(path)))
    assert list(private_uses(code)) == []


@pytest.mark.parametrize(
    "code",
    [
        "import sklearn",
        "import symbounds.kernel",
        "from symbounds import kernel",
        "from symbounds.prover import prove",
        "symbounds.workers",
        "learning.inputs",
        "outcome._plot()",
    ],
)
def test_a_private_use_is_noticed(code):
    assert list(private_uses(code))


@pytest.mark.parametrize(
    "output",
    [
        new_output("stream", name="stderr", text="a warning"),
        new_output("error", ename="ValueError", evalue="", traceback=[]),
        words("**/home/someone/paper.tex**, 3 claims"),
    ],
)
def test_a_blemish_is_noticed(output):
    assert list(runner.blemishes(showing(output)))


@pytest.mark.parametrize(
    ("stored", "fresh", "tags", "is_stale"),
    [
        ([words("7000 becomes 1207")], [words("7000 becomes 1208")], [], True),
        ([words("1207.0")], [words("1300.0")], [], True),
        ([words("1.20562e3")], [words("1.20563e3")], [], False),
        ([words("97 of 20,000 fail")], [words("1,004 of 20,000 fail")], ["numbers-vary"], False),
        ([words(r"fails at $\frac{1}{2}$")], [words("fails at $1e12$")], ["numbers-vary"], False),
        ([words("consistent at 3")], [words("violated at 3")], ["numbers-vary"], True),
        ([picture("AAAA")], [picture("BBBB")], [], False),
        ([picture("AAAA")], [], [], True),
    ],
)
def test_what_counts_as_stale(stored, fresh, tags, is_stale):
    assert any(runner.stale_outputs(showing(*stored, tags=tags), showing(*fresh))) == is_stale


def test_the_runner_renews_only_when_asked_and_only_a_sound_run(tmp_path):
    path = tmp_path / "small.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("6 * 7")]), path)
    assert "is stale" in runner.faults(path, write=False)[0]
    assert read(path).cells[0].outputs == []
    assert runner.faults(path, write=True) == []
    assert runner.shown(read(path).cells[0]) == "42"

    nbformat.write(new_notebook(cells=[new_code_cell("open('litter', 'w').close()")]), path)
    before = path.read_bytes()
    assert runner.faults(path, write=True) == ["leaves litter"]
    assert path.read_bytes() == before
