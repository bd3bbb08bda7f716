import pytest

from symbounds.papers.checking import check_document
from symbounds.papers.context.conventions import stated_habits
from symbounds.papers.tex import read_document


@pytest.mark.parametrize(
    "sentence",
    [
        "All logarithms are base 2.",
        "All logs in this paper are taken to the base $2$ unless stated otherwise.",
        r"We write $\ln$ for the natural and $\log$ for the base-$2$ logarithm.",
        r"Throughout, $\log(\cdot)$ denotes the binary logarithm.",
    ],
)
def test_a_stated_base_is_found(sentence):
    assert stated_habits([sentence]) == ["log base 2"]


@pytest.mark.parametrize(
    "sentence",
    [
        r"We write $\log_2$ for the logarithm to base 2.",
        r"Here $\log$ is natural and $\lg$ is base 2.",
        "Taking logarithms to base 2 gives the claim.",
        "Logarithms are not base 2.",
    ],
)
def test_other_talk_of_bases_is_no_convention(sentence):
    assert stated_habits([sentence]) == []


def test_a_stated_base_decides_unless_a_habit_is_given(last, tmp_path):
    step = last(r"All logarithms are base 2. We have \[ \log 2 \le 0.7 \]")
    assert (step.verdict, step.reading) == ("suspect", "log2(2) <= 7/10")
    report = check_document(read_document(tmp_path / "paper.tex"), jobs=1, habits=["log base e"])
    assert report.steps[-1].verdict == "proved"
