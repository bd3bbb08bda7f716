"""Names for the report's files and for the user's, which give away nothing of the machine."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import PurePath

_LONGEST = 80
_ABSOLUTE = re.compile(r"(?<![^\s'\"(])/(?:[^/:\s'\"]+(?: [^/:\s'\"]+)?/)+(?=[^/\s])")


class FileNames:
    """Gives each thing a name that is safe in a URL and on any file system, and is no other's."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._taken = set(reserved)

    def add(self, id: str, suffix: str = ".html") -> str:
        stem = "-".join(re.findall(r"[a-z0-9]+(?:\.[a-z0-9]+)*", id.lower()))[:_LONGEST] or "page"
        options = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
        name = next(name for name in options if name not in self._taken)
        self._taken.add(name)
        return name


def short_paths(files: Iterable[str]) -> dict[str, str]:
    """Each file by its name, with only as many folders as tell it from the others."""
    parts = {file: PurePath(os.path.abspath(file)).parts[1:] for file in files}

    def shortest(own: tuple[str, ...]) -> tuple[str, ...]:
        others = set(parts.values()) - {own}
        ends = (own[-n:] for n in range(1, len(own)))
        return next((end for end in ends if all(o[-len(end) :] != end for o in others)), own)

    return {file: "/".join(shortest(own)) for file, own in parts.items()}


def without_folders(message: str) -> str:
    """A message with the folders cut from the absolute paths in it."""
    return _ABSOLUTE.sub("…/", message)
