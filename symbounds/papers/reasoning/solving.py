"""What a worker does with a step. Every proof and every counterexample is the kernel's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Rejected, Term
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reasoning import screening, suggestions, warning
from symbounds.papers.reasoning.algebra import Proviso
from symbounds.papers.reasoning.candidates import UNUSABLE, Candidate, Rank, Support
from symbounds.papers.reasoning.dependence import Dependence, written_outside
from symbounds.papers.reasoning.problems import Answer, Given, Problem
from symbounds.papers.reasoning.rewriting import is_rule, rewritten
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.selecting import Selector
from symbounds.papers.verdicts import Hypothesis
from symbounds.prover import settling
from symbounds.prover.outcome import Outcome

_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
UNDECIDED = "the prover could not decide it"
_NEEDS_MORE = "it needs more than algebra and what was picked up"
_OPAQUE = "a counterexample would need values for its opaque terms"


def warm_up() -> None:
    settling.warm_up()


def in_context(problem: Problem) -> Answer:
    """The verdict on a step whose hypotheses are in the prose."""
    try:
        return _in_context(problem)
    except UNUSABLE:
        return Answer("skipped", reason="too large to multiply out")


def _in_context(problem: Problem) -> Answer:
    goal, selector = problem.goal, Selector(problem.seconds)
    search = Search(problem.shapes, _dependence(problem), selector)
    restated = [given for given in problem.givens if _restates(given, goal, search)]
    givens = [given for given in problem.givens if given not in restated]
    if recalled := [given.hypothesis for given in restated if given.origin != "step"]:
        return Answer(
            "skipped", (recalled[0],), reason="a definition or premise recalled", is_claim=False
        )
    if restated:  # What followed from the first statement must not prove the second.
        givens = [given for given in givens if given.origin != "step"]
    search.suggests = True
    givens += _suggestions(problem, givens, search)
    support = search.prove(goal, givens)
    if support is None:
        if restated:
            return Answer("skipped", (restated[0].hypothesis,), reason="it repeats an earlier step")
        if selector.gave_up or selector.is_late:
            return Answer("skipped", reason=UNDECIDED)
        return _suspicion(problem, givens, search) or Answer("skipped", reason=_NEEDS_MORE)
    hypotheses = _hypotheses(support, givens, search)
    notes = (f"by {', '.join(support.titles)}",) if support.titles else ()
    if all(hypothesis.origin == "directive" for hypothesis in hypotheses):
        return Answer("proved", hypotheses, notes=notes)
    if _contradict(givens, search):
        return Answer("skipped", reason="the conditions nearby contradict each other")
    bare, outcome = _without_context(problem, support, selector)
    if outcome.verdict == "proved":
        directives = (given.hypothesis for given in givens if given.origin == "directive")
        return Answer("proved", tuple(dict.fromkeys(directives)))
    witness = bare.quantities.described(outcome.point) if outcome.point else None
    return Answer("holds-if", hypotheses, witness, notes=notes)


def directed(problem: Problem) -> Answer:
    """The verdict of `prove`, with the display's directives as givens."""
    with suppress(*UNUSABLE):
        return _directed(problem)
    return Answer("unknown", notes=("the step is too large to multiply out",))


def _directed(problem: Problem) -> Answer:
    selector = Selector(problem.seconds)
    search = Search(problem.shapes, _dependence(problem, assuming=False), selector)
    goal, givens, used = _with_definitions_put_in(problem)
    term, provisos = search.quantities.lowered(goal)
    stated = _linked(term, [c for given in givens for c in search.gatherer.given(given)])
    used += [given.hypothesis for candidate in stated for given in candidate.support.givens]
    hypotheses = tuple(dict.fromkeys(used))
    terms = [candidate.term for candidate in stated]
    terms += [candidate.term for candidate in search.gatherer.signs(term, *terms)]
    outcome = selector.decide(term, terms, problem.seconds)
    support = sum((candidate.support for candidate in stated), Support(provisos=provisos))
    if outcome.verdict != "proved" and _has_opaque(outcome, search):
        selector.deadline = Selector(problem.seconds).deadline
        if (found := search.prove(goal, givens)) is not None and _all_shown(found, terms, search):
            return Answer("proved", hypotheses, notes=_wording(found))
        if outcome.point and not _is_telling(goal, outcome, search):
            return Answer("unknown", hypotheses, notes=(_OPAQUE,))
    if outcome.verdict == "proved" and not _all_shown(support, terms, search):
        missing = ", ".join(proviso.text for proviso in support.provisos)
        return Answer("unknown", hypotheses, notes=(f"it is proved only if {missing}",))
    witness = None if outcome.point is None else search.quantities.described(outcome.point)
    details = outcome.details()[bool(outcome.culprit) and not outcome.undefined :]
    return Answer(outcome.verdict, hypotheses, witness, notes=tuple(details))


