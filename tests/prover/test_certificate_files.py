import json
from pathlib import Path

import pytest

from symbounds import InputError, prove, verify

LONG = 120
STORED = Path(__file__).parents[1] / "format_1/claims/proved.searched.json"


def changed(**fields):
    return json.dumps(json.loads(STORED.read_text()) | fields)


def test_a_file_that_an_editor_saved_as_utf_16_replays(tmp_path):
    (file := tmp_path / "proof.json").write_text(STORED.read_text(), encoding="utf-16")
    assert verify(file, timeout=LONG)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not JSON"),
        (STORED.read_text()[:-20], "cut short"),
        ("[" * 100_000, "not JSON"),
        ('{"verdict": "proved"}', "not a certificate"),
        (changed(version=2), "version 2 .* upgrade"),
        (changed(claim=None), "claim is malformed"),
        (changed(claim=["(<= x"]), "claim is malformed"),
        (changed(claim=["(< 0 " + "(exp " * 5000 + "x" + ")" * 5001]), "nested too deeply"),
        (changed(claim=["(< x x)"]), "rejected"),
        (changed(proofs=[[{"rule": "trust me"}]]), "rejected"),
        (changed(given=[]), "rejected"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (file := tmp_path / "proof.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        verify(file, timeout=LONG)


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match="cannot read nowhere"):
        verify("nowhere")


def test_a_variable_may_not_pose_as_a_constant():
    posing = prove("x > 3", timeout=LONG).certificate | {"claim": ["(> π 3)"], "point": {"π": "0"}}
    with pytest.raises(InputError, match="cannot spell"):
        verify(posing)
