"""Places in an author's files, as `file:line`, and mistakes reported at them."""

from __future__ import annotations

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from symbounds.errors import InputError, SoundnessError

_LIBRARIES = {"symbounds", "sympy", "mpmath", "_frozen_importlib", *sys.stdlib_module_names}


class Mistake(InputError):
    """A mistake in a derivation. The message starts with its place."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(f"{shown(place)}: {message}")


def shown(place: str) -> str:
    """A place, relative to the current folder if it lies below that."""
    path = Path(place)
    if path.parent.name.startswith("ipykernel_"):  # A cell's made-up file differs with each run.
        return f"line {place.rpartition(':')[2]} of its cell"
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else place


def caller() -> str:
    """The place at which an author's code called into symbounds."""
    frame = inspect.currentframe()
    while frame and _is_library(frame):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put an InputError at a place, unless it has one."""
    try:
        yield
    except Mistake:
        raise
    except InputError as error:
        raise Mistake(place, str(error)) from None


@contextmanager
def blamed(place: str, doing: str = "", folder: Path | None = None) -> Iterator[None]:
    """Turn whatever an author's code raises into a Mistake.

    It is put at the last line that ran in `folder`, by default that of `place`, or else at `place`.
    """
    try:
        yield
    except (Mistake, SoundnessError):
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
            raise Mistake(f"{error.filename}:{error.lineno}", f"SyntaxError: {error.msg}") from None
        folder = folder or Path(place).parent
        for frame, line in traceback.walk_tb(error.__traceback__):
            file = Path(frame.f_code.co_filename)
            inside = file.is_relative_to(folder) and not _is_library(frame)
            if inside and "site-packages" not in file.relative_to(folder).parts:
                place = f"{file}:{line}"
        raise Mistake(place, f"{doing}: " * bool(doing) + _described(error)) from error


def _is_library(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return module.partition(".")[0] in _LIBRARIES and not module.startswith("symbounds.derivations")


def _described(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SystemExit):
        return 'the file exits; put its script under `if __name__ == "__main__":`'
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if type(error) is NameError and error.name:
        name = error.name
        return f"{name} is not declared; import it, or declare it by `{name} = symbols({name!r})`"
    if "cannot determine truth value of Relational" in message:
        return "a relation is used as True or False; write `0 < x < 1` as two relations"
    if isinstance(error, TypeError) and "for ^:" in message:
        return f"{message}; a power is written **"
    return message
