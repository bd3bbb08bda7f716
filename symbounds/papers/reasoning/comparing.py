"""Reduces a relation between sums, means or suprema to one between the terms under them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from symbounds.papers.reading.expressions import INFINITY, LINEAR, ONE, Entangled, Expr, make, name
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import Algebra, Proviso
from symbounds.papers.reasoning.binders import measure
from symbounds.papers.reasoning.chances import OPPOSITE
from symbounds.papers.reasoning.dependence import is_indexed, running_letters
from symbounds.papers.reasoning.polynomials import Monomial, Poly
from symbounds.papers.reasoning.problems import Given

_ROUGH = ("floor", "ceil", "indicator")


@dataclass(frozen=True)
class Opening:
    """If `goal` holds at every point of the binder's domain, so does the relation it came from."""

    goal: Expr
    binder: Expr
    known: tuple[Expr, ...]  # what holds at each such point
    provisos: tuple[Proviso, ...]
    # What is taken to be fixed, if some of the body varies in a way that no letter shows.
    beside_hidden: frozenset[Expr] | None = None


def openings(goal: Expr, algebra: Algebra) -> Iterator[Opening]:
    algebra.provisos = {}
    sides = [algebra.normal(side) for side in goal.args]
    provisos = tuple(algebra.provisos)
    shared = {monomial for monomial, w in sides[0].items() if sides[1].get(monomial) == w}
    sides = [{m: w for m, w in side.items() if m not in shared} for side in sides]
    binders = [
        base for side in sides for monomial, _ in polys.ordered(side) for base in _bases(monomial)
    ]
    families = {(b.op, b.args[0]): b for b in reversed(binders) if b.op in LINEAR}
    for binder in families.values():
        algebra.provisos = dict.fromkeys(provisos)
        with suppress(Entangled):
            yield from _averaged(goal.op, sides, binder, algebra)
    if goal.op in ("<=", ">="):
        small, large = map(polys.to_expr, sides if goal.op == "<=" else sides[::-1])
        extremes = [q for q in small.quantities() if q.op == "sup"][:1]
        extremes += [q for q in large.quantities() if q.op == "inf"][:1]
        for extreme in extremes:
            with suppress(Entangled):
                yield from _approached(make("<=", small, large), extreme, provisos)


def _bases(monomial: Monomial) -> list[Expr]:
    """The factors that a monomial is linear in."""
    scalars = sorted((base for base, n in monomial.powers if n == 1), key=lambda base: base.key)
    return scalars + list(monomial.word if len(monomial.word) == 1 else ())


def _averaged(op: str, sides: list[Poly], binder: Expr, algebra: Algebra) -> Iterator[Opening]:
    """A relation that is affine in sums over one range is the average of one for each index."""
    if op == "!=" or (binder.op != "mean" and not is_indexed(binder)):
        return
    terms = [[_split(m, w, binder) for m, w in side.items()] for side in sides]
    every = terms[0] + terms[1]
    outer = [rest for rest, _ in every]
    letters = frozenset().union(*(e.letters for e in [*outer, *(b for _, b in every if b)]))
    binder = binder.avoiding(letters) if binder.bound else binder
    homogeneous = all(inner for _, inner in every)
    size = ONE if homogeneous and op in ("<=", "=", ">=") else measure(algebra, binder)
    if size is None or (binder.op == "integral" and not _is_forward(binder, algebra)):
        return
    if any(size.quantities()):
        algebra.require(">", size, 0)
    bodies = [inner.args[1] for _, inner in every if inner]
    inside = {part for body in bodies for part in body.operands()}
    for part in dict.fromkeys(part for rest in outer for part in rest.quantities()):
        whole = replace(binder, args=(binder.args[0], make("+", *bodies, 0)))
        if binder.op == "mean" and algebra.dependence.is_random(part):
            return
        if part in inside or (not binder.bound and binder.op != "mean"):
            if not algebra.dependence.is_steady(part, whole):
                return
            texts = algebra.dependence.provisos(part, whole)
            algebra.provisos |= dict.fromkeys(map(Proviso, texts))

    def opened(rest: Expr, inner: Expr | None) -> Expr:
        if inner is None:
            return rest
        return make("*", rest, size, inner.binding(binder.bound).args[1])

    left, right = (make("+", *(opened(*term) for term in side), 0, 0) for side in terms)
    fixed = frozenset(part for rest in outer for part in rest.quantities())
    hidden = fixed if binder.op == "mean" else None
    yield Opening(make(op, left, right), binder, range_of(binder), tuple(algebra.provisos), hidden)


def _split(monomial: Monomial, weight: Fraction, binder: Expr) -> tuple[Expr, Expr | None]:
    """A term as a factor, and the one sum like `binder` that it multiplies."""
    like = [b for b in _bases(monomial) if (b.op, b.args[:1]) == (binder.op, binder.args[:1])]
    like = [b for b in like if bool(b.bound) == bool(binder.bound)]
    if len(like) != 1:
        return polys.to_expr({monomial: weight}), None
    rest = Monomial(
        monomial.powers - {(like[0], 1)}, tuple(w for w in monomial.word if w != like[0])
    )
    return polys.to_expr({rest: weight}), like[0]


