"""All that is needed to write a source: declarations, classes, quantities, steps, assumptions."""

from symbounds.calculus.declarations.cells import cell
from symbounds.calculus.declarations.entries import (
    Entry,
    claim,
    corollary,
    lemma,
    section,
    theorem,
)
from symbounds.calculus.declarations.figures import figure
from symbounds.calculus.declarations.options import choice, keep, sharper
from symbounds.calculus.declarations.patches import doubt, erratum, gap, repair
from symbounds.calculus.declarations.sheets import Correction
from symbounds.calculus.declarations.sources import Source, cite
from symbounds.calculus.formulas.classes import (
    Constructed,
    ExcessLoss,
    Functions,
    Label,
    SquaredLoss,
    function_class,
)
from symbounds.calculus.formulas.orders import BigO, BigOmega, of_order
from symbounds.calculus.formulas.proposals import solution
from symbounds.calculus.formulas.quantities import (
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
    m,
    opt,
    opt_hat,
    z,
)
from symbounds.calculus.formulas.statements import all_of, holds, implies
from symbounds.calculus.inference.assumptions import infima, union_bound
from symbounds.calculus.inference.events import probability_in
from symbounds.calculus.inference.evidence import Evidence
from symbounds.calculus.inference.integration import quadrature
from symbounds.calculus.inference.proof import Proof
from symbounds.calculus.inference.scope import Scope
from symbounds.calculus.inference.steps import Fact, Inference, assumption
from symbounds.reductions.integrals import integral, threshold
from symbounds.reductions.linear import index, inner, mean, named, norm, sequence, total, vector
from symbounds.reductions.opaque import Opaque, Sealed, Whole, relation

__all__ = [
    "BigO",
    "BigOmega",
    "Constructed",
    "Correction",
    "Cover",
    "E",
    "E_hat",
    "Entry",
    "Event",
    "Evidence",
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
    "Scope",
    "Sealed",
    "Size",
    "Source",
    "SquaredLoss",
    "SupCover",
    "Whole",
    "all_of",
    "assumption",
    "cell",
    "choice",
    "cite",
    "claim",
    "corollary",
    "doubt",
    "erratum",
    "figure",
    "function_class",
    "gap",
    "holds",
    "implies",
    "index",
    "infima",
    "inner",
    "integral",
    "keep",
    "lemma",
    "m",
    "mean",
    "named",
    "norm",
    "of_order",
    "opt",
    "opt_hat",
    "probability_in",
    "quadrature",
    "relation",
    "repair",
    "section",
    "sequence",
    "sharper",
    "solution",
    "theorem",
    "threshold",
    "total",
    "union_bound",
    "vector",
    "z",
]
