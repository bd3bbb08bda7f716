"""The verdict on a step whose hypotheses are in the prose. Proofs and points are the kernel's."""

from __future__ import annotations

from contextlib import suppress

from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reasoning import ranges, screening, suggestions
from symbounds.papers.reasoning.candidates import UNUSABLE, Support
from symbounds.papers.reasoning.problems import Answer, Given, Problem
from symbounds.papers.reasoning.repairs import FLIPPED
from symbounds.papers.reasoning.rewriting import is_rule, rewritten
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.suspicion import suspicion
from symbounds.papers.verdicts import Hypothesis
from symbounds.prover import settling

UNDECIDED = "the prover could not decide it"
_NEEDS_MORE = "no proof from algebra and what is stated nearby"


def warm_up() -> None:
    """Load this module and the prover's libraries before a step's clock starts."""
    settling.warm_up()


def answer(problem: Problem) -> Answer:
    with suppress(*UNUSABLE):
        return _answer(problem)
    return Answer("skipped", reason="too large to multiply out")


def _answer(problem: Problem) -> Answer:
    search = Search(problem, assuming=True)
    restated = [given for given in problem.givens if _restates(given, problem.goal, search)]
    if recalled := tuple(given.hypothesis for given in restated if given.origin != "step"):
        reason = "a definition or premise recalled"
        return Answer("skipped", recalled[:1], reason=reason, is_claim=False)
    # What followed from a first statement of the step must not prove the second.
    givens = [given for given in problem.givens if not (restated and given.origin == "step")]
    givens = [given for given in givens if not _equates_instances(given, givens)]
    givens += suggestions.for_step(problem, search.quantities)
    support = search.prove(problem.goal, givens)
    if support is not None:
        return _proved(problem, support, givens, search)
    if restated:
        return Answer("skipped", (restated[0].hypothesis,), reason="it repeats an earlier step")
    if search.selector.gave_up:
        return Answer("skipped", reason=UNDECIDED)
    reason = UNDECIDED if search.selector.is_late else _NEEDS_MORE
    return suspicion(problem, givens, search) or Answer("skipped", reason=reason)


def _equates_instances(given: Given, givens: list[Given]) -> bool:
    """As "Σ f(z_i)² = ‖v‖² for all v" does at two values of v, where f varies with v unseen."""
    if not given.is_instance or given.relation.op != "=":
        return False
    opaque = {s for s in given.relation.args if any(q.op != "name" for q in s.quantities())}
    others = (g for g in givens if g.is_instance and g.relation.op == "=")
    twins = (g.relation for g in others if g.hypothesis.line == given.hypothesis.line)
    return any(len(opaque.intersection(twin.args)) == 1 < len(opaque) for twin in twins)


def _restates(given: Given, goal: Expr, search: Search) -> bool:
    relation = given.relation
    if given.origin == "directive" or given.is_instance:
        return False
    if given.is_definition and goal.op == "=" and is_rule(given):
        left, right = goal.args
        renamed = left.op == "call" and all(arg.is_letter for arg in left.args[1:])
        if renamed and rewritten(left, given) == right != left:
            return True
    if relation.letters != goal.letters:
        return False
    flipped = FLIPPED.get(relation.op, relation.op), relation.args[::-1]
    for op, sides in ((relation.op, relation.args), flipped):
        if goal.op not in (op, f"{op}="):
            continue
        if sides == goal.args:
            return True
        with suppress(*UNUSABLE):
            mine, theirs = (list(map(search.algebra.normal, both)) for both in (goal.args, sides))
            if mine == theirs and given.origin == "step":
                return True
    return False


def _proved(problem: Problem, support: Support, givens: list[Given], search: Search) -> Answer:
    hypotheses = _hypotheses(support, givens, search)
    if all(hypothesis.origin == "directive" for hypothesis in hypotheses):
        return Answer("proved", hypotheses, notes=support.notes)
    if _contradict(givens, support, search):
        return Answer("skipped", reason="the conditions nearby contradict each other")
    bare = Search(problem, assuming=False)
    directives = [given for given in problem.givens if given.origin == "directive"]
    term, own, candidates = bare.pool(problem.goal, directives)
    taken = [bare.quantities.lowered(p.relation)[0] for p in own.provisos if p.relation]
    free = [c for c in candidates if c.support.is_free and c.term not in taken]
    outcome = bare.selector.decide(term, [candidate.term for candidate in free])
    if outcome and own.is_free:
        used = (given.hypothesis for candidate in free for given in candidate.support.givens)
        return Answer("proved", tuple(dict.fromkeys(used)))
    if outcome.point is None and taken:  # It fails where a factor that was cancelled is 0.
        outcome = bare.selector.decide(taken[0], [])
    point = {name: value for name, value in (outcome.point or {}).items() if name in term.variables}
    witness = bare.quantities.described(point) or None
    return Answer("holds-if", hypotheses, witness, notes=support.notes)


def _hypotheses(support: Support, givens: list[Given], search: Search) -> tuple[Hypothesis, ...]:
    """The givens that were used, and each proviso under the name of a condition that implies it."""
    used, unmet = list(support.givens), []
    own_ranges = {limit for given in used for limit in ranges.of_its_index(given)}
    short = [g for g in givens if len(g.relation.letters) == 1 and g.origin != "step"]
    bounds = [c for given in short for c in search.gatherer.given(given) if c.is_bound]
    bounds.sort(key=lambda bound: (bound.support.givens[0] not in used, bound.rank))
    for proviso in support.provisos:
        if search.shows(proviso, []) or proviso.relation in own_ranges:
            continue
        if reason := next((bound for bound in bounds if search.shows(proviso, [bound.term])), None):
            used += reason.support.givens
        else:
            unmet.append(Hypothesis(proviso.text, "suggested"))
    used.sort(key=lambda given: given.origin == "suggested")
    return tuple(dict.fromkeys([*(given.hypothesis for given in used), *unmet]))


def _contradict(givens: list[Given], support: Support, search: Search) -> bool:
    """Whether the conditions in force rule out each other, or something that the proof used."""
    conditions = [g for g in givens if g.origin in ("directive", "condition", "definition")]
    stated = [c.term for given in conditions for c in search.gatherer.given(given)]
    granted = [search.quantities.lowered(p.relation)[0] for p in support.provisos if p.relation]
    if any(search.selector.decide(t, []).verdict == "refuted" for t in granted if not t.variables):
        return True
    for used in filter(None, (own + granted for own in search.used)):
        names = frozenset().union(*(term.variables for term in used))
        terms = [*used, *(term for term in stated if term.variables & names)]
        trivial = used[0].args[0] <= used[0].args[0]
        if screening.verdict(trivial, terms) == "unmet":
            outcome = search.selector.decide(trivial, terms)
            if outcome.verdict == "ill-defined" and outcome.point is None:
                return True
    return False
