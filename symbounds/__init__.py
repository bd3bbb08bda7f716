"""Re-derive the bounds of learning-theory papers and prove their inequalities.

Each command has a function here, which prints nothing and returns what the command shows.
Start with `prove` for an inequality, `check` for a paper, and `load` for a shipped source.
Derivations are written with `symbounds.calculus`, and experiments with `symbounds.montecarlo`.
The algorithms are in `symbounds.learning` and `symbounds.estimators`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# The public API, and the module of each name. A name is imported on first use, so that the
# command line and the workers load only the libraries that they need.
_MODULES = {
    "InputError": "errors",
    "SoundnessError": "errors",
    "Ambiguous": "notation",
    "read": "notation",
    "Outcome": "prover",
    "prove": "prover",
    "prove_batch": "prover",
    "verify": "prover",
    "best": "prover.constants",
    "order": "orders",
    "assert_checked": "testing",
    "assert_proved": "testing",
    "new": "calculus.starting",
    "certify": "calculus.commands",
    "check": "papers.commands",
    "CheckedPapers": "papers.commands",
    "Report": "calculus.checks.reports",
    "Edition": "calculus.editions",
    "Result": "calculus.editions",
    "errata": "calculus.checks.errata",
    "findings": "calculus.checks.survey",
    "evaluate": "calculus.commands",
    "load": "calculus.commands",
    "show": "calculus.commands",
    "table": "calculus.values.tables",
    "tighten": "calculus.tightening.tighten",
    "what_if": "calculus.tightening.what_if",
    "report": "display.report.command",
    "simulate": "montecarlo.commands",
}
__all__ = list(_MODULES)

if TYPE_CHECKING:
    from symbounds.calculus.checks.errata import errata as errata
    from symbounds.calculus.checks.reports import Report as Report
    from symbounds.calculus.checks.survey import findings as findings
    from symbounds.calculus.commands import certify as certify
    from symbounds.calculus.commands import evaluate as evaluate
    from symbounds.calculus.commands import load as load
    from symbounds.calculus.commands import show as show
    from symbounds.calculus.editions import Edition as Edition
    from symbounds.calculus.editions import Result as Result
    from symbounds.calculus.starting import new as new
    from symbounds.calculus.tightening.tighten import tighten as tighten
    from symbounds.calculus.tightening.what_if import what_if as what_if
    from symbounds.calculus.values.tables import table as table
    from symbounds.display.report.command import report as report
    from symbounds.errors import InputError as InputError
    from symbounds.errors import SoundnessError as SoundnessError
    from symbounds.montecarlo.commands import simulate as simulate
    from symbounds.notation import Ambiguous as Ambiguous
    from symbounds.notation import read as read
    from symbounds.orders import order as order
    from symbounds.papers.commands import CheckedPapers as CheckedPapers
    from symbounds.papers.commands import check as check
    from symbounds.prover import Outcome as Outcome
    from symbounds.prover import prove as prove
    from symbounds.prover import prove_batch as prove_batch
    from symbounds.prover import verify as verify
    from symbounds.prover.constants import best as best
    from symbounds.testing import assert_checked as assert_checked
    from symbounds.testing import assert_proved as assert_proved


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name in ("calculus", "estimators", "learning", "montecarlo"):
        return import_module(f"{__name__}.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
