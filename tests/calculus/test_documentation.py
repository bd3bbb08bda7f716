"""The Python examples on the pages about results run, and their assertions hold."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "page", ["checking.md", "derivations.md", "classics.md", "constants.md", "tightening.md"]
)
def test_the_examples_run(page):
    source = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", source, re.DOTALL)
    assert "\nassert " in example
    exec(compile(example, page, "exec"), {"__name__": "example"})
