"""Runs the Python file or folder that a user names, and collects the sources that it declares."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from symbounds.calculus.declarations import sources
from symbounds.calculus.declarations.entries import DECLARERS, Entry
from symbounds.calculus.declarations.imports import Imports, file_of
from symbounds.calculus.declarations.places import Mistake, blamed
from symbounds.calculus.declarations.sources import Source
from symbounds.errors import InputError

# What tells a derivation from the other scripts of a folder, which are never run.
_DERIVATION = re.compile(
    r"^(?:from|import) symbounds(?:\.| import .*)calculus"
    r"|^(?:@|\w+ = )(?:theorem|lemma|corollary|claim|section)\(",
    re.MULTILINE,
)
_SKIPPED = re.compile(r"\..*|test_.*\.py|conftest\.py|__main__\.py|build|site-packages")
_imports = Imports()


def read(path: Path) -> list[tuple[Source, list[str]]]:
    """The sources that a file or a folder declares, each with the keys of its results there."""
    target, modules = _run(path, _DERIVATION)
    for module in modules:
        _refuse_lost_results(module)
    inside = {m.__name__ for m in modules if file_of(m).is_relative_to(target)}
    found = [
        (source, [key for key, entry in source.entries.items() if entry.module in inside])
        for source in _collect(modules, target)
    ]
    # A file that only gathers the results of others means them all.
    gathered = [
        (source, list(source.entries))
        for source, _ in found
        if any(v is source for m in modules if m.__name__ in inside for v in vars(m).values())
    ]
    found = list({**{source: keys for source, keys in found if keys}, **dict(gathered)}.items())
    if not any(keys for _, keys in found):
        raise InputError(f"{path} declares no result; `symbounds new` writes an example")
    return found


def modules_in(path: Path, pattern: re.Pattern[str]) -> list[ModuleType]:
    """The module of a file, or those of a folder's files in which the pattern is found."""
    target, modules = _run(path, pattern)
    _collect(modules, target)
    return [module for module in modules if file_of(module).is_relative_to(target)]


def _run(path: Path, pattern: re.Pattern[str]) -> tuple[Path, list[ModuleType]]:
    if not os.path.exists(path):
        raise InputError(f"there is no file or folder {str(path)!r}")
    target = path.resolve()
    if target.name == "__init__.py":
        target = target.parent
    files = list(_matching(target, pattern)) if target.is_dir() else [target]
    root = target if target.is_dir() else target.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    _imports.run(files, root)
    return target, _imports.modules()


def _matching(folder: Path, pattern: re.Pattern[str]) -> Iterator[Path]:
    with blamed(str(folder)):
        children = sorted(folder.iterdir())
    for path in children:
        if _SKIPPED.fullmatch(path.name) or path.is_symlink():
            continue
        if path.is_dir():
            if not (path / "pyvenv.cfg").exists():
                yield from _matching(path, pattern)
        elif path.suffix == ".py":
            with blamed(str(path)):
                text = path.read_text(encoding="utf-8", errors="replace")
            if pattern.search(text):
                yield path


def _collect(modules: list[ModuleType], target: Path) -> list[Source]:
    """The sources that the modules declare, and one for the results of each other module."""
    names, found = {module.__name__ for module in modules}, {}
    for module in modules:
        for source in (value for value in vars(module).values() if isinstance(value, Source)):
            if any(entry.module in names for entry in source.entries.values()):
                found[source] = file_of(module)
    loose = {}
    for module in modules:
        entries = [entry for entry in sources.declared(module) if not _is_a_heading(entry, module)]
        unlisted = [e for e in entries if not any(s.entries.get(e.key) is e for s in found)]
        for source, file in found.items():
            home = file.parent if file.name == "__init__.py" else file
            if unlisted and file_of(module).is_relative_to(home):
                raise Mistake(unlisted[0].place, f"{unlisted[0].name} is not listed in {source.id}")
        if unlisted:
            loose[file_of(module)] = unlisted
    together = [e for file in loose if file.is_relative_to(target) for e in loose[file]]
    if target.is_dir() and len({entry.key for entry in together}) == len(together) > 0:
        loose = {f: loose[f] for f in loose if not f.is_relative_to(target)} | {target: together}
    for home, entries in loose.items():
        same = (s for s in sources.loaded if list(s.entries.values()) == entries)
        known = next((s for s in same if s.certificates == _certificates(home)), None)
        found[known or Source(home.stem, home.name, entries)] = home
    for source, home in found.items():
        shares = list(found.values()).count(home) > 1
        source.certificates = source.certificates or _certificates(home, source.id * shares)
    sources.loaded[:0] = found
    sources.loaded[:] = dict.fromkeys(sources.loaded)
    return list(found)


def _is_a_heading(entry: Entry, module: ModuleType) -> bool:
    """Whether an entry only serves to decorate the derivation of another."""
    others = (other for other in sources.declared(module) if other.derivation)
    return entry.derivation is None and any(other.place == entry.place for other in others)


def _certificates(home: Path, id: str = "") -> Path:
    home = home.parent if home.name == "__init__.py" else home
    name = ".".join([*re.findall(r"\w+", id), "certificates"])
    return home / name if home.is_dir() else home.with_name(f"{home.stem}.{name}")


def _refuse_lost_results(module: ModuleType) -> None:
    """A result with no name, or whose name is taken again, would go unchecked without a word."""
    file = file_of(module)
    makers = {name for name, value in vars(module).items() if _makes_entries(value)}

    def declares(node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and ast.unparse(node.func) in makers

    lines: dict[str, int] = {}
    for node in ast.parse(file.read_bytes()).body if makers else []:
        place = f"{file}:{node.lineno}"
        if isinstance(node, ast.Expr) and declares(node.value):
            raise Mistake(place, "a result must be given a name, or decorate a function")
        if isinstance(node, ast.FunctionDef) and any(map(declares, node.decorator_list)):
            name = node.name
        elif isinstance(node, ast.Assign) and declares(node.value):
            name = ast.unparse(node.targets[0])
        else:
            continue
        if lines.setdefault(name, node.lineno) != node.lineno:
            raise Mistake(place, f"{name} already names the result of line {lines[name]}")


def _makes_entries(value: object) -> bool:
    return any(value is declarer for declarer in DECLARERS)
