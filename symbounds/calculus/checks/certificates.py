"""The certificates that a source keeps beside it, keyed by claim. They are offers, not verdicts.

Each module of derivations has one file in the source's folder of certificates.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.certificates import FORMAT, VERSION
from symbounds.kernel.terms import Claim
from symbounds.prover import Outcome
from symbounds.prover.certificate_files import write_whole

# Stands for a claim that the search gave up on and that no step needs, so none searches again.
GIVEN_UP = "unknown"


def _implied(claim: Claim) -> dict[str, Any]:
    return {"claim": [r.code for r in claim.relations], "given": [g.code for g in claim.givens]}


def key(claim: Claim) -> str:
    return sha256(json.dumps(_implied(claim)).encode()).hexdigest()[:16]


def file_of(folder: Path, module: str) -> Path:
    """`chapter3.covers.json` for the module `chapter3/covers.py` beside the folder."""
    file = Path(getattr(sys.modules.get(module), "__file__", None) or module).resolve()
    root = folder.resolve().parent
    if file.suffix == ".py" and file.is_relative_to(root):
        module = ".".join(file.relative_to(root).with_suffix("").parts)
    return folder / f"{module}.json"


def read(path: Path) -> dict[str, Any]:
    """A missing or damaged file offers nothing, which only costs a search."""
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


class Store:
    def __init__(self, *folders: Path) -> None:
        self._folders = folders

    @cached_property
    def _stored(self) -> dict[str, Any]:
        files = [file for folder in self._folders for file in sorted(folder.glob("*.json"))]
        pairs = [pair for file in files for pair in read(file).items()]
        return dict(sorted(pairs, key=lambda pair: pair[1] != GIVEN_UP))  # A certificate wins.

    def offer(self, claim: Claim) -> dict[str, Any] | None:
        found = self._stored.get(key(claim))
        if not isinstance(found, dict):
            return None
        if isinstance(version := found.get("version"), int) and version > VERSION:
            raise InputError(
                f"the certificates in {self._folders[0]} have version {version} and this release "
                f"reads version {VERSION}; upgrade symbounds, or search anew with --fresh"
            )
        return {**found, "format": FORMAT, **_implied(claim)}

    def gave_up(self, claim: Claim) -> bool:
        return bool(self._stored.get(key(claim)) == GIVEN_UP)


def contents(outcomes: Iterable[Outcome]) -> str:
    """One certificate a line, without the claim that its key stands for."""
    lines = []
    for outcome in outcomes:
        left_out = ("format", *_implied(outcome.claim))
        kept = {k: v for k, v in (outcome.certificate or {}).items() if k not in left_out}
        body = json.dumps(kept or GIVEN_UP, separators=(",", ":"), sort_keys=True)
        lines.append(f'"{key(outcome.claim)}":{body}')
    return "{\n" + ",\n".join(sorted(lines)) + "\n}\n"


def write(path: Path, outcomes: list[Outcome]) -> None:
    """Replace the file, or remove it if nothing belongs in it."""
    try:
        if outcomes:
            path.parent.mkdir(exist_ok=True)
            write_whole(contents(outcomes), path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def remove_if_store(path: Path) -> None:
    """Remove the file of a module that is gone. Any other JSON in the folder is left alone."""
    if (stored := read(path)) and all(re.fullmatch("[0-9a-f]{16}", name) for name in stored):
        write(path, [])
