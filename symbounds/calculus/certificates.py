"""The certificates that a source keeps beside it, keyed by claim. They are offers, not verdicts."""

from __future__ import annotations

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.prover import Outcome


def _claim_fields(claim: Claim) -> dict[str, list[str]]:
    return {"claim": [r.code for r in claim.relations], "given": [g.code for g in claim.givens]}


def _key(claim: Claim) -> str:
    return sha256(json.dumps(_claim_fields(claim)).encode()).hexdigest()[:16]


class Store:
    """A missing or damaged file offers nothing, which only costs a search."""

    def __init__(self, path: Path | None) -> None:
        try:
            data = json.loads(path.read_text(encoding="utf-8")) if path else {}
        except (OSError, ValueError):
            data = {}
        self._certificates: dict[str, Any] = data if isinstance(data, dict) else {}

    def offer(self, claim: Claim) -> dict[str, Any] | None:
        found = self._certificates.get(_key(claim))
        return {**found, **_claim_fields(claim)} if isinstance(found, dict) else None


def write(path: Path, outcomes: Iterable[Outcome]) -> int:
    """Write one certificate a line, without the claim that its key stands for. Returns how many."""
    lines = []
    for outcome in outcomes:
        if outcome.certificate is not None:
            implied = _claim_fields(outcome.claim)
            kept = {key: value for key, value in outcome.certificate.items() if key not in implied}
            body = json.dumps(kept, separators=(",", ":"), sort_keys=True)
            lines.append(f'"{_key(outcome.claim)}":{body}')
    try:
        path.write_text("{\n" + ",\n".join(sorted(lines)) + "\n}\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return len(lines)
