"""The runner of the manual's examples can say no. The examples themselves are too slow for here."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

runner = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("run_examples.py"))))

SOUND = r"""
# A page

[Up](#a-page), [down](README.md#the-code-1) and [away](https://example.org/nothing).

```text file=words/list.txt
one
two
three
```

```console
$ cat \
    words/list.txt
one
...
$ echo "Error: no" >&2; exit 2
Error: no
```

## The `code`
## The `code`

```sh
test -d words
false  # exits with 1
```

```python
x = 2  # the first prime
```

```pycon
>>> x + 1
3
```

```sh skip="it never ends"
yes
```
"""


def faults(tmp_path, text):
    (page := tmp_path / "README.md").write_text(text)
    return runner.faults(page, tmp_path)


def test_a_sound_page_has_no_fault(tmp_path):
    assert faults(tmp_path, SOUND) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("```console\n$ echo proved\nrefuted\n```", "prints:\nproved"),
        ("```console\n$ echo proved\n```", "prints:\nproved"),
        ("```console\n$ no-such-program\n...\n```", "exits with 127"),
        ("```console\n$ python -c 1/0\n...\n```", "ZeroDivisionError"),
        ("```console\nproved\n```", "starts with `$ `"),
        ("```sh\nfalse\ntrue\n```", "exits with 1"),
        ("```sh\ntrue  # exits with 1\n```", "exits with 0"),
        ("```python\n>>> 1 + 1\n3\n```", "Expected:\n    3"),
        ("```pycon\n1 + 1\n```", "needs a `>>>`"),
        ("```python\nassert 1 + 1 == 3\n```", "AssertionError"),
        ("```python\n1 + 1  # 3\n```", "is not compared"),
        ("```python\nprint(2)\n```", "does not show"),
        ("```latex file=paper.tex\n$x$\n```", "no later example"),
        ("```json\n{}\n```", "nothing runs"),
        ("```json skip\n{}\n```", "nothing runs"),
        ("```\ntrue\n```", "nothing runs"),
        ("    true", "nothing runs"),
        ("| Command |\n|---|\n| `symbounds no-such-command` |", "exits with 2"),
        ("[gone](gone.md)", "no file"),
        ("| Page |\n|---|\n| [gone](#gone) |", "no heading"),
    ],
)
def test_a_fault_is_found(tmp_path, text, fault):
    ((_, found),) = faults(tmp_path, text + "\n")
    assert fault in found


def test_a_fault_fails_the_command_at_its_line(tmp_path, capsys):
    (page := tmp_path / "page.md").write_text("Words.\n\n```sh\nfalse\n```\n")
    assert runner.main([str(page)]) == 1
    assert "page.md:3: $ false" in capsys.readouterr().out


@pytest.mark.parametrize("page", runner.PAGES, ids=lambda page: page.name)
def test_the_manual_has_no_broken_link_and_no_block_that_goes_unchecked(page):
    assert [*runner.broken_links(page), *runner.unchecked_blocks(page)] == []


def test_the_readme_lists_every_page():
    readme, *pages = runner.PAGES
    assert [page.name for page in pages if f"(docs/{page.name})" not in readme.read_text()] == []