def _wording(support: Support) -> tuple[str, ...]:
    return (f"by {', '.join(support.titles)}",) if support.titles else ()


def _has_opaque(outcome: Outcome, search: Search) -> bool:
    quantities = search.quantities
    return any(map(quantities.is_opaque, outcome.claim.variables))


def _is_telling(goal: Expr, outcome: Outcome, search: Search) -> bool:
    """Whether a fault at a point does not hang on values that we made up for opaque terms."""
    if outcome.verdict == "ill-defined":
        return not any(
            map(
                search.quantities.is_opaque,
                (outcome.culprit or outcome.claim.relations[0]).args[-1].variables,
            )
        )
    return warning.needs_no_opaque_values(goal, search.quantities)


def _all_shown(support: Support, terms: list[Term], search: Search) -> bool:
    return all(_is_shown(proviso, terms, search) for proviso in support.provisos)


def _is_shown(proviso: Proviso, terms: Sequence[Term], search: Search) -> bool:
    if proviso.relation is None:
        return False
    with suppress(Rejected):
        return Context().assume(*terms).shows(search.quantities.lowered(proviso.relation)[0])
    return False


def _with_definitions_put_in(problem: Problem) -> tuple[Expr, list[Given], list[Hypothesis]]:
    """The goal and the other givens, with each `let` name replaced by its value."""
    rules = [given for given in problem.givens if given.is_definition and is_rule(given)]
    others = [given for given in problem.givens if given not in rules]
    exprs, used = [problem.goal, *(given.relation for given in others)], []
    for rule in rules * len(rules):
        new = [rewritten(expr, rule) for expr in exprs]
        if new != exprs:
            exprs, used = new, [*used, rule.hypothesis]
    givens = [replace(given, relation=new) for given, new in zip(others, exprs[1:], strict=True)]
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


def _dependence(problem: Problem, assuming: bool = True) -> Dependence:
    hidden = {
        given.relation.args[0]: given.relation.args[1].letters - given.parameters
        for given in problem.givens
        if given.is_definition
    }
    outside = frozenset(written_outside(problem.goal))
    ranges = (part for part in problem.goal.walk() if part.op == "range")
    counts = frozenset(end for part in ranges for end in part.args if end.is_letter)
    return Dependence(outside, problem.random, hidden, counts, assuming)


def _restates(given: Given, goal: Expr, search: Search) -> bool:
    relation = given.relation
    if given.is_definition and given.origin != "directive" and goal.op == "=":
        left, right = goal.args
        renamed = left.op == "call" and all(arg.is_letter for arg in left.args[1:])
        if renamed and is_rule(given) and rewritten(left, given) == right != left:
            return True
    if given.origin == "directive" or relation.letters != goal.letters:
        return False
    for op, sides in (
        (relation.op, relation.args),
        (_FLIPPED.get(relation.op, relation.op), relation.args[::-1]),
    ):
        if op == goal.op or f"{op}=" == goal.op:
            if sides == goal.args:
                return True
            with suppress(*UNUSABLE):
                mine, theirs = (
                    [search.algebra.normal(side) for side in both] for both in (goal.args, sides)
                )
                if mine == theirs and given.origin == "step":
                    return True
    return False


