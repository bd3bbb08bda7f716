"""Runs the notebooks, and compares their outputs with the stored ones, or renews those.

python tests/manual/run_notebooks.py [--write] [NOTEBOOK]...

By default all notebooks are run, two at a time, each in an empty folder. One fails if it raises an
error, writes to standard error, shows a path of this machine or leaves a file behind. Without
`--write`, it also fails if a stored output is stale. Other libraries and processors may draw and
round otherwise, so:

- pictures are counted, and not compared;
- decimals may differ by a part in a thousand;
- in a cell tagged `numbers-vary`, for random trials or a search, only the words are compared.

After `--write`, read the changes: no program checks the sentences between the cells.
"""

import argparse
import copy
import difflib
import math
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from traitlets.config import Config

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
NUMBER = re.compile(r"(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)")
WORD = re.compile(r"(?<![\\\w])[A-Za-z]+")  # not a LaTeX command, nor the e of 1e12
PATH = re.compile(r"(?<![\w<)}/.])/(?:home|Users|root|tmp|var|usr|opt|work)/|\b[A-Z]:\\Users\\")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def shown(cell):
    """A cell's outputs as text. A picture is only named."""
    parts = []
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        is_picture = any(kind.startswith("image/") for kind in data)
        parts += ["[a picture]"] if is_picture else [str(data[kind]) for kind in sorted(data)]
    return "\n".join(parts)


def blemishes(notebook):
    """What no notebook may show, whether stored or just run."""
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"cell {cell.execution_count} complains: {output.get('text') or output.ename}"
        if path := PATH.search(shown(cell)):
            yield f"cell {cell.execution_count} shows a path in {path[0]}"


def is_close(old, new):
    if "." not in old + new:
        return old == new
    return math.isclose(*(float(number.replace(",", "")) for number in (old, new)), rel_tol=1e-3)


def agree(old, new, numbers_vary):
    if numbers_vary:
        return WORD.findall(old) == WORD.findall(new)
    old, new = NUMBER.split(old), NUMBER.split(new)
    return old[::2] == new[::2] and all(map(is_close, old[1::2], new[1::2]))


def stale_outputs(stored, fresh):
    for before, after in zip(code_cells(stored), code_cells(fresh), strict=True):
        old, new = shown(before), shown(after)
        if not agree(old, new, "numbers-vary" in before.metadata.get("tags", ())):
            changes = difflib.unified_diff(
                old.splitlines(), new.splitlines(), "stored", "now", n=0, lineterm=""
            )
            yield "\n".join([f"cell {after.execution_count} is stale; --write renews it", *changes])


def executed(stored, folder):
    """A copy with new outputs, and with nothing that tells of the machine or the time."""
    notebook = copy.deepcopy(stored)
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
    with tempfile.TemporaryDirectory() as sockets:  # so that the kernel opens no port
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{sockets}/kernel"}})
        options = {"timeout": 600, "record_timing": False, "coalesce_streams": True}
        NotebookClient(notebook, config=config, **options).execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def faults(path, write):
    stored = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        try:
            fresh = executed(stored, folder)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            return [str(error)]
        found = [*blemishes(fresh), *(f"leaves {left.name}" for left in Path(folder).iterdir())]
    if not write:
        return [*found, *stale_outputs(stored, fresh)]
    if not found:
        nbformat.write(fresh, path)
    return found


def passes(path, write):
    start, found = time.monotonic(), faults(path, write)
    verdict = "FAILS" if found else "is renewed" if write else "passes"
    lines = [f"{path.name}: {fault}" for fault in found]
    lines.append(f"{path.name} {verdict}, in {time.monotonic() - start:.0f} s")
    print("\n".join(lines), flush=True)
    return not found


def main(arguments):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("notebooks", nargs="*", type=Path, default=NOTEBOOKS, metavar="NOTEBOOK")
    parser.add_argument("--write", action="store_true", help="store the new outputs")
    options = parser.parse_args(arguments)
    if missing := [path for path in options.notebooks if not path.is_file()]:
        parser.error(f"there is no notebook {missing[0]}")
    # Its first import on a machine lists the fonts, and may say so on standard error.
    import matplotlib.font_manager  # noqa: F401

    with ThreadPoolExecutor(2) as pool:  # Each thread only waits for its notebook's kernel.
        passed = list(pool.map(partial(passes, write=options.write), options.notebooks))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
