import pytest

import symbounds


@pytest.mark.parametrize("name", ["sublearn", "splitting", "construct", "random-signs-on-a-cover"])
def test_the_printed_form_is_violated_and_the_repaired_one_is_not(name):
    runs = (symbounds.simulate(name, edition=e, jobs=1) for e in ("printed", "repaired"))
    assert [run.experiments[0].verdict for run in runs] == ["violated", "consistent"]
