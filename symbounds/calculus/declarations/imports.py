"""Imports a user's files, so that they can import each other and an edit is never missed."""

from __future__ import annotations

import importlib.util
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from symbounds.calculus.declarations.places import blamed
from symbounds.calculus.declarations.sources import declared
from symbounds.errors import InputError

_ALIAS = "_symbounds_file_"


def file_of(module: ModuleType) -> Path:
    return Path(str(module.__file__)).resolve()


class Imports:
    """The user's modules that were run last. They are run again once one of them changes."""

    def __init__(self) -> None:
        self._root = Path()
        self._added: list[str] = []  # to sys.path
        self._ran: dict[str, bytes | None] = {}  # the contents of each module's file at the time
        self._running = False

    def modules(self) -> list[ModuleType]:
        found = (sys.modules[name] for name in self._ran if self._ran[name] is not None)
        return sorted(found, key=file_of)

    def run(self, files: list[Path], root: Path) -> None:
        """Run files below `root`, from which they import each other."""
        if self._running:
            raise InputError('a derivation may load one only under `if __name__ == "__main__":`')
        if root != self._root or any(_contents(name) != was for name, was in self._ran.items()):
            self._start_over(root)
        # The user's own import of a derivation may be out of date.
        for name in self._own() - self._ran.keys():
            if declared(sys.modules[name]):
                del sys.modules[name]
        with self._recorded():
            for file in files:
                with blamed(str(file), folder=root):
                    self._import(file)

    def _start_over(self, root: Path) -> None:
        for name in self._ran:
            sys.modules.pop(name, None)
        sys.path[:] = [entry for entry in sys.path if entry not in self._added]
        self._root, self._ran = root, {}
        self._added = [] if str(root) in sys.path else [str(root)]
        sys.path += self._added  # Last, so that no file of the user's runs in place of a library.

    @contextmanager
    def _recorded(self) -> Iterator[None]:
        importlib.invalidate_caches()
        before, setting = set(sys.modules), sys.dont_write_bytecode
        # Cached bytecode would miss an edit within the same second.
        self._running = sys.dont_write_bytecode = True
        try:
            with redirect_stdout(sys.stderr):
                yield
        finally:
            self._running, sys.dont_write_bytecode = False, setting
            self._ran |= {name: _contents(name) for name in self._own() - before}

    def _import(self, file: Path) -> None:
        parts = list(file.relative_to(self._root).with_suffix("").parts)
        if parts[-1] == "__init__":
            parts.pop()
        if any("." in part for part in parts) or not self._is_own(parts[0]):
            # Its name is a library's, or cannot be imported, so it gets another.
            top = self._root / parts[0] / "__init__.py"
            first, rest = (top, parts[1:]) if top.is_file() else (file, [])
            alias = _ALIAS + re.sub(r"\W", "_", "_".join(parts[: len(parts) - len(rest)]))
            parts = [alias, *rest]
            if alias not in sys.modules:
                _run_as(alias, first)
        importlib.import_module(".".join(parts))

    def _own(self) -> set[str]:
        tops = {name for name in list(sys.modules) if "." not in name and self._is_own(name)}
        return {name for name in list(sys.modules) if name.partition(".")[0] in tops}

    def _is_own(self, name: str) -> bool:
        """Whether importing a top-level name gives the user's file or folder."""
        if name in ("symbounds", "__main__") or self._root.name == "site-packages":
            return name.startswith(_ALIAS)
        spec: ModuleSpec | None = getattr(sys.modules.get(name), "__spec__", None)
        if name not in sys.modules:
            spec = importlib.util.find_spec(name)
        places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
        found = [Path(place) for place in places if Path(place).stem == name]
        return name.startswith(_ALIAS) or any(f.parent.resolve() == self._root for f in found)


def _run_as(name: str, file: Path) -> None:
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise


def _contents(name: str) -> bytes | None:
    file = getattr(sys.modules.get(name), "__file__", None)
    return Path(file).read_bytes() if file and Path(file).is_file() else None
