"""The choices of Section B.1.4: the window, the slope and the accuracy, and the k they need."""

from dataclasses import dataclass
from typing import Any

from sympy import Dummy, Expr, Rel, S, ceiling, expand_log, log, pi, sqrt, symbols

from symbounds.calculus import Entry, Fact, Label, Pr, Proof, implies, relation, solution

from ..definitions import T, delta, epsilon
from . import sampling_errors as errors
from .notation import B, C, M, alpha, error, f_a, k, n, q, r, sampling, smooth, with_noise
from .sigmoids import sigmoid_distance, smoothing_error
from .windowing import noisy_windowing_error, windowing_error

x = symbols("x")
SMALL = (
    "By Section 2.3 an order speaks only of epsilon below some threshold, which may depend on the "
    "fixed q. Here that is pi^(-2q), so that the window has r >= 1/2."
)
CHOSEN = "The window, and the slope of sigmoids, are those that Section B.1.4 chooses."


@dataclass(frozen=True)
class Case:
    """A kind of unit and of problem. The text allows its Monte Carlo error `sampling` shares of
    the accuracy, and `smoothed` once sigmoids are compared with thresholds."""

    name: str
    units: errors.Units
    corollary: Entry
    is_noisy: bool
    sampling: int
    smoothed: int | None = None

    @property
    def part(self) -> str:
        return self.name + "-noise" * self.is_noisy

    @property
    def share(self) -> Expr:
        """What the text calls epsilon, before it rescales. The window takes one more share."""
        return epsilon / (1 + (self.smoothed or self.sampling))

    @property
    def given(self) -> list[Any]:
        return [*[with_noise] * self.is_noisy, *smooth, *sampling, epsilon <= pi ** (-2 * q)]

    @property
    def guarantee(self) -> Rel:
        new = self.units.new
        excess = error(new) if self.is_noisy else error(new) - error(f_a)
        return approximates(excess, self.units.law, epsilon, delta)

    def radius(self, proof: Proof) -> Expr:
        windowing = noisy_windowing_error if self.is_noisy else windowing_error
        front, power = proof.stated(windowing).as_independent(r)
        return (front / self.share) ** (-1 / power.exp) / (power.base / r)

    def slope(self, proof: Proof) -> Expr:
        """The alpha at which the leading term of (B.3) is one share."""
        return solution(proof.stated(smoothing_error).coeff(alpha, -1) / alpha, self.share, alpha)


def approximates(excess: Expr, law: Label, accuracy: Expr, risk: Expr) -> Rel:
    return Pr(excess > accuracy, law, k) <= risk


SINUSOID = Case("sinusoid", errors.SINUSOIDS, errors.sinusoid_error, False, 1)
THRESHOLD = Case("threshold", errors.THRESHOLDS, errors.threshold_error, False, 1)
SIGMOID = Case("sigmoid", errors.SIGMOIDS, errors.sigmoid_error, False, 1, 3)
NOISY_SINUSOID = Case("sinusoid", errors.SINUSOIDS, errors.noisy_sinusoid_error, True, 3)
NOISY_THRESHOLD = Case("threshold", errors.THRESHOLDS, errors.noisy_threshold_error, True, 3)
NOISY_SIGMOID = Case("sigmoid", errors.SIGMOIDS, errors.noisy_sigmoid_error, True, 4, 6)


def _opposite(guarantee: Rel) -> Rel:
    """The bound on the error that holds outside a guarantee's event."""
    (failure,) = guarantee.lhs.event.relations
    return relation(failure.lhs, "<=", failure.rhs)


def _added(guarantee: Rel) -> Expr:
    return _opposite(guarantee).rhs


def accuracy_for(case: Case, values: dict[str, Expr]) -> Expr:
    """An accuracy of share/(cB) keeps a^2 + 2Ba within a share. c is read off the worst point."""
    if case.is_noisy:
        return case.share
    added = _added(case.corollary.guarantees).xreplace({errors.K: M, epsilon: B})
    worst = (added / B**2).xreplace({alpha: values.get("alpha", alpha)})
    return case.share / ceiling(worst.xreplace(dict.fromkeys((T, M, C, epsilon), S.One))) / B


