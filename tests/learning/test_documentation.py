import doctest
from pathlib import Path


def test_the_examples_of_the_manual_run():
    page = Path(__file__).parents[2] / "docs" / "learning.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
