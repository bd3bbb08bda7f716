"""Times CONSTRUCT at fan-in 1 against scikit-learn's two boosters, and checks that it is exact.

python tests/benchmarks/compare_boosters.py
"""

import argparse
import time

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from symbounds.estimators import GreedyNetworkRegressor


def seconds(model, X, y, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        model.fit(X, y)
        times.append(time.process_time() - start)
    return min(times)


def worst_shortfall(network, X, y, K):
    """The most by which a plain scan of every stump beats the unit that a round chose."""
    order = X.T.argsort(axis=1)
    cuts = np.diff(np.sort(X.T), append=np.inf) > 0
    sizes = np.broadcast_to(np.arange(1, len(y) + 1), cuts.shape)[cuts]
    fitted, worst = np.zeros(len(y)), 0
    for j, (unit, weight) in enumerate(zip(network.units, network.weights, strict=True), 1):
        fitted *= 1 - 2 / (j + 1)
        step, rest = 2 * K / (j + 1), y - fitted
        sums = rest[order].cumsum(axis=1)[cuts]
        sides = (sums, sizes), (rest.sum() - sums, len(y) - sizes)
        least = rest @ rest + min((step**2 * n - 2 * step * abs(s)).min() for s, n in sides)
        fitted += np.sign(weight) * step * unit(X)
        worst = max(worst, ((y - fitted) @ (y - fitted) - least) / len(y))
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--columns", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--weight-bound", type=float, default=5.0)
    options = parser.parse_args()
    X, y = make_friedman1(options.rows, options.columns, noise=1.0, random_state=0)
    y = (y - y.mean()) / y.std()
    ours = GreedyNetworkRegressor(n_rounds=options.rounds, weight_bound=options.weight_bound)
    binned = HistGradientBoostingRegressor(
        max_depth=1, max_iter=options.rounds, early_stopping=False
    )
    plain = GradientBoostingRegressor(max_depth=1, n_estimators=options.rounds)
    with threadpool_limits(1):
        own = seconds(ours, X, y, 5)
        print(f"GreedyNetworkRegressor: {own:.3f} s of CPU")
        for peer, repeats, target in ((binned, 5, 0.5), (plain, 1, 10)):
            taken = seconds(peer, X, y, repeats)
            ratio = f"{taken / own:.2f} times as long (target {target})"
            print(f"{type(peer).__name__}: {taken:.3f} s, {ratio}")
        shortfall = worst_shortfall(ours.network_, X, y, options.weight_bound)
    print(f"A scan of every stump beats a round by at most {shortfall:.1e}")
    raise SystemExit(int(shortfall > 1e-12))


if __name__ == "__main__":
    main()
