"""The verdict of `prove` on a step whose display has a directive of its own."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from symbounds.kernel.terms import Term, apply, variable
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reasoning import concrete, generality, repairs, warning
from symbounds.papers.reasoning.candidates import UNUSABLE, Candidate, Support
from symbounds.papers.reasoning.problems import Answer, Given, Problem
from symbounds.papers.reasoning.rewriting import instances, is_rule, rewritten
from symbounds.papers.reasoning.search import Search
from symbounds.papers.verdicts import Hypothesis
from symbounds.prover.outcome import Outcome

_SECONDS_FOR_MORE = 2.0
_OPAQUE = "a counterexample would need values for its opaque terms"
_WRITTEN_OUT = "with its sums and vectors written out, it fails"
_UNSAID = "it may rest on a given at another index, or on a size being whole"


def answer(problem: Problem) -> Answer:
    with suppress(*UNUSABLE):
        found = _answer(problem)
        if found.witness is None:
            return _with_hint(problem, found) if found.verdict == "unknown" else found
        if problem.doubt:
            return Answer("unknown", found.hypotheses, notes=(problem.doubt,))
        return _as_meant(problem, found) if problem.meant else found
    return Answer("unknown", notes=("the step is too large to multiply out",))


def _as_meant(problem: Problem, found: Answer) -> Answer:
    """A fault stands only if it also shows under what the author may have meant."""
    again = _answer(replace(problem, givens=problem.givens + problem.meant))
    if again.witness is not None:
        return again
    meant = ", ".join(given.hypothesis.text for given in problem.meant)
    note = f"no counterexample was found with {meant}; if that is meant, add it to a directive"
    return Answer("unknown", found.hypotheses, notes=(note,))


def _with_hint(problem: Problem, found: Answer) -> Answer:
    """An open step may fail for concrete vectors and sums, or be near one that is proved.

    Either rests on a reading of its opaque terms, so it is a note and no refutation.
    """
    search = Search(replace(problem, seconds=_SECONDS_FOR_MORE), assuming=False)
    goal, givens, _ = _with_definitions_put_in(problem)
    meant, notes = [*givens, *problem.meant], list(found.notes)
    with suppress(*UNUSABLE):
        summed = search.with_series_summed(goal, givens)
        stated = not problem.doubt and generality.is_fully_stated(summed, meant, search.quantities)
        if stated and (point := concrete.counterexample(summed, meant, problem, search, False)):
            notes = [_WRITTEN_OUT + point.where, *point.notes]
        if repair := repairs.find(goal, givens, search):
            notes.append(repair.note)
    return replace(found, notes=tuple(notes))


def _answer(problem: Problem) -> Answer:
    search = Search(problem, assuming=False)
    goal, givens, used = _with_definitions_put_in(problem)
    term, provisos = search.quantities.lowered(goal)
    stated = _linked(term, [c for given in givens for c in search.gatherer.given(given)])
    support = sum((candidate.support for candidate in stated), Support(provisos=provisos))
    hypotheses = tuple(dict.fromkeys(used + [given.hypothesis for given in support.givens]))
    terms = [candidate.term for candidate in stated]
    terms += [candidate.term for candidate in search.gatherer.signs(term, *terms)]
    outcome = search.selector.decide(term, terms, problem.seconds)

    def unmet(found: Support) -> list[str]:
        return [proviso.text for proviso in found.provisos if not search.shows(proviso, terms)]

    if not outcome and any(map(search.quantities.is_opaque, outcome.claim.variables)):
        search = Search(problem, assuming=False, quantities=search.quantities)
        if (found := search.prove(goal, givens)) is not None and not unmet(found):
            return Answer("proved", hypotheses, notes=found.notes)
        if found is not None:
            note = f"it is proved only if {', '.join(unmet(found))}"
            return Answer("unknown", hypotheses, notes=(note,))
        if outcome.verdict == "refuted":  # A common factor may be positive by its nature.
            positive = [variable(name) > 0 for name in _of_unknown_sign(outcome, search)]
            again = search.selector.decide(term, terms + positive) if positive else outcome
            if again.verdict != "refuted":
                return Answer("unknown", hypotheses, notes=(_OPAQUE,))
            outcome = again
        if outcome.point and not _is_telling(goal, outcome, search):
            return Answer("unknown", hypotheses, notes=(_OPAQUE,))
    if outcome.point and (unsaid := _left_unsaid(goal, givens, search)):
        again = search.selector.decide(term, terms + unsaid)
        if again.verdict != outcome.verdict or not again.point:
            return Answer("unknown", hypotheses, notes=(_UNSAID,))
        outcome = again
    if outcome and (missing := unmet(support)):
        return Answer("unknown", hypotheses, notes=(f"it is proved only if {', '.join(missing)}",))
    witness = None if outcome.point is None else search.quantities.described(outcome.point)
    details = outcome.details()[outcome.verdict == "refuted" :]
    return Answer(outcome.verdict, hypotheses, witness, notes=tuple(details))


def _left_unsaid(goal: Expr, givens: list[Given], search: Search) -> list[Term]:
    """What the author may well mean, so that a counterexample must meet it: a_1 is an a_i."""
    quantities = search.quantities
    term = quantities.lowered(goal)[0]
    stated = {given.relation for given in givens}
    meant = (other for given in givens for other in instances(given.relation, goal))
    found = [quantities.lowered(other)[0] for other in meant if other not in stated]
    sizes = (q for q in quantities.of(term) if q.op == "size" and "_cal" in q.args[0].text)
    return found + [apply("integer", quantities.lowered(size)[0]) for size in sizes]


def _of_unknown_sign(outcome: Outcome, search: Search) -> list[str]:
    values = (outcome.point or {}).items()
    return [
        name for name, value in values if search.quantities.is_opaque(name) and "-" in value.code
    ]


def _is_telling(goal: Expr, outcome: Outcome, search: Search) -> bool:
    """Whether a fault at a point does not hang on values that we made up for opaque terms."""
    quantities = search.quantities
    if outcome.culprit and outcome.verdict == "ill-defined":
        operands = outcome.culprit.args[outcome.culprit.op == "/" :]
        return not any(quantities.is_opaque(name) for arg in operands for name in arg.variables)
    # A given on other opaque terms may tie the plain names down, as c >= ‖w‖_1 / ‖w‖_2 does.
    own = outcome.claim.relations[0].variables
    ties = (given.variables for given in outcome.claim.givens if len(given.variables) > 1)
    if any(quantities.is_opaque(name) for names in ties for name in names - own):
        return False
    plain = {name for name in outcome.point or () if not quantities.is_opaque(name)}
    if any(part.op == "indicator" and part.letters & plain for part in goal.walk()):
        return False  # The point fixes its value.
    return warning.needs_no_opaque_values(goal, quantities)


def _with_definitions_put_in(problem: Problem) -> tuple[Expr, list[Given], list[Hypothesis]]:
    """The goal and the other givens, with each `let` name replaced by its value."""
    rules = [given for given in problem.givens if given.is_definition and is_rule(given)]
    others = [given for given in problem.givens if given not in rules]
    exprs = [problem.goal, *(given.relation for given in others)]
    used: list[Hypothesis] = []
    for rule in rules * min(len(rules), 8):
        new = [rewritten(expr, rule) for expr in exprs]
        if new != exprs:
            exprs, used = new, [*used, rule.hypothesis]
    givens = [replace(given, relation=new) for given, new in zip(others, exprs[1:], strict=True)]
    # A name is left over after `let σ² = v` where σ stands alone, or if definitions go in a circle.
    left_over = {part for expr in exprs for part in expr.operands()}
    givens += [r for r in rules if not left_over.isdisjoint(r.relation.args[0].quantities())]
    return exprs[0], givens, used


def _linked(goal: Term, candidates: list[Candidate]) -> list[Candidate]:
    """The display's own givens, and those others that share variables with them or the goal."""
    linked = [c for c in candidates if any(given.required for given in c.support.givens)]
    while True:
        names = goal.variables.union(*(candidate.term.variables for candidate in linked))
        more = [c for c in candidates if c not in linked and c.term.variables & names]
        if not more:
            return [candidate for candidate in candidates if candidate in linked]
        linked += more