def _is_forward(integral: Expr, algebra: Algebra) -> bool:
    domain = integral.args[0]
    if domain.op == "range" and INFINITY not in domain.walk():
        algebra.require(">=", domain.args[1], domain.args[0])
    return domain.op != "range" or domain.args[0] != INFINITY


def range_of(binder: Expr) -> tuple[Expr, ...]:
    domain, letter = binder.args[0], name(binder.bound)
    if domain.op == "such":
        return domain.args
    if domain.op != "range":
        return ()
    ends = zip((">=", "<="), domain.args, strict=True)
    return tuple(make(op, letter, end) for op, end in ends if INFINITY not in end.walk())


def _approached(goal: Expr, extreme: Expr, provisos: tuple[Proviso, ...]) -> Iterator[Opening]:
    """What holds for every value under a supremum holds in the limit, if it is not strict."""
    if any(part.op in _ROUGH for part in goal.walk()):
        return
    if extreme.bound:
        binder = extreme.avoiding(goal.letters)
    else:
        binder = extreme
        alike = [q for q in goal.quantities() if q.op in ("sup", "inf", "mean", "sum")]
        if any(q.letters & running_letters(extreme) for q in goal.quantities() if q not in alike):
            return
    outside = set(goal.quantities())
    if outside.issuperset(binder.args[1].quantities()):
        return

    def opened(expr: Expr) -> Expr:
        if expr == extreme:
            return binder.args[1]
        return expr.map(opened) if expr.is_arithmetic else expr

    known = list(range_of(binder))
    for other in dict.fromkeys(goal.quantities()):
        same = other.op in ("sup", "inf") and other.args[0] == extreme.args[0]
        if other.op in ("sup", "inf") and other != extreme and other.bound and extreme.bound:
            with suppress(Entangled):
                other = other.binding(binder.bound)
                same = other.args[0] == binder.args[0]
                same &= bool(other.args[0].args) or other.bound == extreme.bound
        if same and other != extreme and other.bound == binder.bound:
            known.append(make(">=" if other.op == "sup" else "<=", other, other.args[1]))
    letters = running_letters(binder)
    shown = all(part.letters & letters for part in binder.args[1].quantities())
    fixed = frozenset(q for q in outside if q.op not in ("sup", "inf"))
    yield Opening(opened(goal), binder, tuple(known), provisos, None if shown else fixed)


def counterparts(goal: Expr, givens: Sequence[Given]) -> Iterator[Expr]:
    """Relations between operators that may each be proved term by term, and then used."""
    if goal.op not in ("<=", "=", ">="):
        return
    small, large = goal.args
    if goal.op == "<=" and small.op == "abs" and any(q.bound for q in small.quantities()):
        yield from (make("<=", part, large) for part in (*small.args, make("neg", *small.args)))
        return
    yield from _bounded(small if goal.op == "<=" else large, givens)
    left, right = (dict.fromkeys(side.quantities()) for side in goal.args)
    for first in (q for q in left if q not in right):
        for second in (q for q in right if q not in left and q.op == first.op):
            alone = (first, second) == goal.args
            if (
                first.op in (*LINEAR, "sup", "inf")
                and not alone
                and first.args[0] == second.args[0]
            ):
                yield make(goal.op, first, second)


def _bounded(side: Expr, givens: Sequence[Given]) -> Iterator[Expr]:
    """A sum under a root or a logarithm is at most that with a given bound for its terms."""
    curved = (part for part in side.operands() if part.op in ("sqrt", "log", "exp"))
    totals = [q for part in curved for q in part.quantities() if q.op in ("sum", "mean")]
    limits = (given.relation for given in reversed(givens) if given.relation.op == "<=")
    bounds = {limit.args[0]: limit.args[1] for limit in limits}

    def raised(expr: Expr) -> Expr:
        return expr.map(raised) if expr.is_arithmetic else bounds.get(expr, expr)

    for total in dict.fromkeys(totals):
        if (body := raised(total.args[1])) != total.args[1]:
            yield make("<=", total, replace(total, args=(total.args[0], body)))


def nested_events(goal: Expr) -> tuple[Expr, ...] | None:
    """For Pr[A] <= Pr[B] + Pr[C], the relations A, not B and C: the others must imply the last."""
    if goal.op not in ("<=", ">="):
        return None
    small, large = goal.args if goal.op == "<=" else goal.args[::-1]
    chances = [small, *(large.args if large.op == "+" else [large])]
    if any((p.op, p.text) != ("probability", small.text) for p in chances):
        return None
    first, *others, last = events = [_logarithm(chance.args[0]) for chance in chances]
    if any(event.op not in OPPOSITE for event in events):
        return None
    return first, *(replace(event, op=OPPOSITE[event.op]) for event in others), last


def _logarithm(event: Expr) -> Expr:
    """The same event, without the exponentials on both its sides."""
    if event.op in OPPOSITE and all(side.op == "exp" for side in event.args):
        return event.map(lambda side: side.args[0])
    return event


def qualifier(binder: Expr) -> str:
    """Words for "at every point of the domain"."""
    if binder.op == "mean":
        return "almost surely"
    domain = binder.bound or show(binder.args[0])
    return "throughout" if domain == "raw" else f"for every {domain}"