def uniform_accuracy(proof: Proof, case: Case) -> Expr:
    """How near to f_r the case's lemma puts the average, at every point."""
    values = {"alpha": case.slope(proof)} if case.smoothed else {}
    accuracy = sqrt(case.share) if case.is_noisy else accuracy_for(case, values)
    return accuracy + (proof.stated(sigmoid_distance).subs(alpha, values["alpha"]) if values else 0)


def units_needed(proof: Proof, case: Case) -> Fact:
    """An explicit number of units that meets the case's guarantee."""
    share, values = case.share, {"r": case.radius(proof)}
    wide = proof.have(values["r"] >= S.Half, action="choose the window")
    windowing = proof.use(noisy_windowing_error if case.is_noisy else windowing_error, **values)
    parts = [proof.have(windowing.relation.lhs <= share, by=windowing)]
    if case.smoothed:
        values["alpha"] = case.slope(proof)
        smoothing = proof.use(smoothing_error, **values)
        rest = (case.smoothed - case.sampling) * share
        parts.append(proof.have(smoothing.relation.lhs <= rest, by=smoothing))
    accuracy = accuracy_for(case, values)
    large = logarithm_exists(proof, case, wide, accuracy)
    tail = proof.use(case.corollary, **values, epsilon=accuracy, by=[wide, large])
    if tail.relation.has(errors.K):  # That misprint is Corollary B.10's own finding.
        tail = proof.use(case.corollary, **values, epsilon=accuracy, K=M, by=[wide, large])
    allowed = proof.have(_added(tail.relation) <= case.sampling * share)
    success, wanted = (_opposite(bound) for bound in (tail.relation, proof.guarantee))
    near = proof.suppose(success)
    total = near.have(wanted, by=[*parts, near.have(success.lhs <= allowed.bound, by=allowed)])
    rule, good = proof.have(implies([success], wanted), by=total), proof.unless(tail)
    tail = good.excludes(proof.guarantee.lhs.event, only_by=good.apply(rule))
    return proof.weaken(tail, by=tame_logarithm(proof, case, large))


def inner_logarithm(bound: Expr) -> Expr:
    """The ln x in a bound's term ln(x ln x)."""
    (inner,) = (inner for outer in bound.atoms(log) for inner in outer.args[0].atoms(log))
    return inner


def unnested(proof: Proof, large: Fact) -> Fact:
    """ln(x ln x) <= 2 ln x, from ln x >= 1."""
    at = {x: large.relation.lhs.args[0]}
    return proof.general(log(x * log(x)) <= 2 * log(x), given=[log(x) >= 1], at=at, by=large)


def logarithm_exists(proof: Proof, case: Case, wide: Fact, accuracy: Expr) -> Fact:
    """The number of units has a term ln(x ln x), in which ln x >= 1."""
    inner = inner_logarithm(proof.stated(case.corollary))
    ranges = [r >= S.Half, 0 < epsilon, epsilon <= 1, n >= 1, M >= 1]
    at = {r: wide.relation.lhs, epsilon: accuracy}
    return proof.general(inner >= 1, given=ranges, at=at, by=wide)


def tame_logarithm(proof: Proof, case: Case, large: Fact) -> Fact:
    """Bound ln(x ln x) by a multiple of one plain logarithm."""
    twice = unnested(proof, large)

    # Each factor of x is at most the argument of the plain logarithm, and so is B/3.
    third, plain = Dummy(), log((1 if case.is_noisy else T) * C * M / epsilon)
    spread = expand_log(twice.bound.xreplace({B: 3 * third}), force=True).expand()
    signs = {log(T): 1, log(C): 1, log(M): 1, log(third): 1, log(epsilon): -1}
    slope = sum(sign * spread.coeff(part) for part, sign in signs.items())
    constant = spread.xreplace(dict.fromkeys(signs, S.Zero))
    sizes = [] if case.is_noisy else [proof.have(log(B) <= log(3 * T * C * M))]
    linear = proof.have(twice.bound <= slope * plain + constant, by=sizes)
    return proof.have(twice.relation.lhs <= linear.bound, by=[twice, linear])