def _suggestions(problem: Problem, givens: list[Given], search: Search) -> Iterator[Given]:
    """Signs for the plain names outside operators, and for a factor that both sides have."""
    goal, quantities = problem.goal, search.quantities
    if not any(side.is_arithmetic and any(side.quantities()) for side in goal.args):
        if all(side.op in ("name", "number") for side in goal.args):
            return
    left, right = (set(quantities.of(quantities.lowered(side)[0])) for side in goal.args)
    if (
        not (left and right)
        and len(left | right) == 1
        and not left.union(right).isdisjoint(goal.args)
    ):
        return
    others = {q for given in givens for q in given.relation.quantities() if q.op == "name"}
    written = search.algebra.dependence.counts
    names = {q for q in left | right | others | written if q.op in ("name", "size")} | (
        left & right
    )
    signed = {q.key for part in goal.walk() if part.op == "abs" for q in part.quantities()}
    scalars = [q for q in sorted(names, key=lambda q: q.key) if search.algebra.shape(q) == "scalar"]
    yield from suggestions.usual_ranges(scalars, problem.any_sign | problem.random | signed)


def _hypotheses(support: Support, givens: list[Given], search: Search) -> tuple[Hypothesis, ...]:
    """The givens that were used, and each proviso under the name of a condition that implies it."""
    used = list(support.givens)
    simple = [
        c
        for g in givens
        if len(g.relation.letters) == 1 and g.origin != "step"
        for c in search.gatherer.given(g)
    ]
    simple.sort(key=lambda candidate: (candidate.support.givens[0] not in used, candidate.rank))
    unmet = []
    for proviso in support.provisos:
        found = (c for c in simple if c.is_bound and _is_shown(proviso, [c.term], search))
        if _is_shown(proviso, [], search):
            continue
        if reason := next(found, None):
            used += reason.support.givens
        else:
            unmet.append(Hypothesis(proviso.text, "suggested"))
    ordered = sorted(used, key=lambda given: given.origin == "suggested")
    return tuple(dict.fromkeys([*(given.hypothesis for given in ordered), *unmet]))


def _contradict(givens: list[Given], search: Search) -> bool:
    """Whether the conditions in force rule out each other, or something that the proof used."""
    conditions = [g for g in givens if g.origin in ("directive", "condition", "definition")]
    stated = [c for given in conditions for c in search.gatherer.given(given)]
    for used in search.used:
        if not used:
            continue
        names = frozenset().union(*(term.variables for term in used))
        terms = [*used, *(c.term for c in stated if c.term.variables & names)]
        trivial = used[0].args[0] <= used[0].args[0]
        if screening.verdict(trivial, terms) == "unmet":
            outcome = search.selector.decide(trivial, terms)
            if outcome.verdict == "ill-defined" and outcome.point is None:
                return True
    return False


def _without_context(
    problem: Problem, support: Support, selector: Selector
) -> tuple[Search, Outcome]:
    bare = Search(problem.shapes, _dependence(problem, assuming=False), selector)
    givens = [given for given in problem.givens if given.origin == "directive"]
    term, own, candidates = bare.pool(problem.goal, givens)
    free = [c.term for c in candidates if c.support.is_free]
    outcome = selector.decide(term, free)
    if outcome.verdict == "proved" and not own.is_free:
        outcome = replace(outcome, verdict="unknown")
    return bare, outcome


def _suspicion(problem: Problem, givens: list[Given], search: Search) -> Answer | None:
    goal = problem.goal
    if not problem.may_warn or not warning.is_self_contained(goal, givens, search.quantities):
        return None
    term, _, candidates = search.pool(goal, givens)
    outcome = search.selector.decide(term, [candidate.term for candidate in candidates])
    if outcome.verdict != "refuted" or outcome.point is None:
        return None
    tried = (g.hypothesis for c in candidates if c.rank != Rank.FACT for g in c.support.givens)
    point = {name: value for name, value in outcome.point.items() if name in term.variables}
    details = outcome.details()[1:]
    return Answer(
        "suspect",
        tuple(dict.fromkeys(tried)),
        search.quantities.described(point),
        notes=tuple(details),
    )
