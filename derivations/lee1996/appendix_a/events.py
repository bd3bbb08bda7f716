"""Steps that Section A.1 takes often: two rules on events, and a step from few hypotheses."""

from sympy import Expr, Rel

from symbounds.calculus import Exists, Fact, Inference, Scope, assumption, implies, relation


def follows(scope: Scope, goal: Rel, *reasons: Fact | Rel) -> Fact:
    """Show a relation from these facts and conditions alone, which keeps the step small."""
    facts = [reason for reason in reasons if isinstance(reason, Fact)]
    given = [reason.relation if isinstance(reason, Fact) else reason for reason in reasons]
    return scope.general(goal, given=given, by=facts)


def implication(small: Expr, large: Expr) -> Rel:
    old = small.event.relations
    return implies(old, [new for new in large.event.relations if new not in old])


@assumption("inclusion of events")
def inclusion(small: Expr, large: Expr, shown: Fact) -> Inference:
    """If every function and sample that meet the relations of one event meet those of another,
    then the first event is no more likely than the second."""
    return Inference([relation(small, "<=", small.of(large.event))], [implication(small, large)])


def include(scope: Scope, small: Expr, large: Expr, by: Fact) -> Fact:
    """Bound one probability by another. `by` may rest on the relations of the first event."""
    return scope.assume(inclusion(small, large, scope.have(implication(small, large), by=by)))


@assumption("union of two events")
def either(f: Expr, happens: Rel, condition: Rel, chance: Expr) -> Rel:
    """If something happens for some function, then it happens for a function that meets a
    condition, or else some function fails that condition."""
    parts = Exists(f, happens, condition), Exists(f, condition.negated)
    return chance.of(Exists(f, happens)) <= chance.of(parts[0]) + chance.of(parts[1])
