"""All that is needed to write a source: declarations, classes, quantities, steps, assumptions."""

from symbounds.calculus.assumptions import infima, union_bound
from symbounds.calculus.classes import (
    Constructed,
    ExcessLoss,
    Functions,
    Label,
    SquaredLoss,
    function_class,
)
from symbounds.calculus.entries import (
    Entry,
    claim,
    corollary,
    erratum,
    lemma,
    repair,
    section,
    theorem,
)
from symbounds.calculus.events import probability_in
from symbounds.calculus.printing import latex, text
from symbounds.calculus.proof import Proof
from symbounds.calculus.proposals import solution
from symbounds.calculus.quantities import (
    Cover,
    E,
    E_hat,
    Event,
    Exists,
    FatShattering,
    Mean,
    P,
    Pr,
    PseudoDimension,
    Size,
    SupCover,
    SupDistance,
    m,
    opt,
    opt_hat,
    z,
)
from symbounds.calculus.sources import Source
from symbounds.calculus.steps import Fact, Inference, assumption
from symbounds.reductions.opaque import Opaque, Whole, relation

__all__ = [
    "Constructed",
    "Cover",
    "E",
    "E_hat",
    "Entry",
    "Event",
    "ExcessLoss",
    "Exists",
    "Fact",
    "FatShattering",
    "Functions",
    "Inference",
    "Label",
    "Mean",
    "Opaque",
    "P",
    "Pr",
    "Proof",
    "PseudoDimension",
    "Size",
    "Source",
    "SquaredLoss",
    "SupCover",
    "SupDistance",
    "Whole",
    "assumption",
    "claim",
    "corollary",
    "erratum",
    "function_class",
    "infima",
    "latex",
    "lemma",
    "m",
    "opt",
    "opt_hat",
    "probability_in",
    "relation",
    "repair",
    "section",
    "solution",
    "text",
    "theorem",
    "union_bound",
    "z",
]
