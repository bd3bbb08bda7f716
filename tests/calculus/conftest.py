import pytest

from symbounds.calculus import Source
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.editions import Edition


@pytest.fixture(scope="session")
def checked():
    """Check the last of some entries, in a source made of them all."""
    checker = Checker(timeout=60)

    def check(*entries, edition="repaired"):
        source = Source("paper", "A paper", entries)
        return checker.check(Edition(source, edition)[entries[-1].key])

    return check
