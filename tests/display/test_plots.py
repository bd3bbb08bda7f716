"""Plots shade where a claim fails, draw the values that were computed, and refuse clearly."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import symbounds
from symbounds import InputError
from symbounds.display.plots.failures import plot_failure
from symbounds.display.plots.sampling import Landscape, State
from symbounds.kernel.terms import Claim
from symbounds.notation import parse_relations, parse_term
from symbounds.papers.verdicts import Hypothesis, Step

pytestmark = pytest.mark.filterwarnings("error")
LONG = 120
FAILS, UNDEFINED = "#f4a99a", "#b9a5d6"


def failure(claim, *givens, **witness):
    """The witness is given, so that no plot depends on which one a search finds."""
    (relation,) = parse_relations(claim)
    given = tuple(each for text in givens for each in parse_relations(text))
    point = {name: parse_term(value) for name, value in witness.items()}
    return Claim((relation,), given), relation, point


def shaded(axes, colour):
    spans = [patch for patch in axes.patches if to_hex(patch.get_facecolor()) == colour]
    return [(span.get_x(), span.get_x() + span.get_width()) for span in spans]


@pytest.mark.parametrize(
    ("claim", "givens", "x", "colour", "start", "stop"),
    [
        ("(x - 3)**2 >= 1e-6", (), "3", FAILS, 2.999, 3.001),
        ("2**x >= x**3", ("x >= 1", "integer(x)"), "2", FAILS, 1.5, 9.5),
        ("exp(-x) <= 1 - x/2", ("0 <= x <= 2",), "2", FAILS, 1.5936, 2),
        ("sqrt(x*(x - 1)) >= 0", (), "1/2", UNDEFINED, 0, 1),
        ("log(x) <= 100", ("x > 0",), "1e60", FAILS, 2.7e43, None),
        ("x + 10**20 >= 0", (), "-1e130", FAILS, 1e20, None),
        ("log(1/x) <= 1000", ("x > 0",), "1e-444", FAILS, None, -434.3),  # its logarithm
        ("exp(exp(x)) <= 10**500", ("x > 0",), "10", FAILS, 7.05, None),
    ],
)
def test_the_shade_is_where_it_fails(claim, givens, x, colour, start, stop):
    picture = plot_failure(*failure(claim, *givens, x=x), "refuted")
    axes = picture.axes[0]
    (span,), limits = shaded(axes, colour), axes.get_xlim()
    expected = [
        edge if end is None else end for end, edge in zip((start, stop), limits, strict=True)
    ]
    scaled = np.log10 if axes.get_xscale() == "log" else np.array
    assert scaled(span) == pytest.approx(scaled(expected), abs=np.ptp(scaled(limits)) / 150)
    assert np.ptp(scaled(span)) > np.ptp(scaled(limits)) / 30
    picture.draw_without_rendering()


def test_a_value_too_large_to_compute_neither_holds_nor_is_undefined():
    for claim in ("exp(exp(x)) <= 10**500", "log(exp(exp(x))) <= 5"):
        land = Landscape(*failure(claim, x="10"))
        assert land.state(land.at({"x": parse_term("10**6")})) == State.UNCLEAR


def test_a_speck_in_two_variables_is_seen_from_close_by():
    disc = failure("(x - 2)**2 + (y - 5)**2 >= 1e-6", x="2", y="5")
    axes = plot_failure(*disc, "refuted").axes[0]
    share = np.mean(axes.collections[0].get_array() == State.FAILS)
    area = share * np.ptp(axes.get_xlim()) * np.ptp(axes.get_ylim())
    assert area == pytest.approx(np.pi * 1e-6, rel=0.1)


def test_a_variable_that_an_equation_fixes_follows_the_other():
    (axes,) = plot_failure(*failure("x*y <= 3/16", "x + y = 1", x="1/2", y="1/2"), "refuted").axes
    assert shaded(axes, FAILS) == [pytest.approx((0.25, 0.75), abs=0.01)]


def test_a_jump_is_not_bridged():
    axes = plot_failure(*failure("floor(x) >= x - 0.9", x="0.95"), "refuted").axes[0]
    assert np.nanmax(abs(np.diff(axes.lines[0].get_ydata()))) == 0


def test_three_variables_need_a_choice():
    refuted = symbounds.prove("a + b <= c", timeout=LONG)
    with pytest.raises(InputError, match='has 3: a, b, c; name one or two, as in along="a"'):
        refuted.plot()
    with pytest.raises(InputError, match="along must name one or two of a, b, c, not 'z'"):
        refuted.plot(along="z")
    with pytest.raises(InputError, match="ax must be one matplotlib Axes"):
        refuted.plot(along="a", ax="left")
    mine = Figure().subplots()
    assert refuted.plot(along="a", ax=mine) is mine
    assert "as at the witness" in mine.get_title() and shaded(mine, FAILS)


def test_there_must_be_a_failure_and_a_variable(samples):
    with pytest.raises(InputError, match="no failure to plot: the claim is proved"):
        samples["Outcome"][0].plot()
    with pytest.raises(InputError, match="no variable to plot along"):
        symbounds.prove("1 > 2", timeout=LONG).plot()


def test_a_papers_step_is_drawn_only_if_its_witness_breaks_it():
    def step(reading):
        positive = (Hypothesis("x > 0", "condition"),)
        return Step("p.tex", 1, "", "suspect", reading=reading, hypotheses=positive, witness=point)

    point = {"x": "1/2"}
    assert shaded(step("x**2 >= x").plot().axes[0], FAILS) == [pytest.approx((0, 1), abs=0.01)]
    with pytest.raises(InputError, match="not one of plain numbers"):
        step("x**2 <= x").plot()
    with pytest.raises(InputError, match="more than arithmetic"):
        step("E[X] <= x").plot()


def test_a_grid_and_a_table_draw_their_values(samples):
    (line,) = samples["Grid"][0].plot().axes[0].lines
    assert line.get_xydata().tolist() == [[1, 0.5], [2, 1]]
    table = samples["Regenerated table"][0]
    assert table.plot(x=[100, 10]).axes[0].lines[0].get_xydata().tolist() == [[10, 10], [100, 100]]
    with pytest.raises(InputError, match="y is not among the parameters"):
        table.plot(along="y")


def test_an_experiment_is_drawn_beside_its_bound(samples):
    (axes,) = samples["Simulation"][0].plot().axes
    heights = {line.get_label(): line.get_ydata()[0] for line in axes.lines}
    point = samples["Series"][0].decisive
    assert heights == {"bound": point.bound, "measured": point.estimate}
    assert "(repaired): consistent" in axes.get_title()
