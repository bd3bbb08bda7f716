"""Figures 6.1 to 6.3, each with the exact runs on which its printed form goes wrong."""

from fractions import Fraction

from sympy import Rational, symbols

from symbounds.calculus import Evidence, figure, holds, relation, repair

from .pseudo_code import Values, candidates, construct, loss, output, splitting, sublearn, values

ROUNDS = 20
TWO_POINTS = values(1, 2)
a, c = symbols("a c")


def observe(proof: Evidence, what: str, found: Fraction | int, sign: str, limit: object) -> None:
    exact = Rational(found.numerator, found.denominator)
    proof.have(relation(exact, sign, limit), action=f"{what}, by an exact run")


def swapped_targets(proof: Evidence) -> None:
    y = values(1, -1)
    units = [y, values(-1, 1)]
    promised = Rational(4 * 2, ROUNDS)  # 4c/k, with c = 2 K^2 b^2 and K = b = 1
    printed, mended = (sublearn(units, y, ROUNDS, swap_targets=swap) for swap in (False, True))
    observe(proof, f"the loss after {ROUNDS} rounds", loss(printed, y), ">", promised)
    observe(proof, "the loss with the targets swapped", loss(mended, y), "=", 0)


def unclipped_constants(proof: Evidence) -> None:
    y, units, zero = values(1, 1), [values(1, -1)], values(0, 0)
    for clipped, sign in ((False, ">"), (True, "<=")):
        four = candidates(units, y, zero, 1, K=2, T=1, swap_targets=True, clip_constants=clipped)
        chosen = min((loss(h, y), h) for h in four)[1]
        how = "with clipping" if clipped else "as printed"
        observe(proof, f"f_1 beside T, {how}", max(chosen), sign, 1)
        observe(
            proof, f"the worst loss beside (2T)^2, {how}", max(loss(h, y) for h in four), sign, 4
        )


sublearn_figure = figure(
    "6.1",
    "SUBLEARN",
    states=holds("SUBLEARN returns a function into [-T, T] that serves as a round of Theorem 6.1"),
    patches=[
        repair(
            "The targets of steps 2 and 3 have each other's sign, so A is asked for the "
            "opposite of what each weight needs. With G = {(1, -1), (-1, 1)} and Y = (1, -1) the "
            "loss stays near 1, where the optimum is 0.",
            at="steps 2 and 3",
            evidence=swapped_targets,
            printed="(i + 1)/(2K) ((1 - 2/(i + 1)) f_(i-1)(X) - Y) in step 2",
            derived="(i + 1)/(2K) (Y - (1 - 2/(i + 1)) f_(i-1)(X)) in step 2",
            fix="Swap the two targets.",
        ),
        repair(
            "The two constant hypotheses are not clipped. With K = 2 and T = 1 the chosen function "
            "leaves [-T, T], and a loss exceeds the (2T)^2 on which the test's sample size rests.",
            at="step 4",
            evidence=unclipped_constants,
            fix="Apply clip_T to all four hypotheses, as the text does.",
        ),
    ],
)


def units_of(*, oriented: bool = True, bias_sign: int = 1) -> list[Values]:
    found = splitting(TWO_POINTS, at_most=True, oriented=oriented)
    return [output(unit, TWO_POINTS, bias_sign) for unit in found]


def greedy_loss(units: list[Values], y: Values) -> Fraction:
    return loss(construct(units, y, ROUNDS, after_loop=True, reset=True)[0], y)


def one_orientation(proof: Evidence) -> None:
    y, kept = values(1, 0), units_of(oriented=False)
    observe(proof, "the labellings kept, of 4", len(set(kept)), "=", 2)
    observe(proof, f"the loss after {ROUNDS} rounds", greedy_loss(kept, y), ">=", Rational(1, 10))
    observe(proof, "the loss with both orientations", greedy_loss(units_of(), y), "=", 0)
    # Of the two labellings kept, one is zero.
    unit = [int(value) for value in max(kept)]
    squares = sum((c + a * g - int(label)) ** 2 for g, label in zip(unit, y, strict=True))
    networks = proof.suppose(abs(a) + abs(c) <= 1)
    networks.have(squares / 2 >= Rational(1, 10), action="no network of these units does better")


