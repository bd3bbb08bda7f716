"""Runs every example of the manual, and follows every link in it.

python tests/manual/run_examples.py [PAGE]...

A page is a name, such as `proving` or `README`, or a path; by default all pages are run. Each has
an empty folder and a Python namespace of its own. The line that opens a block says what it is:

console            `$ command` and its output. White space is free, and `...` stands for a cut
sh                 Commands that must exit with 0, or as a comment `# exits with N` says
pycon              A doctest
python             Code that must raise nothing and print nothing
LANG file=NAME     A file, which a later example must name
LANG skip="why"    A block that cannot be run here

Any other block is a fault. The commands in the README's tables are run like those of `sh`.
"""

import ast
import contextlib
import doctest
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import traceback
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMPARISON = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass
class Example:
    line: int
    language: str
    text: str
    marks: dict[str, str] = field(default_factory=dict)


def tokens(page):
    return MARKDOWN.parse(page.read_text(encoding="utf-8"))


def examples(page):
    for before, token in pairwise([None, *tokens(page)]):
        if token.type in ("fence", "code_block"):
            language, *words = shlex.split(token.info) or [""]
            marks = dict(word.partition("=")[::2] for word in words)
            language = "pycon" if token.content.startswith(">>>") else language
            yield Example(token.map[0] + 1, language, token.content, marks)
        elif page.name == "README.md" and token.type == "inline" and before.type == "td_open":
            for child in token.children:
                if child.type == "code_inline" and child.content.startswith("symbounds "):
                    yield Example(token.map[0] + 1, "sh", child.content)


def anchors(page):
    """The names that GitHub gives to the headings."""
    names = []
    for before, token in pairwise(tokens(page)):
        if before.type == "heading_open":
            title = "".join(child.content for child in token.children)
            names.append(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-"))
    repeats = (names[:i].count(name) for i, name in enumerate(names))
    return {f"{name}-{n}" if n else name for name, n in zip(names, repeats, strict=True)}


def broken_links(page):
    for token in tokens(page):
        for child in token.children or ():
            link = child.attrs.get("href") or child.attrs.get("src")
            if not link or (parts := urlsplit(link)).scheme:
                continue
            target = page.parent / unquote(parts.path) if parts.path else page
            if not target.exists():
                yield token.map[0] + 1, f"the link {link} leads to no file"
            elif parts.fragment and unquote(parts.fragment) not in anchors(target):
                yield token.map[0] + 1, f"the link {link} leads to no heading"


def unchecked_blocks(page):
    """What running the page would pass over, though it is not marked so."""
    found = [example for example in examples(page) if not example.marks.get("skip")]
    for i, example in enumerate(found):
        if name := example.marks.get("file"):
            if not any(Path(name).stem in later.text for later in found[i + 1 :]):
                yield example.line, f"no later example uses {name}"
        elif example.language not in RUNNERS:
            yield example.line, 'nothing runs this block: give it file=NAME or skip="why"'
        elif example.language == "console" and not example.text.startswith("$ "):
            yield example.line, "a console block starts with `$ `"
        elif example.language == "pycon" and ">>>" not in example.text:
            yield example.line, "a pycon block needs a `>>>`"
        elif example.language == "python" and any(map(shows_a_value, example.text.splitlines())):
            yield example.line, "a value in a comment is not compared: write the block with >>>"


def shows_a_value(line):
    try:
        ast.literal_eval(line.partition("  # ")[2])
    except (ValueError, SyntaxError, TypeError):
        return False
    return True


def shell(command):
    """The exit status and all that is printed, with this Python's programs first on the path."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env={**os.environ, "PATH": path, "COLUMNS": "100", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return done.returncode, done.stdout


def run_console(text, namespace):
    for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, shown = re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", entry).groups()
        status, output = shell(command)
        # A cut must not hide a failure. The statuses 1 and 3 are verdicts.
        failed = status not in (0, 1, 3) and "error:" not in shown.lower()
        same = doctest.OutputChecker().check_output(shown, output, COMPARISON)
        if failed or "Traceback (most" in output or not same:
            yield f"$ {command}\nexits with {status}, and prints:\n{output}"


def run_sh(text, namespace):
    for command in text.replace("\\\n", "").splitlines():
        expected = re.search(r"# .*exits with (\d+)", command)
        status, output = shell(command)
        if status != (int(expected[1]) if expected else 0) or "Traceback (most" in output:
            yield f"$ {command}\nexits with {status}, and prints:\n{output}"


def run_pycon(text, namespace):
    test = doctest.DocTestParser().get_doctest(text, {}, "the block", None, 0)
    test.globs, report = namespace, io.StringIO()
    runner = doctest.DocTestRunner(verbose=False, optionflags=COMPARISON)
    if runner.run(test, out=report.write, clear_globs=False).failed:
        yield report.getvalue()


def run_python(text, namespace):
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(compile(text, "<the block>", "exec"), namespace)
    except Exception:
        yield traceback.format_exc()
    if output.getvalue():
        yield f"it prints what the page does not show:\n{output.getvalue()}"


RUNNERS = {"console": run_console, "sh": run_sh, "pycon": run_pycon, "python": run_python}


def failed_examples(page, folder):
    namespace = {"__name__": "example"}
    for example in examples(page):
        if example.marks.get("skip"):
            continue
        if name := example.marks.get("file"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(example.text, encoding="utf-8")
        elif example.language in RUNNERS:
            with contextlib.chdir(folder):
                faults = list(RUNNERS[example.language](example.text, namespace))
            yield from ((example.line, fault) for fault in faults)


def faults(page, folder):
    """Each fault of the page, with its line."""
    return [*broken_links(page), *unchecked_blocks(page), *failed_examples(page, folder)]


def main(names):
    known = {page.stem: page for page in PAGES}
    pages = [known.get(name, Path(name).resolve()) for name in names] or PAGES
    if not all(page.is_file() for page in pages):
        return f"{__doc__}\nThe pages are: {', '.join(known)}"
    count = 0
    with tempfile.TemporaryDirectory() as scratch:
        for page in pages:
            start, name = time.monotonic(), os.path.relpath(page)
            found = faults(page, Path(tempfile.mkdtemp(dir=scratch)))
            for line, fault in found:
                print(f"{name}:{line}: {fault}")
            verdict = "FAILS" if found else "passes"
            print(f"{name} {verdict}, in {time.monotonic() - start:.0f} s", flush=True)
            count += len(found)
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
