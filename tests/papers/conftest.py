import pytest

from symbounds.papers.checking import check_document
from symbounds.papers.tex import read_document


@pytest.fixture
def check(tmp_path):
    """The report on a paper with the given body."""

    def check(body):
        path = tmp_path / "paper.tex"
        path.write_text(body)
        return check_document(read_document(path), jobs=1)

    return check


@pytest.fixture
def last(check):
    """The last claim of a paper with the given body."""
    return lambda body: [step for step in check(body).steps if step.claim][-1]
