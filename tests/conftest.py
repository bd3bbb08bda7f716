import json

import pytest
from hypothesis import HealthCheck, settings

from symbounds.calculus.checks import checking

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def replay_each_certificate_once():
    """Many tests check the same shipped results, and a replay always ends the same way."""
    replay, outcomes = checking.Checker._replay_or_search, {}

    def remembered(checker, claim, offer):
        if offer is None:
            return replay(checker, claim, offer)
        key = claim, json.dumps(offer)
        if key not in outcomes:
            outcomes[key] = replay(checker, claim, offer)
        return outcomes[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking.Checker, "_replay_or_search", remembered)
        yield