def full_tuples_only(proof: Evidence) -> None:
    for at_most, count in ((False, 0), (True, 2)):
        found = splitting(values(1), at_most=at_most, oriented=True)
        how = "tuples of at most" if at_most else "tuples of exactly"
        observe(proof, f"the labellings of one point from {how} 2", len(found), "=", count)


splitting_figure = figure(
    "6.2",
    "SPLITTING",
    states=holds("SPLITTING returns a unit for each labelling that a unit of fan-in tau gives"),
    patches=[
        repair(
            "P holds unordered pairs, so only one of a unit and its complement is kept. The "
            "complement costs twice the weight: with x = (1, 2), y = (1, 0), K = 1 and the sign "
            "-1 tried first, no network of the units kept has a loss below 1/10, where the "
            "optimum is 0.",
            at="the test against P",
            evidence=one_orientation,
            printed="{A', A''}",
            derived="(A', A'')",
            fix="Keep ordered pairs.",
        ),
        repair(
            "In the transcription the loop takes tuples of exactly tau + 1 points, and finds "
            "nothing on fewer. The text defines a mark for 'at most', which may have been lost.",
            at="the second loop",
            rank="misprint",
            evidence=full_tuples_only,
            fix="Take all tuples of at most tau + 1 points, as the proof of Lemma 6.15 does.",
        ),
    ],
)


def bias_sign(proof: Evidence) -> None:
    y = values(0, 1)
    printed = greedy_loss(units_of(bias_sign=-1), y)
    observe(proof, f"the loss after {ROUNDS} rounds", printed, ">=", Rational(1, 4))
    observe(proof, "the loss with SPLITTING's sign", greedy_loss(units_of(), y), "=", 0)


def stale_cost(proof: Evidence) -> None:
    for reset, taken in ((False, 1), (True, 3)):
        _, rounds = construct([], values(Fraction(1, 2)), 3, after_loop=True, reset=reset)
        how = "with a reset" if reset else "as printed"
        observe(proof, f"the rounds taken, of 3, {how}", len(rounds), "=", taken)


def early_update(proof: Evidence) -> None:
    for after_loop, sign in ((False, ">"), (True, "<=")):
        _, rounds = construct(units_of(), values(-1, Fraction(3, 4)), 2, after_loop=after_loop)
        where = "after" if after_loop else "inside"
        observe(
            proof,
            f"the units of one round, updating {where} the loop",
            max(map(rounds.count, rounds)),
            sign,
            1,
        )


construct_figure = figure(
    "6.3",
    "CONSTRUCT",
    states=holds("each round of CONSTRUCT adds the one unit that makes the empirical loss least"),
    notes=["sigma is read as the step function of Section 6.5.1."],
    patches=[
        repair(
            "In the transcription the units subtract the bias that SPLITTING adds. With x = (1, 2) "
            "all of them are constant, so for y = (0, 1) the loss stays at 1/4 or more, where the "
            "optimum is 0.",
            at="the definition of G",
            evidence=bias_sign,
            printed="sigma(v . x - v_0)",
            derived="sigma(v . x + v_0)",
            fix="Add the bias.",
        ),
        repair(
            "In the transcription f := f' stands before the end of the inner loop, though it is "
            "indented for the outer one. One round can then add several units, and the network "
            "leaves the class of k units that Lemma 6.4 covers.",
            at="f := f'",
            evidence=early_update,
            fix="Move it after the inner loop.",
        ),
        repair(
            "The cost to beat is never reset, so a round that cannot lower it is skipped: with one "
            "observation y = 1/2, K = 1 and k = 3 only round 2 is taken. That does not harm the "
            "empirical loss, but the weights are not the fixed ones that Lemma 6.4 covers.",
            at="the comparison of costs",
            evidence=stale_cost,
            fix="Start each round with an infinite cost to beat.",
        ),
    ],
)
