"""Theorems 7.1 and 7.2: learning smooth functions with randomly drawn units."""

from typing import Any

from sympy import Expr, Rel, log, pi

from symbounds.calculus import (
    E,
    Entry,
    Inference,
    Label,
    Pr,
    Proof,
    assumption,
    gap,
    holds,
    implies,
    m,
    opt,
    repair,
    theorem,
)

from ..appendix_b import choices, combining
from ..appendix_b.choices import CHOSEN, SMALL, Case, approximates
from ..appendix_b.combining import ROLES, SINES, STEPS, agnostic_units, noisy_units, order
from ..appendix_b.estimation import bounded, f_hat, networks, smoothlearn
from ..appendix_b.notation import (
    SMOOTH,
    B,
    Gap,
    at_X,
    error,
    f_a,
    f_r,
    k,
    n,
    q,
    r,
    smooth,
    with_noise,
)
from ..appendix_b.sampling_errors import in_the_domain
from ..appendix_b.windowing import windowed_height
from ..definitions import Q, T, delta, epsilon

f_k, fitted = Label("f_k"), Label("f_hat", r"\hat{f}")
draws, both = Label("P_W", r"P_\mathcal{W}"), Label("P_W x P", r"P_\mathcal{W} \times P")
NO_N = "Section B.1.4 has a further factor n^2, which is a constant once n is fixed."
WHICH_K = (
    "The last two hypotheses stand for the theorem's choice of k, which its other parts give. That "
    "k meets the last one by Lemma B.7, B.9 or B.11: Section B.1.4 checks that its accuracy is "
    "within T."
)


def units(case: Case, source: Entry, states: Rel, *patches: Any, note: str = "") -> Entry:
    @theorem(
        "7.2" if case.is_noisy else "7.1",
        f"The number of {case.name} units" + ", with noise" * case.is_noisy,
        part=case.name,
        given=case.given,
        states=states,
        guarantees=case.guarantee,
        notes=[SMOOTH, ROLES, SMALL, CHOSEN, *filter(None, [note])],
        patches=patches,
    )
    def derivation(proof: Proof) -> None:
        proof.conclude(proof.use(source))

    return derivation


def agnostic(case: Case, source: Entry, power: Expr, note: str = "") -> Entry:
    squared = repair(
        "The factor T + M + C is squared, as in the repair of Section B.1.4.",
        printed="T + M + C",
        derived="(T + M + C)^2",
        states=agnostic_units(power, B**2),
    )
    return units(case, source, agnostic_units(power, B), squared, note=note)


@assumption("two stages")
def two_stages(accuracy: Expr, risk: Expr) -> Inference:
    """The units are drawn first and the observations then. If their average f_k is within B, it is
    in the class that the second stage fits, so the two excess errors add. By the union bound, so
    do the chances that the first stage misses either of its aims or that the second fails."""
    second = Pr(E(Q(f_hat)) > opt(Q(networks)) + accuracy) <= risk
    premises = [*first_stage(accuracy, risk), stays_in_class, second]
    return Inference([learns(2 * accuracy, 2 * risk)], premises, for_all=[r > 0])


apart = Gap(f_r, f_k, pi)
stays_in_class = implies(apart <= T, abs(at_X(f_k)) <= networks.high)


def first_stage(accuracy: Expr, risk: Expr) -> list[Rel]:
    """The average of the units has a small excess error, and is uniformly near f_r."""
    excess = error(f_k) - error(f_a)
    return [approximates(*aim, risk / 2) for aim in ((excess, draws, accuracy), (apart, draws, T))]


def learns(accuracy: Expr, risk: Expr) -> Rel:
    return Pr(error(fitted) - error(f_a) > accuracy, both) <= risk


def samples(number: str, *problem: Rel) -> Entry:
    @theorem(
        number,
        "The sample size" + ", with noise" * bool(problem),
        part="samples",
        given=[*problem, *combining.estimating, *first_stage(epsilon / 2, delta / 2)],
        states=m >= order(B**2 / epsilon * (k * log(B**2 / epsilon) + log(1 / delta)), k),
        guarantees=learns(epsilon, delta),
        notes=[SMOOTH, ROLES, WHICH_K],
    )
    def derivation(proof: Proof) -> None:
        second = proof.use(combining.sample_size, epsilon=epsilon / 2, delta=delta / 2)
        windowed = proof.suppose(r > 0)
        near = windowed.suppose(apart <= T)
        facts = [windowed.use(windowed_height), near.assume(in_the_domain(f_r, f_k))]
        inside = windowed.have(stays_in_class, by=facts)
        proof.conclude(proof.assume(two_stages(epsilon / 2, delta / 2), by=[second, inside]))

    return derivation


efficient = holds("SMOOTHLEARN runs in polynomial time, if {0} grows linearly with {1}", q, n)


@assumption("constrained least squares", gap=True)
def constrained_least_squares() -> Inference:
    """Least squares under polynomially many linear constraints takes polynomial time. A bound on
    the whole domain is infinitely many."""
    return Inference([efficient], [bounded])


def time(number: str, *problem: Rel) -> Entry:
    @theorem(
        number,
        "The running time" + ", with noise" * bool(problem),
        part="time",
        given=[*problem, *smooth],
        states=efficient,
        patches=[
            gap(
                "The text's efficiency rests on one constraint for each observation, and its "
                "sample size on a bound over the whole domain. It shows no way to have both.",
                at="step 3 of Figure 7.1",
            )
        ],
    )
    def derivation(proof: Proof) -> None:
        proof.conclude(proof.assume(constrained_least_squares(), by=proof.use(smoothlearn)))

    return derivation


sample_size = samples("7.1")
sinusoid = agnostic(choices.SINUSOID, combining.sinusoid, SINES)
threshold = agnostic(choices.THRESHOLD, combining.threshold, STEPS, NO_N)
sigmoid = agnostic(choices.SIGMOID, combining.sigmoid, STEPS, NO_N)
running_time = time("7.1")

noisy_sample_size = samples("7.2", with_noise)
noisy_sinusoid = units(choices.NOISY_SINUSOID, combining.noisy_sinusoid, noisy_units(n / q, 1))
noisy_steps = noisy_units((n + 1) / q, n**2)
noisy_threshold = units(choices.NOISY_THRESHOLD, combining.noisy_threshold, noisy_steps)
noisy_sigmoid = units(choices.NOISY_SIGMOID, combining.noisy_sigmoid, noisy_steps)
noisy_running_time = time("7.2", with_noise)
