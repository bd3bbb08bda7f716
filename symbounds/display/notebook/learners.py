"""Views of what the learning algorithms return."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from symbounds.display.notebook.blocks import (
    Block,
    Code,
    Fields,
    Math,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    headed,
    shortened,
    view,
)
from symbounds.learning.approximation import GreedyRun
from symbounds.learning.bit_networks import BitNetworks
from symbounds.learning.coins import CoinReduction
from symbounds.learning.labellings import Splitting
from symbounds.learning.networks import Network, ThresholdUnit
from symbounds.learning.pac import RandomisedHypothesis
from symbounds.learning.samples import Monomial
from symbounds.learning.smooth import FixedBasis, RandomUnits, SmoothNetwork
from symbounds.learning.subroutines import ClippedNetwork

_SHOWN = 5  # rows


def _number(value: Any) -> str:
    return f"{float(value) + 0:.4g}"  # The sum has no negative zero.


def _numbers(values: Sequence[Any]) -> str:
    return ", ".join(map(_number, values[:8])) + ", ..." * (len(values) > 8)


def _unit(unit: Any) -> Text:
    """A user's own function has only its name, since its `repr` holds an address."""
    if isinstance(unit, Monomial):
        literals = sorted([(j, "") for j in unit.ones] + [(j, r"\lnot ") for j in unit.zeros])
        return Math(r" \land ".join(f"{sign}x_{{{j}}}" for j, sign in literals) or "1")
    if not isinstance(unit, ThresholdUnit):
        return Code(getattr(unit, "__name__", type(unit).__name__))
    if not unit.columns:
        return Math(str(int(unit.bias > 0)))
    terms = (
        re.sub(r"^(-?)1$", r"\1", _decimal(weight)) + f" x_{{{column}}}"
        for weight, column in zip(unit.weights, unit.columns, strict=True)
    )
    total = " + ".join(terms).replace("+ -", "-")
    return Math(rf"\mathbf{{1}}[{total} > {_decimal(-unit.bias)}]")


def _decimal(value: Any) -> str:
    digits, _, exponent = _number(value).partition("e")
    return digits + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


@view.register(ThresholdUnit)
@view.register(Monomial)
def _one_unit(unit: ThresholdUnit | Monomial) -> Iterator[Block]:
    name = "Monomial" if isinstance(unit, Monomial) else "Threshold unit"
    yield Paragraph([Strong(name), ": ", _unit(unit)])


@view.register
def _splitting(units: Splitting) -> Iterator[Block]:
    points = counted(units.labellings.shape[1], "point")
    yield Paragraph([Strong(counted(len(units), "threshold unit")), f" on {points}"])
    rows = [[str(index), _unit(units[index])] for index in range(min(len(units), _SHOWN))]
    yield Rows(["", "unit"], rows + [["...", ""]] * (len(units) > _SHOWN), "rl")


@view.register
def _network(network: Network) -> Iterator[Block]:
    size, error = counted(len(network.units), "unit"), _number(network.errors[-1])
    yield Paragraph([Strong(f"Network of {size}"), f", with sample error {error}"])
    rounds = enumerate(zip(network.units, network.weights, network.errors, strict=True), 1)
    rows = [[str(k), _unit(unit), _number(w), _number(error)] for k, (unit, w, error) in rounds]
    table = Rows(["round", "unit", "final weight", "sample error"], rows, "rlrr")
    yield from shortened(table, "rounds", _SHOWN)


@view.register
def _clipped(network: ClippedNetwork) -> Iterator[Block]:
    size = counted(len(network.units), "unit")
    yield Paragraph([Strong(f"Network of {size}"), f", clipped to ±{_number(network.bound)}"])
    rounds = enumerate(zip(network.units, network.weights, strict=True), 1)
    rows = [[str(k), _unit(unit), _number(weight)] for k, (unit, weight) in rounds]
    yield from shortened(Rows(["round", "unit", "weight"], rows, "rlr"), "rounds", _SHOWN)


@view.register
def _greedy(run: GreedyRun) -> Iterator[Block]:
    count, error = counted(len(run.errors), "greedy round"), _number(run.errors[-1])
    yield Paragraph([Strong(count), f", ending at squared distance {error}"])
    rounds = enumerate(zip(run.chosen, run.errors, strict=True), 1)
    rows = [[str(k), str(atom), _number(error)] for k, (atom, error) in rounds]
    yield from shortened(Rows(["round", "atom", "squared distance"], rows, "rrr"), "rounds", _SHOWN)


@view.register
def _random_units(units: RandomUnits) -> Iterator[Block]:
    count, dimension = units.frequencies.shape
    yield Paragraph([Strong(counted(count, f"{units.basis} unit")), f" in dimension {dimension}"])
    kept = 2 if units.basis == "sinusoid" else 3  # A sinusoid has no use for its offset.
    drawn = enumerate(zip(units.frequencies, units.offsets, strict=True))
    rows = [[str(i), _numbers(f), _number(offset)][:kept] for i, (f, offset) in drawn]
    table = Rows(["", "frequency", "offset"][:kept], rows, "rlr"[:kept])
    yield from shortened(table, "units", _SHOWN)


@view.register
def _smooth(network: SmoothNetwork) -> Iterator[Block]:
    yield from headed(f"A network, clipped to ±{_number(network.bound)}, of ", view(network.units))
    yield Fields([("output weights", _numbers(network.weights.tolist()))])


@view.register
def _fixed_basis(basis: FixedBasis) -> Iterator[Block]:
    count, dimension = basis.frequencies.shape
    size = counted(count, "whole frequency", "whole frequencies")
    yield Paragraph([Strong(size), f" in dimension {dimension}, within radius {basis.radius}"])
    rows = [[str(i), _numbers(frequency)] for i, frequency in enumerate(basis.frequencies)]
    yield from shortened(Rows(["", "frequency"], rows, "rl"), "frequencies", _SHOWN)


@view.register
def _randomised(guess: RandomisedHypothesis) -> Iterator[Block]:
    yield Paragraph([Strong("Randomised hypothesis"), ": 1, with the chance that this one gives"])
    inner = guess.hypothesis
    yield from view(inner) if isinstance(inner, ClippedNetwork) else [Paragraph(_unit(inner))]


@view.register
def _bit_networks(networks: BitNetworks) -> Iterator[Block]:
    layers = " → ".join(map(str, (*networks.layers, 1)))
    weights = f"{counted(networks.n_weights, 'weight')} of {counted(networks.bits, 'bit')}"
    size = Strong(f"{len(networks):,} networks")
    yield Paragraph([size, f" with layers {layers}: {weights}, in steps of {networks.step:g}"])


@view.register
def _coin(reduction: CoinReduction) -> Iterator[Block]:
    bias = f"a coin of bias 1/2 ± {_number(reduction.gamma / 2)}"
    loss = f"a proper learner whose excess loss is below {_number(reduction.epsilon)}"
    yield Paragraph([Strong("Reduction"), f": {loss} decides {bias}"])
