"""CONSTRUCT and SMOOTHLEARN as scikit-learn regressors."""

from functools import partial
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from symbounds.learning import construct, random_units, smoothlearn
from symbounds.learning.inputs import Floats, whole
from symbounds.learning.least_squares import left_out_error

try:
    from sklearn.base import BaseEstimator, RegressorMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "symbounds.estimators needs scikit-learn 1.6 or later: pip install 'symbounds[sklearn]'"
    ) from error

__all__ = ["GreedyNetworkRegressor", "SmoothRegressor"]

RADII = [2.0**power for power in range(-14, 4)]


class GreedyNetworkRegressor(RegressorMixin, BaseEstimator):
    """CONSTRUCT: a network of threshold units, built by adding the best unit in each round.

    Parameters
    ----------
    fan_in : int, default=1
        The most columns that a unit reads. The cost grows like (rows * columns) ** fan_in.
    n_rounds : int, default=100
        The number of units. The training error is within 4 * weight_bound**2 / n_rounds of the
        least that any network within the weight bound has.
    weight_bound : float, default=1.0
        The sum of the sizes of the output weights, and so a bound on the predictions. The targets
        are not rescaled: it should be about their total variation.

    Attributes
    ----------
    network_ : Network
        Its `units`, their `weights`, and the training `errors` after each round.
    """

    def __init__(self, fan_in: int = 1, n_rounds: int = 100, weight_bound: float = 1.0) -> None:
        self.fan_in = fan_in
        self.n_rounds = n_rounds
        self.weight_bound = weight_bound

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        rounds = whole("n_rounds", self.n_rounds)
        self.network_ = construct(X, y, rounds, weight_bound=self.weight_bound, fan_in=self.fan_in)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "network_")
        return self.network_(validate_data(self, X, dtype=np.float64, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # The score that scikit-learn expects is on targets of variance 1, which need more weight.
        tags.regressor_tags.poor_score = (
            isinstance(self.weight_bound, Real) and self.weight_bound < 2
        )
        return tags


class SmoothRegressor(RegressorMixin, BaseEstimator):
    """SMOOTHLEARN: random hidden units, with output weights fitted by bounded least squares.

    The box that holds the training points is mapped onto the algorithm's domain, [-pi, pi]^n.

    Parameters
    ----------
    basis : {"sinusoid", "threshold", "sigmoid"}, default="sinusoid"
    n_units : int, default=100
        The number of parameters drawn. Each gives a sine and a cosine, or one unit of another kind.
    random_state : int, RandomState or None, default=None
    radius : float or None, default=None
        The window from which the parameters are drawn: a wider one gives rougher functions. By
        default, the power of 2 with the least leave-one-out error. Thresholds do not depend on it.
    bound : float or None, default=None
        No prediction is larger than this in size. By default, twice the largest |y|.

    Attributes
    ----------
    network_ : SmoothNetwork
        The fitted function on [-pi, pi]^n.
    radius_ : float
        The radius that was used.
    """

    def __init__(
        self,
        basis: str = "sinusoid",
        n_units: int = 100,
        random_state: Any = None,
        *,
        radius: float | None = None,
        bound: float | None = None,
    ) -> None:
        self.basis = basis
        self.n_units = n_units
        self.random_state = random_state
        self.radius = radius
        self.bound = bound

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, targets = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        self.low_, self.high_ = points.min(axis=0), points.max(axis=0)
        points, targets = self._in_domain(points), targets.astype(float)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        units = partial(random_units, self.basis, points.shape[1], self.n_units, rng=seed)
        if self.radius is not None or self.basis == "threshold":
            self.radius_ = 1.0 if self.radius is None else self.radius
        else:
            few = slice(None, None, 1 + len(points) // 2000)  # enough rows to choose one number
            errors = [left_out_error(units(r)(points[few]), targets[few]) for r in RADII]
            self.radius_ = RADII[np.argmin(errors)]
        bound = (2 * np.abs(targets).max() or 1) if self.bound is None else self.bound
        self.network_ = smoothlearn(points, targets, units(self.radius_), bound)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "network_")
        return self.network_(self._in_domain(validate_data(self, X, dtype=np.float64, reset=False)))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # In the ten dimensions of scikit-learn's test, most random thresholds miss all the data.
        tags.regressor_tags.poor_score = self.basis == "threshold"
        return tags

    def _in_domain(self, X: Floats) -> Floats:
        extent = self.high_ - self.low_
        share = np.divide(X - self.low_, extent, out=np.full_like(X, 0.5), where=extent > 0)
        return np.pi * (2 * share - 1)
