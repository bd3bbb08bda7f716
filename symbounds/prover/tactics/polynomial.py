"""Hands the polynomial skeleton of a goal to Z3."""

from __future__ import annotations

from math import lcm

from flint import fmpq

from symbounds.kernel import solver
from symbounds.kernel.context import Context
from symbounds.kernel.polynomials import Atom, Poly, atom
from symbounds.kernel.signs import RELATION
from symbounds.kernel.terms import Rejected, Term, apply
from symbounds.prover.algebra import transcendentals
from symbounds.prover.goals import Attempt, Draft, Goal, Hopeless, Offers, compared
from symbounds.prover.numerics.balls import is_ordinary, near

BRIEF, PATIENT = 250_000, 4_000_000  # steps of Z3: roughly a twentieth of a second, and a second


def briefly(goal: Goal) -> Offers:
    if goal.is_algebraic_in_facts:
        yield 0, by_z3(goal)


def patiently(goal: Goal) -> Offers:
    if not transcendentals(goal.poly):
        yield 0, by_z3(goal, PATIENT)


def by_z3(goal: Goal, effort: int = BRIEF) -> Attempt:
    """Name each atom, state what is evident of it, and ask about the polynomials that remain."""
    yield from ()
    context, fresh = goal.context, goal.fresh("z")
    stated = [
        (p, op) for p, op in goal.facts if all(k > 0 for m in p.terms for k in m.powers.values())
    ]
    polys = [goal.poly, *(p for p, _ in stated)]
    for known in polys:  # grows, with the insides of roots
        polys += [a.args[0] for a in known.atoms if a.kind == "base" and a.args[0] not in polys]
    units: dict[Atom, int] = {}
    for mono in (mono for poly in polys for mono, _ in poly.ordered):
        for inner, power in mono.powers.items():
            if power < 0:
                raise Rejected("not a polynomial")
            units[inner] = lcm(units.get(inner, 1), int(fmpq(power).q))
    names = {
        a: a.term if a.kind == "variable" and q == 1 else next(fresh) for a, q in units.items()
    }
    renamed = {a: atom("variable", term=name) for a, name in names.items()}

    def skeleton(poly: Poly) -> Poly:
        parts = ({renamed[a]: k * units[a] for a, k in m.powers.items()} for m in poly.terms)
        return sum(map(Poly.of, parts, poly.terms.values()), poly * 0)

    givens = [compared(skeleton(poly), op) for poly, op in stated]
    values: dict[str, Term] = {}
    for inner, unit in units.items():
        if names[inner] is inner.term:
            continue
        root, new = Poly.of({inner: fmpq(1, unit)}), renamed[inner].poly
        values[new.term.name] = root.term
        if context.sign(root) in RELATION:
            givens.append(compared(new, RELATION[context.sign(root)]))
        if inner.kind == "base":
            givens.append(compared(new**unit - skeleton(inner.args[0]), "="))
        elif inner.kind != "variable":
            for end, side in zip(context.enclose(root), (1, -1), strict=True):
                if is_ordinary(end) and not end.is_zero():
                    for bound in (near(end, 1e-30), near(end - side * abs(end) * 1e-8, 5e-9)):
                        if bound.q < 10**6 and context.has((root - bound) * side, ">="):
                            givens.append(compared((new - bound) * side, ">="))
                            break
    claim = compared(skeleton(goal.poly), goal.op)
    follows = solver.entails(Context().assume(*givens).facts, claim, effort)
    whole = [
        apply("integer", names[a]) for a in units if context.is_integer(a.poly) and units[a] == 1
    ]
    if follows is False and whole:
        givens += whole
        follows = solver.entails(Context().assume(*givens).facts, claim, effort)
    exact = not values and len(stated) == len(goal.facts) and not context.integers
    if follows is False and exact and goal.samples.points:
        raise Hopeless("Z3 found a counterexample")
    if not follows:
        raise Rejected("Z3 found no proof")
    draft = Draft(goal)
    step = {"rule": "lemma", "claim": claim.code, "given": [given.code for given in givens]}
    codes = {name: value.code for name, value in values.items()}
    if not all(draft.is_evident(given.substitute(values)) for given in givens):
        raise Rejected("the skeleton does not fit")
    draft.add({**step, "with": codes, "proof": [{"rule": "z3"}]}, claim.substitute(values))
    return draft.close()
