"""The sharp value of a constant in a claim. Numbers propose it, and the kernel brackets it."""

from symbounds.prover.constants.outcome import BestOutcome
from symbounds.prover.constants.searching import best

__all__ = ["BestOutcome", "best"]
