"""The report's folder: what may be written over, and what an interrupted run leaves."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from symbounds import InputError
from symbounds.display.report.folder import INDEX, MANIFEST, MARK, publish, require_usable

OLD = dict.fromkeys((INDEX, "pages/both.html", "pages/old.html"), f"{MARK} old")
NEW = dict.fromkeys((INDEX, "pages/both.html", "pages/new.html"), f"{MARK} new")


def held(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {str(path.relative_to(folder)): path.read_text() for path in found}


def opened(folder):
    """The report that a reader reaches from the index, which must be whole."""
    if forward := re.search(r"url=([^/]+)/", (folder / INDEX).read_text()):
        folder /= forward[1]
    whole = [files for files in (OLD, NEW) if files.items() <= held(folder).items()]
    assert len(whole) == 1
    return whole[0]


def assert_refused(folder, reason):
    before = held(folder)
    with pytest.raises(InputError, match=reason):
        require_usable(folder)
    with pytest.raises(InputError, match=reason):
        publish(folder, NEW)
    assert held(folder) == before


@pytest.fixture
def earlier(tmp_path):
    publish(tmp_path / "site", OLD)
    return tmp_path / "site"


@pytest.mark.parametrize("name", [".", "new", "new/and deep/ε"])
def test_a_new_or_empty_folder_is_written(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    require_usable(Path(name))
    assert not os.listdir()
    publish(Path(name), NEW)
    assert held(tmp_path / name) == NEW


def test_an_earlier_report_is_replaced_and_what_was_added_stays(earlier):
    own = {"CNAME": "mine", "pages/copy.html": OLD[INDEX], "pages/old/notes.txt": "mine"}
    own["pages/old.html"] = "a page that the user rewrote"
    for name, text in own.items():
        (earlier / name).parent.mkdir(exist_ok=True)
        (earlier / name).write_text(text)
    publish(earlier, NEW)
    assert held(earlier) == NEW | own


def test_pages_that_the_new_report_lacks_are_removed(earlier):
    publish(earlier, NEW)
    assert held(earlier) == NEW
    assert sorted(os.listdir(earlier)) == [INDEX, "pages", MANIFEST]


@pytest.mark.parametrize("name", ["paper.tex", INDEX, ".hidden"])
def test_a_folder_with_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert_refused(tmp_path, f"it holds {name}, and no report")


def test_a_users_file_in_the_place_of_a_page_is_refused(earlier):
    (earlier / "pages/new.html").write_text("mine")
    with pytest.raises(InputError, match=r"no report wrote the pages/new\.html"):
        publish(earlier, NEW)
    assert held(earlier) == OLD | {"pages/new.html": "mine"}


@pytest.mark.parametrize("name", [INDEX, "pages", MANIFEST])
def test_no_link_in_the_folder_is_followed(earlier, name):
    (earlier / name).rename(outside := earlier.parent / "outside")
    (earlier / name).symlink_to(outside)
    before = held(earlier.parent)
    assert_refused(earlier, name)
    assert held(earlier.parent) == before


def test_the_folder_itself_may_be_a_link(earlier):
    (link := earlier.parent / "link").symlink_to(earlier)
    publish(link, NEW)
    assert link.is_symlink() and held(earlier) == NEW


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"files": ["../mine.html"]}, "damaged"),
        ({"files": 1}, "damaged"),
        ({"version": 2}, "later"),
    ],
)
def test_a_manifest_cannot_name_what_is_not_a_page(earlier, change, reason):
    (mine := earlier.parent / "mine.html").write_text(MARK)
    data = json.loads((earlier / MANIFEST).read_text())
    (earlier / MANIFEST).write_text(json.dumps(data | change))
    assert_refused(earlier, reason)
    assert mine.exists()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("file", "it is not a folder"),
        ("file/site", "file is not a folder"),
        ("dangling", "it is not a folder"),
        ("x" * 300, "too long"),
        ("a\0b", "null"),
    ],
)
def test_what_cannot_be_a_folder_is_refused(tmp_path, name, reason):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "dangling").symlink_to("nowhere")
    with pytest.raises(InputError, match=reason):
        require_usable(tmp_path / name)
    assert held(tmp_path) == {"file": "mine"}


def test_an_unwritable_folder_is_refused(earlier, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode keeps root out.
    with pytest.raises(InputError, match="no permission"):
        require_usable(earlier)


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failure_while_writing_leaves_the_earlier_report(earlier, monkeypatch, error):
    write = Path.write_text
    for allowed in range(len(NEW) * 2 + 3):
        left = iter(range(allowed))

        def failing(*args, left=left, **options):
            if next(left, None) is None:
                raise error
            return write(*args, **options)

        monkeypatch.setattr(Path, "write_text", failing)
        with pytest.raises((KeyboardInterrupt, InputError)):
            publish(earlier, NEW)
        assert held(earlier) == OLD


def test_ctrl_c_while_renaming_lets_the_renaming_finish(tmp_path, monkeypatch):
    replace = os.replace
    for moment in range(len(NEW) + 3):
        publish(tmp_path, OLD)

        def interrupted(*args, moment=moment, calls=count()):  # noqa: B008
            replace(*args)
            if next(calls) == moment:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", interrupted)
            publish(tmp_path, NEW)
        assert held(tmp_path) == NEW


KILLED = f"""
import itertools, os, pathlib, signal, sys
from symbounds.display.report.folder import publish

def die(event, _, calls=itertools.count()):
    if event in ("os.rename", "os.remove", "os.mkdir") and next(calls) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die)
publish(pathlib.Path(sys.argv[1]), {NEW!r})
"""


def test_a_kill_at_any_moment_leaves_a_whole_report_that_the_next_run_replaces(earlier):
    seen = []
    for moment in count():
        run = subprocess.run([sys.executable, "-c", KILLED, earlier, str(moment)], check=False)
        if not run.returncode:
            break
        assert run.returncode == -signal.SIGKILL
        seen.append(opened(earlier))
        publish(earlier, OLD)
        assert held(earlier) == OLD
    assert seen[0] is OLD and seen[-1] is NEW


def test_runs_into_one_folder_take_turns(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: publish(tmp_path, files), [OLD, NEW] * 6))
    assert held(tmp_path) in (OLD, NEW)
