"""Decides claims. The search proposes a certificate; only the kernel's replay gives a verdict."""

from symbounds.prover.batch import prove_batch
from symbounds.prover.certificate_files import verify
from symbounds.prover.deciding import decide, decide_all, prove
from symbounds.prover.outcome import Outcome

__all__ = ["Outcome", "decide", "decide_all", "prove", "prove_batch", "verify"]
