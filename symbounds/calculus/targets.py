"""What a command's target means: an id, a name, a source, or a user's file or folder.

In a file or a folder, `my_paper.py:thm-1` or `my_paper.py:Theorem 1` names one result.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from symbounds.calculus.declarations import files, sources
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import DEFAULT_EDITION, Edition, Result
from symbounds.errors import InputError

Target = str | Path | Source | Edition | Result


def find_sources(target: str | Path | Source) -> list[Source]:
    """The sources that a target means as a whole. Only a folder or a file may hold several."""
    if isinstance(target, Source):
        return [target]
    if not isinstance(target, str | Path):
        raise InputError(f"a source is an id, a path or a Source, not {type(target).__name__}")
    path, name = split_path(target)
    if name:
        raise InputError(f"name the whole source, {path}, and not one result of it")
    if path:
        return [source for source, _ in files.read(path)]
    id, colon, _ = str(target).partition(":")
    if colon and id in sources.installed_ids():
        raise InputError(f"name the whole source, {id}, and not one result of it")
    return [sources.installed(str(target))]


def find_source(target: str | Path | Source) -> Source:
    found = find_sources(target)
    if len(found) > 1:
        ids = ", ".join(source.id for source in found)
        raise InputError(f"{target} holds several sources ({ids}); name the file of one")
    return found[0]


def find_results(targets: Sequence[Target], edition: str | None = None) -> list[Result]:
    if not isinstance(edition, str | None):
        raise InputError(f"an edition is named by text, such as 'printed', not {edition!r}")
    fixed = {
        t.name if isinstance(t, Edition) else t.edition.name
        for t in targets
        if isinstance(t, Edition | Result)
    }
    names = fixed | ({edition} if edition is not None else set())
    if len(names) > 1:
        raise InputError(f"one check is of one edition, not of {' and '.join(sorted(names))}")
    name = names.pop() if names else DEFAULT_EDITION
    editions: dict[Source, Edition] = {}
    results: list[Result] = []
    for target in targets:
        if isinstance(target, Result | Edition):
            results += [target] if isinstance(target, Result) else target.values()
            continue
        for source, keys in _find(target):
            if source not in editions:
                editions[source] = Edition(source, name)
            results += [editions[source][key] for key in keys]
    return list(dict.fromkeys(results))


def find_result(target: Target, edition: str | None = None) -> Result:
    results = find_results((target,), edition)
    if len(results) != 1:
        path, _ = split_path(target)
        ids = ", ".join(f"{path}:{r.entry.key}" if path else r.id for r in results)
        raise InputError(f"{str(target)!r} means several results; choose one of {ids}")
    return results[0]


def _find(target: object) -> list[tuple[Source, list[str]]]:
    if isinstance(target, Source):
        return [(target, list(target.entries))]
    if not isinstance(target, str | Path):
        raise InputError(f"a target is an id, a name, a path, a source or a result, not {target!r}")
    path, name = split_path(target)
    if path is None:
        return [_installed(str(target))]
    found = files.read(path)
    if not name:
        return found
    named = [(source, keys) for source, _ in found if (keys := source.keys_for(name))]
    if not named:
        keys = [key for _, keys in found for key in keys]
        raise InputError(f"{path} has no result {name!r}; it has {', '.join(keys)}")
    return named


def _installed(target: str) -> tuple[Source, list[str]]:
    try:
        return sources.find(target)
    except InputError as error:
        id, colon, name = target.partition(":")
        if os.path.isfile(f"{id}.py"):
            raise InputError(f"to run the file {id}.py, name it: {id}.py{colon}{name}") from None
        if target.lower().endswith(".tex"):
            raise InputError(f"{target} is a paper, which only `check` and `report` take") from None
        if os.path.isfile(target):
            raise InputError(f"{target} is not a .py file of derivations or a .tex paper") from None
        raise error


def split_path(target: object) -> tuple[Path | None, str]:
    """The path that a target names, if it does, and the name of a result there."""
    if not isinstance(target, str | Path):
        return None, ""
    text = str(target)
    # An installed source comes before a folder of its name, which ./name still reaches.
    if isinstance(target, str) and text.partition(":")[0].lower() in sources.installed_ids():
        return None, ""
    cuts = [len(text), *(i for i, char in enumerate(text) if char == ":")]
    for path, name in ((text[:cut], text[cut + 1 :]) for cut in cuts):
        if os.path.isdir(path) or path.endswith(".py"):
            return Path(path), name.strip()
    is_missing_folder = os.sep in text and not os.path.exists(text)
    return Path(text) if is_missing_folder else None, ""
