"""Finds the experiments that targets mean, and the statements that those test."""

from __future__ import annotations

import pkgutil
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType

from symbounds.calculus.declarations import files, sources
from symbounds.calculus.declarations.entries import EDITIONS, Entry
from symbounds.calculus.declarations.places import blamed
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import DEFAULT_EDITION, Edition, Result
from symbounds.calculus.targets import Target, find_results, split_path
from symbounds.errors import InputError
from symbounds.montecarlo.bounds import Statement
from symbounds.montecarlo.experiments import Experiment

_IMPORTS_US = re.compile(r"^(?:from|import) symbounds(?:\.| import .*)montecarlo", re.MULTILINE)


@dataclass(frozen=True)
class Found:
    id: str
    experiment: Experiment

    @property
    def entries(self) -> list[Entry]:
        with blamed(self.experiment.place):
            return list(map(_entry, self.experiment.results))


class Editions:
    """The one edition of a run, for every source."""

    def __init__(self, targets: Sequence[object], edition: str | Edition | None) -> None:
        given = (t.edition if isinstance(t, Result) else t for t in (*targets, edition))
        self._given = list({id(e): e for e in given if isinstance(e, Edition)}.values())
        names = {e.name for e in self._given}
        names |= set() if edition is None or isinstance(edition, Edition) else {str(edition)}
        if len(names) > 1 or len({e.source for e in self._given}) < len(self._given):
            raise InputError("one simulation is of one edition of each source, all of one name")
        self.name = names.pop() if names else DEFAULT_EDITION
        if self.name not in EDITIONS and not self._given:
            raise InputError(f"there is no edition {self.name!r}; there are {', '.join(EDITIONS)}")
        self.patched_as = self.name if self.name in EDITIONS else DEFAULT_EDITION
        self.sources = [e.source for e in self._given]
        self._statements: dict[Entry, Statement] = {}

    def statement(self, result: Entry | str) -> Statement:
        if (entry := _entry(result)) not in self._statements:
            self._statements[entry] = self._statement(entry)
        return self._statements[entry]

    def _statement(self, entry: Entry) -> Statement:
        edition = next((e for e in self._given if e.source.entries.get(entry.key) is entry), None)
        if edition is None:
            if (source := sources.owner(entry)) is None:
                return Statement(entry.key, entry, entry.in_edition(self.patched_as))
            edition = self._given[0] if self._given else Edition(source, self.name)
            self._given = self._given or [edition]
        result = edition.result_of(entry)
        return Statement(result.id, entry, result.entry)


def find_experiments(targets: Sequence[Target | Experiment], editions: Editions) -> list[Found]:
    """With no target: those of the sources of the given editions, or else of all installed ones."""
    if not targets:
        targets = editions.sources or _installed()
    found: dict[Experiment, Found] = {}
    for target in targets:
        meant = _meant_by(target)
        if not meant and isinstance(target, str | Path):
            raise InputError(f"{target} has no experiment; `symbounds simulate --list` shows all")
        found |= {each.experiment: each for each in meant if each.experiment not in found}
    if not found:
        raise InputError("no experiment tests these results")
    return list(found.values())


def _meant_by(target: Target | Experiment) -> list[Found]:
    if isinstance(target, Experiment):
        return [Found(target.name, target)]
    if isinstance(target, Source | Edition):
        return _of_source(target if isinstance(target, Source) else target.source)
    path, name = split_path(target)
    if path is not None:
        return _in_path(path, name)
    if target in sources.installed_ids():
        return _of_source(sources.installed(str(target)))
    try:
        results = find_results([target])
    except InputError as error:
        return _named(target, error)
    entries = {result.declared for result in results}
    homes = dict.fromkeys(result.edition.source for result in results)
    return [f for source in homes for f in _of_source(source) if entries.intersection(f.entries)]


def _named(target: object, error: InputError) -> list[Found]:
    if not isinstance(target, str):
        raise error
    every = [found for source in _installed() for found in _of_source(source)]
    if named := [found for found in every if target in (found.id, found.experiment.name)]:
        return named
    ids = {found.experiment.name: found.id for found in every}
    if near := get_close_matches(target.rpartition(":")[2], ids, cutoff=0.7):
        options = ", ".join(ids[name] for name in near)
        raise InputError(f"there is no experiment {target!r}; did you mean {options}?")
    raise error


def _in_path(path: Path, name: str) -> list[Found]:
    modules = files.modules_in(path, _IMPORTS_US)
    found = _declared(path.resolve().stem, modules)
    held = (value for module in modules for value in vars(module).values())
    for source in (value for value in held if isinstance(value, Source)):
        if any(
            entry.module.startswith(m.__name__)
            for entry in source.entries.values()
            for m in modules
        ):
            found += _of_source(source)
    if not found:
        raise InputError(f"{path} declares no experiment; see docs/simulation.md for an example")
    if not name:
        return found
    named = [each for each in found if each.experiment.name == name or _tests(each, name)]
    if not named:
        names = ", ".join(each.experiment.name for each in found)
        raise InputError(f"{path} has no experiment on {name!r}, nor of that name; it has {names}")
    return named


def _tests(found: Found, result: str) -> bool:
    owners = ((entry, sources.owner(entry)) for entry in found.entries)
    return any(source and entry.key in source.keys_for(result) for entry, source in owners)


def _of_source(source: Source) -> list[Found]:
    """Those in the module or package that the source names, and those beside its results."""
    names = dict.fromkeys(entry.module for entry in source.entries.values())
    modules = [sys.modules[name] for name in names if name in sys.modules]
    if source.experiments:
        with blamed(source.experiments):
            modules.append(package := import_module(source.experiments))
            inside = pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}.")
            modules += [import_module(module.name) for module in inside]
    return _declared(source.id, modules)


def _declared(home: str, modules: Iterable[ModuleType]) -> list[Found]:
    found: dict[str, Found] = {}
    for module in modules:
        for value in vars(module).values():
            if isinstance(value, Experiment) and value.design.__module__ == module.__name__:
                first = found.setdefault(value.name, Found(f"{home}:{value.name}", value))
                if first.experiment is not value:
                    raise InputError(f"{home} has two experiments named {value.name}")
    return list(found.values())


def _installed() -> list[Source]:
    return list(map(sources.installed, sources.installed_ids()))


def _entry(result: Entry | str) -> Entry:
    if not isinstance(result, Entry | str):
        raise InputError(f"a result is a declared one or the id of one, not {result!r}")
    return result if isinstance(result, Entry) else sources.cite(result)
