"""The search in a round of CONSTRUCT.

Given a pull p_i and a cost c w_i for each point, it finds the unit g for which
c sum(w_i g_i) - |sum(p_i g_i)| is least. Every unit is considered: nothing is binned or sampled.
"""

from fractions import Fraction

import numpy as np

from symbounds.learning.inputs import Booleans, Floats, Integers
from symbounds.learning.labellings import Points
from symbounds.learning.networks import ONE, ZERO, ThresholdUnit


def _scores(pulls: Floats, masses: Floats, total: float, cost: float) -> Floats:
    """The scores of some units, and then of their complements. The masses add up to 1."""
    return np.array([cost * masses - np.abs(pulls), cost * (1 - masses) - np.abs(total - pulls)])


class StumpSearch:
    """Fan-in 1. A unit is a prefix or a suffix of a sorted column, so its pull is a running sum.

    The columns are cut into blocks that are summed side by side, which is several times as fast
    as `cumsum`. Only the blocks whose extreme sums could hold the best unit are then scored.
    """

    def __init__(self, X: Floats, mass: Floats) -> None:
        size, width = X.shape
        self.columns = np.ascontiguousarray(X.T)
        self.depth = min(64, max(1, round(X.size**0.5 / 10)))
        self.blocks = -(-size // self.depth)  # in each column
        # The last block is filled up with a point that has no pull and no mass.
        order = np.full((width, self.blocks * self.depth), size)
        order[:, :size] = self.columns.argsort(axis=1)
        cuts = np.zeros(order.shape, bool)
        self.ordered = np.take_along_axis(self.columns, order[:, :size], axis=1)
        cuts[:, : size - 1] = self.ordered[:, 1:] > self.ordered[:, :-1]
        cuts[:, size - 1] = True
        # From here on, a row is a place in a block and a column is a block.
        self.order = np.ascontiguousarray(order.reshape(-1, self.depth).T)
        self.masses = np.append(mass, 0)[order].cumsum(axis=1).reshape(-1, self.depth).T
        self.mass_range = self.masses[0].copy(), self.masses[-1].copy()
        self.barred = np.where(cuts, 0, np.inf).reshape(-1, self.depth).T
        self.all_barred = self.barred.min(axis=0)

    def best(self, pull: Floats, cost: float) -> tuple[ThresholdUnit, Booleans]:
        padded, total = np.append(pull, 0), pull.sum()
        before, low, high = self._block_sums(padded)
        lightest, heaviest = self.mass_range
        at_best = self.all_barred + np.minimum(
            cost * lightest - np.maximum(high, -low),
            cost * (1 - heaviest) - np.maximum(total - low, high - total),
        )

        def scores(blocks: Integers) -> Floats:
            pulls = padded[self.order[:, blocks]].cumsum(axis=0) + before[blocks]
            return _scores(pulls, self.masses[:, blocks], total, cost) + self.barred[:, blocks]

        likeliest = at_best.argmin(keepdims=True)
        blocks = np.append(likeliest, np.flatnonzero(at_best < scores(likeliest).min()))
        found = scores(blocks)
        above, place, block = np.unravel_index(found.argmin(), found.shape)
        column, position = divmod(int(blocks[block] * self.depth + place), self.blocks * self.depth)
        return self._stump(column, position, bool(above))

    def _block_sums(self, pull: Floats) -> tuple[Floats, Floats, Floats]:
        """For each block: the running sum before it, and bounds on the running sums within it."""
        sizes = np.abs(pull)
        # Looking at every fourth sum is faster, unless outliers make the bounds useless.
        stride = 4 if (largest := sizes.max()) < 12 * sizes.mean() else 1
        sums = pull.take(self.order[0])
        low, high, step = sums.copy(), sums.copy(), np.empty_like(sums)
        for place in range(1, self.depth):
            sums += pull.take(self.order[place], out=step, mode="clip")  # other modes are slower
            if place % stride == 0 or place == self.depth - 1:
                np.minimum(low, sums, out=low)
                np.maximum(high, sums, out=high)
        before = sums.reshape(-1, self.blocks).cumsum(axis=1).ravel() - sums
        unseen = stride // 2 * largest
        return before, low + before - unseen, high + before + unseen

    def _stump(self, column: int, position: int, above: bool) -> tuple[ThresholdUnit, Booleans]:
        around = self.ordered[column, position : position + 2]
        labels = (self.columns[column] > around[0]) == above
        if len(around) == 1:
            return ZERO if above else ONE, labels
        sign, middle = Fraction(1 if above else -1), sum(map(Fraction, around)) / Fraction(2)
        return ThresholdUnit((column,), (sign,), -sign * middle), labels


class SplitSearch:
    """Any fan-in. SPLITTING lists the labellings so that neighbours mostly differ in a few points,
    so their pulls are running sums of a sparse matrix of changes."""

    def __init__(self, X: Floats, mass: Floats, fan_in: int) -> None:
        from scipy import sparse

        self.points = Points(X, fan_in, all_at_once=False)
        self.tables = []
        for columns, inverse, labellings in self.points.choices():
            steps = np.diff(labellings.view(np.int8), axis=0, prepend=np.int8(0))
            places = np.flatnonzero(steps != 0)
            entries = steps.ravel()[places], np.divmod(places, steps.shape[1])
            changes = sparse.csr_array(entries, steps.shape)
            masses = (changes @ np.bincount(inverse, mass)).cumsum()
            self.tables.append((columns, inverse, changes, masses))

    def best(self, pull: Floats, cost: float) -> tuple[ThresholdUnit, Booleans]:
        total, winners = pull.sum(), []
        for choice, (_, inverse, changes, masses) in enumerate(self.tables):
            scores = _scores((changes @ np.bincount(inverse, pull)).cumsum(), masses, total, cost)
            winners.append((scores.min(), choice, scores.argmin()))
        _, choice, place = min(winners)
        columns, inverse, changes, masses = self.tables[choice]
        complement, row = divmod(place, len(masses))
        labels = (changes[: row + 1].sum(axis=0) != complement)[inverse]
        return self.points.unit(columns, labels), labels
