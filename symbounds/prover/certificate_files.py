"""Saves certificates, and replays saved ones without any search."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.certificates import FORMAT, VERSION
from symbounds.kernel.terms import Claim, Rejected, decode
from symbounds.notation import claim_to_text, parse_term
from symbounds.prover import settling
from symbounds.prover.deciding import DEFAULT_TIMEOUT, in_worker
from symbounds.prover.outcome import Outcome

MAX_FILE_BYTES = 20 * 2**20


def verify(
    certificate: str | os.PathLike[str] | dict[str, Any], *, timeout: float = DEFAULT_TIMEOUT
) -> Outcome:
    """Replay a certificate, or the file that holds one, and return an Outcome.

    A certificate carries its own claim: look at the outcome's `reading` to see what it settles.
    One that is not valid, or is of a newer version, raises InputError.
    """
    data = _load(certificate) if isinstance(certificate, str | os.PathLike) else certificate
    try:
        return in_worker(settling.replay_only, _claim_of(data), data, timeout)
    except RecursionError:
        raise InputError("the certificate is nested too deeply") from None


def save(certificate: dict[str, Any], path: Path) -> None:
    write_whole(json.dumps(certificate, indent=1) + "\n", path)


def write_whole(text: str, path: Path) -> None:
    """Write ASCII text, so that a regular file is never seen half written."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_text(text)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_text(text)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _load(path: str | os.PathLike[str]) -> Any:
    name = os.fspath(path)
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON, or is cut short: {error}") from None


def _claim_of(data: Any) -> Claim:
    """The claim that a certificate says it settles, so that even a time-out can name it."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("this is not a certificate; `symbounds prove --certificate` writes one")
    if data.get("version") != VERSION:
        raise InputError(
            f"the certificate has version {data.get('version')!r} and this release reads version "
            f"{VERSION}; upgrade symbounds, or prove the claim again"
        )
    try:
        claim = Claim(tuple(map(decode, data["claim"])), tuple(map(decode, data["given"])))
        claim_to_text(claim)
    except (Rejected, LookupError, TypeError) as error:
        raise InputError(f"the certificate's claim is malformed: {error}") from None
    for name in claim.variables:
        if not _is_spelt(name):  # Such as π, which would be shown as if it were pi.
            raise InputError(f"the certificate has a variable {name!a} that text cannot spell")
    return claim


def _is_spelt(name: str) -> bool:
    try:
        return parse_term(name).name == name
    except InputError:
        return False
