"""Sources: the entries of one publication, and how installed ones are found by id or name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from itertools import chain
from pathlib import Path
from types import ModuleType

from symbounds.calculus.declarations.entries import KINDS, Entry
from symbounds.calculus.declarations.places import Mistake
from symbounds.calculus.declarations.sheets import Correction
from symbounds.displayed import Displayed
from symbounds.errors import InputError

GROUP = "symbounds.sources"
loaded: list[Source] = []  # from users' files, the latest first


class Source(Displayed):
    """A publication. `contents` are its entries in order, or the modules that declare them.

    `certificates` is the folder for its certificates, and `errata` its author's sheet.
    `experiments` names a module or package of them, which is imported only to simulate.
    """

    def __init__(
        self,
        id: str,
        citation: str,
        contents: Iterable[Entry | ModuleType],
        *,
        certificates: str | Path | None = None,
        errata: Iterable[Correction] = (),
        experiments: str | None = None,
    ) -> None:
        self.id, self.citation = id, citation
        self.certificates = None if certificates is None else Path(certificates)
        self.errata, self.experiments = tuple(errata), experiments
        self.entries: dict[str, Entry] = {}
        for item in contents:
            for entry in declared(item) if isinstance(item, ModuleType) else [item]:
                if not isinstance(entry, Entry):
                    raise InputError(f"{id} lists {entry!r}, which is no declared result")
                if self.entries.setdefault(entry.key, entry) is not entry:
                    raise Mistake(entry.place, f"{id} declares {entry.name} twice")
                if not (entry.derivation or entry.cites or entry.pending):
                    needs = "needs a derivation, `cites` or `pending`"
                    raise Mistake(entry.place, f"{entry.name} {needs}")

    def __repr__(self) -> str:
        return f"<Source {self.id}: {len(self.entries)} results>"

    def keys_for(self, name: str) -> list[str]:
        """The keys that an id or a name means: its own, or else those of all its items."""
        _require_name(name)
        if name in self.entries:
            return [name]
        prefix, colon, rest = name.strip().partition(":")
        if colon and prefix.lower() != self.id.lower():
            return []
        wanted = _as_key(rest if colon else prefix)
        exact = [k for k, e in self.entries.items() if wanted in (k.lower(), _as_key(e.name))]
        whole = {k: f"{e.kind}-{e.number}".lower() for k, e in self.entries.items()}
        return exact or [key for key in whole if whole[key] == wanted]


def declared(module: ModuleType) -> list[Entry]:
    """The entries that a module declares, leaving out those that it imports to use them."""
    found = (value for value in vars(module).values() if isinstance(value, Entry))
    return [entry for entry in dict.fromkeys(found) if entry.module == module.__name__]


def _require_name(name: object) -> None:
    if not isinstance(name, str):
        raise InputError(f'a result is named by text, such as "cor-3.5", not {name!r}')


def _as_key(name: str) -> str:
    """`Corollary 3.10(3)`, `Cor. 3.10 (3)` and `cor-3.10.3` all give the last."""
    name = re.sub(r"\s*\(\s*(\w+)\s*\)", r".\1", name.strip().lower().replace("§", "sec "))
    for kind, word in KINDS.items():
        if found := re.fullmatch(rf"(?:{word.lower()}|{kind})[\s.~-]*(.+)", name):
            return f"{kind}-{found[1]}"
    return name


@cache
def _points() -> EntryPoints:
    return entry_points(group=GROUP)  # Slow: it reads the metadata of every installed package.


def installed_ids() -> list[str]:
    return sorted({point.name for point in _points()})


def installed(id: str) -> Source:
    """The source that a package offers under `id`."""
    for point in _points().select(name=id):
        try:
            source = point.load()
        except (ImportError, AttributeError) as error:
            raise InputError(f"the source {id} cannot be loaded: {error}") from None
        if not isinstance(source, Source) or source.id != id:
            raise InputError(f"{point.value} is not a Source with the id {id}")
        return source
    raise InputError(f"there is no source {id!r}; the sources are {', '.join(installed_ids())}")


def owner(entry: Entry) -> Source | None:
    """The source that lists an entry, among those of users' files and the installed ones."""
    known = chain(loaded, map(installed, installed_ids()))
    return next((source for source in known if source.entries.get(entry.key) is entry), None)


def cite(name: str) -> Entry:
    """An installed result by its id or name, such as "classics:thm-hoeffding", for `proof.use`."""
    source, keys = find(name)
    if len(keys) != 1:
        ids = ", ".join(f"{source.id}:{key}" for key in keys)
        raise InputError(f"{name!r} means several results; choose one of {ids}")
    return source.entries[keys[0]]


def find(target: str) -> tuple[Source, list[str]]:
    """The installed source that a target is in, and the keys of the results that it means."""
    _require_name(target)
    ids = installed_ids()
    if target in ids:
        source = installed(target)
        return source, list(source.entries)
    named = [id for id in ids if id.lower() == target.strip().partition(":")[0].lower()]
    sources = [installed(id) for id in named or ids]
    found = [(source, keys) for source in sources if (keys := source.keys_for(target))]
    if len(found) > 1:
        options = " or ".join(f"{source.id}:{keys[0]}" for source, keys in found)
        raise InputError(f"{target!r} is in several sources; say {options}")
    if not found:
        raise unknown(target, sources)
    return found[0]


def unknown(target: str, sources: list[Source]) -> InputError:
    """The error for a name that means nothing, with the nearest that do."""
    wanted = _as_key(target.rpartition(":")[2])
    ids = {f"{source.id}:{key}": key.lower() for source in sources for key in source.entries}
    number = wanted.partition("-")[2] or wanted
    near = [id for id, key in ids.items() if f"{key}.".partition("-")[2].startswith(f"{number}.")]
    near = near or [
        id
        for key in get_close_matches(wanted, ids.values(), 3, 0.7)
        for id in ids
        if ids[id] == key
    ]
    near = near or get_close_matches(target, [source.id for source in sources])
    listed = ", ".join(source.id for source in sources)
    advice = f"did you mean {', '.join(near[:4])}?" if near else f"the sources are {listed}"
    return InputError(f"there is no result or source {target!r}; {advice}")
