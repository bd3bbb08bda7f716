import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

from symbounds import InputError
from symbounds.estimators import GreedyNetworkRegressor, SmoothRegressor

X = np.random.default_rng(0).uniform(-3, 3, (300, 2))
WAVE = np.sin(X[:, 0]) + X[:, 1] / 2


@pytest.mark.parametrize(
    ("estimator", "must_score"),
    [
        (GreedyNetworkRegressor(n_rounds=10, weight_bound=2), True),
        (SmoothRegressor(n_units=12, radius=1e-3), True),
        (SmoothRegressor("threshold", n_units=12), False),
    ],
)
def test_scikit_learn_accepts_the_estimator(estimator, must_score):
    assert get_tags(estimator).regressor_tags.poor_score != must_score
    check_estimator(estimator, on_skip=None)


def test_a_search_over_a_pipeline_finds_the_fan_in():
    pipeline = make_pipeline(StandardScaler(), GreedyNetworkRegressor(n_rounds=5))
    search = GridSearchCV(pipeline, {"greedynetworkregressor__fan_in": [1, 2]}, cv=2)
    search.fit(X[:60], X[:60, 0] > X[:60, 1])
    assert search.best_params_ == {"greedynetworkregressor__fan_in": 2}


@pytest.mark.parametrize(
    ("basis", "score"), [("sinusoid", 0.99), ("sigmoid", 0.99), ("threshold", 0.7)]
)
def test_a_smooth_function_is_learnt_and_predictions_are_bounded(basis, score):
    model = SmoothRegressor(basis, 60, random_state=0).fit(1e4 + 100 * X[:200], WAVE[:200])
    assert model.score(1e4 + 100 * X[200:], WAVE[200:]) > score
    assert np.abs(model.predict(1e6 * X)).max() <= 2 * np.abs(WAVE).max()


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (GreedyNetworkRegressor(n_rounds=0), "n_rounds"),
        (GreedyNetworkRegressor(fan_in="two"), "fan_in"),
        (GreedyNetworkRegressor(weight_bound=np.inf), "weight_bound"),
        (GreedyNetworkRegressor(fan_in=5), "estimated cost"),
        (SmoothRegressor("relu"), "basis"),
        (SmoothRegressor(n_units=-1), "n_units"),
        (SmoothRegressor(radius=[1]), "radius"),
        (SmoothRegressor(bound=0, radius=1), "bound"),
    ],
)
def test_a_bad_parameter_is_named(estimator, message):
    with pytest.raises(InputError, match=message):
        estimator.fit(np.tile(X, 3), WAVE)


def test_only_the_estimators_need_scikit_learn():
    code = (
        "import sys; sys.modules['sklearn'] = None; import symbounds\n"
        "print(len(symbounds.learning.dichotomies([[0], [1]], 1))); symbounds.estimators"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stdout == "4\n"
    assert "pip install 'symbounds[sklearn]'" in run.stderr
