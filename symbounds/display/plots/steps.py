"""Where a step of a paper fails, if it is about numbers alone."""

import re

from flint import ctx
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from symbounds.display.plots.failures import Along, plot_failure
from symbounds.display.plots.sampling import Landscape, State
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term
from symbounds.notation import parse_relations, parse_term, read_name
from symbounds.papers.verdicts import Step


def plot_step(step: Step, along: Along = None, ax: Axes | None = None) -> Figure:
    """The step is read back from its reading, and drawn only if its witness then breaks it."""
    refusal = f"the step on line {step.line} cannot be plotted"
    if step.verdict not in ("refuted", "suspect", "ill-defined") or not step.witness:
        raise InputError(f"{refusal}: it is {step.verdict}, with no point at which it fails")
    relations = _read(step.reading or "")
    witness = {read_name(n): parse_term(v) for n, v in step.witness.items() if n.isidentifier()}
    if not relations:
        raise InputError(f"{refusal}: it holds more than arithmetic on numbers")
    names = {name for relation in relations for name in relation.variables}
    givens: list[Term] = []
    for hypothesis in step.hypotheses:
        givens += (read := _read(hypothesis.text))
        if not read and names & set(re.findall(r"\w+", hypothesis.text)):
            raise InputError(f"{refusal}: {hypothesis.text} holds more than arithmetic on numbers")
    for left, right in [given.args for given in givens if given.op == "="] * 2:
        if left.op == "variable" and right.variables <= witness.keys():  # a definition
            witness.setdefault(left.name, right.substitute(witness))
    claim = Claim(relations, tuple(given for given in givens if given.variables <= witness.keys()))
    for relation in relations if names <= witness.keys() else ():
        land = Landscape(claim, relation, witness)
        with ctx.workprec(land.bits):
            state = land.state(land.at({}))
        if state == (State.UNDEFINED if step.verdict == "ill-defined" else State.FAILS):
            return plot_failure(claim, relation, witness, step.verdict, along, ax)
    raise InputError(f"{refusal}: its counterexample is not one of plain numbers")


def _read(text: str) -> tuple[Term, ...]:
    try:
        return parse_relations(text)
    except InputError:
        return ()
