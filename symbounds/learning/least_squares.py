"""Least squares under bounds on linear functions of the weights."""

import numpy as np
from numpy.typing import ArrayLike

from symbounds.learning.inputs import Floats, positive, shares, table, vector

# Random units are nearly dependent. This multiple of the squared weights is added to the mean
# squared error, so that the minimiser is unique and can be computed.
RIDGE = 1e-12
TOLERANCE = 1e-7  # the share of the bound by which a constraint may be broken
MAX_EXCHANGES = 100  # of constraints in the working set; about ten are usual


class BoundedFit:
    """One least squares problem, to be solved under a growing list of constraints.

    In coordinates where the loss is a squared distance, the fit is the nearest point of a
    polyhedron, and the dual of that problem is a non-negative least squares problem.
    """

    def __init__(
        self, features: Floats, y: ArrayLike, bound: float, weights: ArrayLike | None
    ) -> None:
        rows, columns = features.shape
        self.bound = positive("bound", bound)
        roots = np.sqrt(shares("weights", weights, rows))
        system = np.column_stack([features, vector("y", y, rows) / self.bound]) * roots[:, None]
        ridge = np.sqrt(RIDGE) * (np.abs(features).max() or 1) * np.eye(columns, columns + 1)
        triangle = np.asarray(np.linalg.qr(np.vstack([system, ridge]), mode="r"))[:columns]
        self.to_weights = np.linalg.inv(triangle[:, :-1])
        self.unconstrained = self.to_weights @ triangle[:, -1]
        self.solution = self.unconstrained
        self.active = np.empty((0, columns))  # the rows a for which a @ solution = 1

    def within(self, constraints: Floats) -> Floats:
        """The best weights w with |constraints @ w| <= bound. Earlier constraints must recur."""
        working = self.active
        for _ in range(MAX_EXCHANGES):
            values = constraints @ self.solution
            worst = np.argsort(-np.abs(values))[: len(self.solution)]
            # Rounding breaks even the imposed constraints a little, and no other can do better.
            attained = (working @ self.solution).max(initial=1)
            broken = worst[np.abs(values[worst]) > attained + TOLERANCE]
            if not broken.size:
                break
            working = np.vstack([working, constraints[broken] * np.sign(values[broken, None])])
            working = working[self._project(working) > 0.9]
        # Shrinking removes what rounding has left of a violation.
        return self.bound * self.solution / max(1, np.abs(constraints @ self.solution).max())

    def _project(self, rows: Floats) -> Floats:
        """Solves under rows @ w <= 1, and returns the left sides."""
        from scipy.optimize import nnls

        normals, excess = rows @ self.to_weights, rows @ self.unconstrained - 1
        lengths = np.linalg.norm(normals, axis=1)
        scale = (excess / lengths).max()  # near the distance moved, which keeps the dual well posed
        dual = np.vstack([-normals.T, excess / scale]) / lengths
        goal = np.append(np.zeros(len(self.solution)), 1)
        multipliers = nnls(dual, goal, maxiter=100 * len(rows))[0]
        residual = dual @ multipliers - goal
        self.solution = self.unconstrained - self.to_weights @ residual[:-1] * scale / residual[-1]
        self.active = rows[multipliers > 0]
        return rows @ self.solution


def bounded_least_squares(
    features: ArrayLike,
    y: ArrayLike,
    constraints: ArrayLike,
    bound: float,
    *,
    weights: ArrayLike | None = None,
) -> Floats:
    """The w for which features @ w is nearest to y, subject to |constraints @ w| <= bound."""
    design = table("features", features)
    rows = table("constraints", constraints, design.shape[1])
    return BoundedFit(design, y, bound, weights).within(rows)


def left_out_error(features: Floats, y: Floats) -> float:
    """The mean squared leave-one-out error without constraints, in units of the largest |y|."""
    y = y / (np.abs(y).max() or 1)
    ridge = np.sqrt(RIDGE * len(y)) * np.abs(features).max() * np.eye(features.shape[1])
    basis = np.linalg.qr(np.vstack([features, ridge]))[0][: len(y)]
    freedom = np.maximum(1 - (basis**2).sum(axis=1), RIDGE / 100)
    return float(np.mean(((y - basis @ (basis.T @ y)) / freedom) ** 2))
