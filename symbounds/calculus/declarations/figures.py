"""Figures of pseudo-code, which have findings and no proof."""

from __future__ import annotations

from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.inference.proof import Proof
from symbounds.calculus.inference.steps import assumption


@assumption("pseudo-code")
def _as_described(statement: sympy.Rel) -> sympy.Rel:
    """The algorithm does what the text says of it, once the findings on it are mended."""
    return statement


def _taken_as_described(proof: Proof) -> None:
    proof.conclude(proof.assume(_as_described(proof.statement)))


def figure(number: str, title: str, **parts: Any) -> Entry:
    """An algorithm in pseudo-code. It is unsupported in an edition that leaves a fault in it."""
    return Entry("fig", number, title, derivation=_taken_as_described, **parts)
