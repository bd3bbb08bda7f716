"""Puts a report in its folder, so that `index.html` opens a whole report at every moment.

A file is a report's own if the manifest lists it and it carries the mark. No other file is ever
replaced or removed, and no link inside the folder is followed.
"""

from __future__ import annotations

import fcntl
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from symbounds.errors import InputError

Move = tuple[Path, str]  # a file of the draft, and the name that it gets in the folder
INDEX, PAGES, MANIFEST = "index.html", "pages", "symbounds-report.json"
MARK = "Written by symbounds report"  # near the start of every file
_FORMAT, _VERSION = "symbounds-report", 1
_NAME = re.compile(rf"index\.html|{PAGES}/[a-z0-9][a-z0-9.-]{{0,200}}")
_DRAFT = re.compile(r"\.symbounds-draft-[0-9a-f]{16}")
_FORWARD = f"""<!DOCTYPE html>
<!-- {MARK} -->
<meta http-equiv="refresh" content="0; url={{0}}"><title>Report</title><a href="{{0}}">Report</a>
"""


def require_usable(folder: Path) -> None:
    """Refuse a folder before the checks run, and not after."""
    with _explained(folder):
        path = folder.absolute()
        nearest = next(place for place in (path, *path.parents) if _exists(place))
        if not nearest.is_dir():
            blocking = "it" if nearest == path else nearest
            raise InputError(f"cannot write a report to {folder}: {blocking} is not a folder")
        for place in (nearest, path / PAGES):
            if place.is_dir() and not os.access(place, os.W_OK | os.X_OK):
                raise InputError(f"cannot write a report to {folder}: no permission for {place}")
        if nearest == path:
            _require_free(folder, [INDEX], _earlier(folder))


def publish(folder: Path, files: Mapping[str, str]) -> None:
    """Write the files, in the place of those of any earlier report."""
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            _require_free(folder, files, earlier := _earlier(folder))
            draft = folder / f".symbounds-draft-{secrets.token_hex(8)}"
            try:
                moves = _drafted(draft, files, earlier)
            except BaseException:
                shutil.rmtree(draft, ignore_errors=True)
                raise
            try:
                _switch(folder, moves, earlier - files.keys())
            except KeyboardInterrupt:  # What is left takes a moment, and may be done twice.
                _switch(folder, moves, earlier - files.keys())
                raise


def _drafted(draft: Path, files: Mapping[str, str], earlier: set[str]) -> list[Move]:
    """Write all that takes room on the disk, so that only renaming is left to do.

    No call replaces many files at once, so while they change the index leads to a whole copy.
    """
    (draft / PAGES).mkdir(parents=True)
    for name, content in files.items():
        (draft / name).write_text(content, encoding="utf-8")
    changes = [
        (MANIFEST, _manifest(earlier | files.keys())),
        (INDEX, _FORWARD.format(f"{draft.name}/{INDEX}")),
        *((name, files[name]) for name in sorted(files, key=INDEX.__eq__)),
        (MANIFEST, _manifest(files)),
    ]
    for number, (_, content) in enumerate(changes):
        (draft / str(number)).write_text(content, encoding="utf-8")
    return [(draft / str(number), name) for number, (name, _) in enumerate(changes)]


def _switch(folder: Path, moves: list[Move], stale: set[str]) -> None:
    def move(source: Path, name: str) -> None:
        if source.exists():
            (folder / name).parent.mkdir(exist_ok=True)
            os.replace(source, folder / name)

    for source, name in moves[:-1]:
        move(source, name)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    move(*moves[-1])  # Only now may the manifest forget them.
    for name in filter(_DRAFT.fullmatch, os.listdir(folder)):  # of killed runs too
        shutil.rmtree(folder / name, ignore_errors=True)


def _manifest(names: Iterable[str]) -> str:
    data = {"format": _FORMAT, "version": _VERSION, "files": sorted(names)}
    return json.dumps(data, indent=1) + "\n"


def _earlier(folder: Path) -> set[str]:
    """The files of the report that a folder holds. It must hold one, or else nothing."""
    held = sorted(name for name in os.listdir(folder) if not _DRAFT.fullmatch(name))
    if not held:
        return set()
    if MANIFEST not in held:
        raise _refusal(folder, f"it holds {held[0]}{' and more' * bool(held[1:])}, and no report")
    if PAGES in held and ((folder / PAGES).is_symlink() or not (folder / PAGES).is_dir()):
        raise _refusal(folder, f"{PAGES} is not the folder that a report wrote")
    return {name for name in _listed(folder) if _is_marked(folder / name)}


def _listed(folder: Path) -> list[str]:
    data = None
    with suppress(ValueError, RecursionError):
        data = (
            json.loads((folder / MANIFEST).read_bytes()) if _is_plain(folder / MANIFEST) else None
        )
    match data:
        case {"format": "symbounds-report", "version": int(version)} if version > _VERSION:
            raise _refusal(folder, "a later version of symbounds wrote the report there")
        case {"format": "symbounds-report", "version": 1, "files": list(names)}:
            if all(isinstance(name, str) and _NAME.fullmatch(name) for name in names):
                return names
    raise _refusal(folder, f"its {MANIFEST} is damaged")


def _require_free(folder: Path, names: Iterable[str], earlier: set[str]) -> None:
    for name in names:
        if name not in earlier and _exists(folder / name):
            raise _refusal(folder, f"no report wrote the {name} that is there")


def _refusal(folder: Path, reason: str) -> InputError:
    advice = "Nothing was changed; name a new or empty folder"
    return InputError(f"will not write a report to {folder}: {reason}. {advice}")


def _is_marked(path: Path) -> bool:
    if not _is_plain(path):
        return False
    with path.open("rb") as stream:
        return MARK.encode() in stream.read(200)


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _exists(path: Path) -> bool:
    """Unlike `lexists`, it raises for a name that is too long or may not be looked up."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return bool(path.lstat())
    return False


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two runs into one folder take turns."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot write a report to {folder}: {reason}") from None
