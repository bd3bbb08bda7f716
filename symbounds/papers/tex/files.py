"""Finds and reads a paper's files, inside the folders that it may read."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from symbounds.errors import InputError
from symbounds.notation.decoding import decode
from symbounds.papers.tex.tokens import Token, tokenize

# Files of every TeX installation that papers load with `\input`. They hold no mathematics.
_INSTALLED = {"amssym", "epsf", "glyphtounicode", "pdfcolor", "psfig", "xy", "xypic"}
# Copies of these sometimes lie beside a paper. What their commands mean is known without them.
_STANDARD = re.compile(r"ams\w+|mathtools|bm|x?color|hyperref|lineno|natbib|etoolbox|breqn")
_MOST_READINGS = 5000  # files that each read the next twice would never end


def read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot read {path}: it is not a file")
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if "\0" in text:
        raise InputError(f"cannot read {path}: it is not a text file")
    return text


@dataclass(frozen=True)
class OpenFile:
    path: Path
    style: bool  # a package or class, or a file that one reads: only its definitions count
    size: int


class Files:
    """The files that are being read, innermost last."""

    def __init__(self, main: Path, allow: Iterable[str | os.PathLike[str]]) -> None:
        self.folder = main.parent
        self.allowed = [_real(self.folder)]
        for folder in map(Path, allow):
            if not os.path.isdir(folder):
                raise InputError(f"cannot allow input from {folder}: it is not a folder")
            self.allowed.append(_real(folder))
        self.open: list[OpenFile] = []
        self.in_style = False  # whether the innermost is a style file
        self.readings = 0

    def find(self, name: str, suffix: str) -> Path | None:
        """The file that TeX would take for `name`, or else one beside a file that is open."""
        folders = dict.fromkeys([self.folder, *(file.path.parent for file in reversed(self.open))])
        for folder in folders:
            for path in (folder / (name + suffix), folder / name)[: 2 if suffix == ".tex" else 1]:
                if not os.path.isfile(path):
                    continue
                if not any(_real(path).is_relative_to(allowed) for allowed in self.allowed):
                    raise InputError(
                        f"{name} is outside the paper's folder and was not read; "
                        f"allow it with --allow-input {_real(path).parent}"
                    )
                tidy = Path(os.path.normpath(path))
                return tidy if _real(tidy) == _real(path) else path
        return None

    def package(self, name: str, suffix: str) -> Path | None:
        return None if _STANDARD.fullmatch(name) else self.find(name, suffix)

    def require(self, name: str) -> Path | None:
        path = self.find(name, ".tex")
        if path is None and name.split(".")[0] not in _INSTALLED and not self.in_style:
            raise InputError(f"cannot find the file {name!r}")
        return path

    def enter(self, path: Path, *, style: bool = False) -> list[Token]:
        """The tokens of a file. Its last one is the cue to `leave` it."""
        opened = [_real(file.path) for file in self.open]
        if _real(path) in opened:
            circle = [file.path for file in self.open[opened.index(_real(path)) :]] + [path]
            raise InputError(f"circular input: {' -> '.join(map(str, circle))}")
        self.readings += 1
        if self.readings > _MOST_READINGS:
            raise InputError(f"the paper reads files more than {_MOST_READINGS} times")
        tokens = tokenize(read_text(path), str(path))
        self.in_style |= style
        self.open.append(OpenFile(path, self.in_style, len(tokens)))
        return tokens

    def leave(self) -> None:
        self.open.pop()
        self.in_style = bool(self.open) and self.open[-1].style


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it survives a loop of links
