"""Statuses, editions, sources and stored certificates, on small made-up papers."""

import json
from dataclasses import replace

import pytest
from symbounds.derivations.lee1996.chapter3.agnostic_learning import loss_cover
from sympy import Symbol, symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import (
    Cover,
    E,
    Source,
    assumption,
    erratum,
    function_class,
    lemma,
    m,
    repair,
)
from symbounds.calculus.checks import checking
from symbounds.prover import Outcome

x, t = symbols("x t")
F = function_class("F", -1, 1)
f = F.member("f")
UNIT = [0 <= x, x <= 1]


def direct(number="1", states=x**2 <= x, **more):
    return lemma(number, "Direct", given=UNIT, states=states, **more)(
        lambda proof: proof.conclude(proof.have(x**2 <= x))
    )


def user_of(used):
    return lemma("2", "A user", given=UNIT, states=used.states.lhs <= used.states.rhs + 1)(
        lambda proof: proof.conclude(proof.use(used))
    )


def by_prose(gap):
    prose = assumption("prose", gap=gap)(lambda: E(f) <= x)
    return lemma("1", "Prose", given=UNIT, states=E(f) <= x)(
        lambda proof: proof.conclude(proof.assume(prose()))
    )


@pytest.mark.parametrize(
    ("used", "status", "inherited", "exit_status"),
    [
        (direct(), "proved", "proved", 0),
        (by_prose(gap=False), "conditional", "conditional", 0),
        (by_prose(gap=True), "open", "open", 0),
        (lemma("1", "", given=UNIT, states=x**2 <= x, cites="X"), "cited", "conditional", 0),
        (lemma("1", "", given=UNIT, states=x**2 <= x, pending="later"), "open", "open", 0),
        (direct(states=x**2 <= (x + x**2) / 2), "unsupported", "unsupported", 1),
        (lemma("1", "", given=UNIT, states=x <= x**2, cites="X"), "false", "unsupported", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_statuses_are_inherited(used, status, inherited, exit_status):
    report = symbounds.check(Source("paper", "", [used, user_of(used)]), timeout=60)
    first, second = report.results
    assert (first.status, second.own_status, second.status) == (status, "proved", inherited)
    assert report.exit_status == exit_status
    assert bool(first.findings) == bool(exit_status)
    assert not second.findings
    assert second.assumed == first.assumed


def test_a_table_of_opaque_values_never_makes_a_result_false(checked):
    entry = lemma("1", "", given=[t > 0, m >= 1], states=Cover(t, F, m) <= 5)
    assert checked(entry(lambda proof: proof.trivial())).status == "unsupported"


def test_an_undecided_step_is_open_and_exits_with_3(monkeypatch):
    monkeypatch.setattr(checking, "decide", lambda claim, *_, **__: Outcome("unknown", claim))
    report = symbounds.check(Source("paper", "", [direct()]))
    assert (report.statuses, report.exit_status) == ({"open": 1}, 3)


def test_editions_apply_patches_in_order_and_users_take_what_is_stated():
    patches = [repair("B", states=x**2 <= 2 * x), erratum("A", page="7", states=x**2 <= 3 * x)]
    used = direct(states=x**2 <= 4 * x, patches=patches)
    paper = Source("paper", "", [used, user_of(used)])
    for edition, factor, mended in [("printed", 4, 0), ("errata", 3, 1), ("repaired", 2, 2)]:
        first, second = symbounds.load(paper, edition).values()
        assert (first.printed, first.stated, first.derived) == (4 * x, factor * x, x)
        assert second.derived == factor * x
        assert sum(finding.mended for finding in first.check(timeout=60).findings) == mended


def test_a_source_can_use_an_installed_one():
    entry = lemma("1", "", given=loss_cover.given, states=loss_cover.states)
    paper = Source("paper", "", [entry(lambda proof: proof.conclude(proof.use(loss_cover)))])
    assert [used.id for used in symbounds.load(paper)["lem-1"].uses] == ["lee1996:lem-3.4"]


def test_circular_derivations_are_refused(checked):
    first = lemma("1", "", states=x <= 0)(lambda proof: proof.conclude(proof.use(second)))
    second = lemma("2", "", states=x <= 0)(lambda proof: proof.conclude(proof.use(first)))
    with pytest.raises(InputError, match="Lemma 2 uses Lemma 1 uses Lemma 2"):
        checked(first, second)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: lemma("1", "", states=x == 0), "is no relation"),
        (lambda: lemma("1", "", states=x <= Symbol("p", positive=True)), "make p plain"),
        (lambda: Source("paper", "", [direct(), direct()]), "declares Lemma 1 twice"),
        (lambda: Source("paper", "", [lemma("1", "", states=x <= 0)]), "needs a derivation"),
        (lambda: direct().changed({"state": x <= 0}), "no 'state' to change"),
        (lambda: symbounds.load("lee1996", "first"), "no edition 'first'"),
        (lambda: symbounds.load("lee"), "the sources are .*lee1996"),
        (lambda: symbounds.load("lee1996")["cor-3.10"], "several items"),
        (lambda: symbounds.check("lee1996:thm-3.5"), "did you mean lee1996:cor-3.5"),
        (lambda: symbounds.check("anthony-bartlett:cor-3.5"), "no result"),
        (lambda: symbounds.check(symbounds.load("lee1996"), edition="printed"), "one edition"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(declare, message):
    with pytest.raises(InputError, match=message):
        declare()


@pytest.mark.parametrize(
    "name", ["cor-3.10.3", "lee1996:cor-3.10.3", "Corollary 3.10(3)", "cor. 3.10 (3)"]
)
def test_a_result_has_several_names(name):
    edition = symbounds.load("lee1996")
    assert edition[name].id == "lee1996:cor-3.10.3"
    assert name in edition
    assert "cor-3.10.4" not in edition


@pytest.fixture
def searches(monkeypatch):
    """The claims that are searched for."""
    seen, decide = [], checking.decide

    def recording(claim, timeout, offer, **options):
        seen.append(claim)
        return decide(claim, timeout, offer, **options)

    monkeypatch.setattr(checking, "decide", recording)
    return seen


def test_certificates_are_written_only_on_request_and_then_replayed(tmp_path, searches):
    folder = tmp_path / "certificates"
    paper = Source("paper", "", [direct()], certificates=folder)
    symbounds.check(paper, timeout=60)
    assert not folder.exists()
    ((path, count),) = symbounds.certify(paper, timeout=60).files.items()
    assert count == len(json.loads(path.read_text())) > 0
    written = path.read_text()
    searches.clear()
    symbounds.certify(paper, timeout=60)
    assert not searches
    assert path.read_text() == written
    assert symbounds.check(paper, fresh=True, timeout=60).statuses == {"proved": 1}
    assert len(searches) == count


def test_each_module_has_its_file_and_what_is_unused_goes(tmp_path):
    first, second = (
        replace(direct(), module="one"),
        replace(direct("2", x**2 <= 2 * x), module="two"),
    )
    symbounds.certify(Source("paper", "", [first, second], certificates=tmp_path), timeout=60)
    (tmp_path / "notes.json").write_text('{"mine": 1}')
    larger = json.loads((tmp_path / "two.json").read_text())
    symbounds.certify(
        Source("paper", "", [replace(direct("2"), module="two")], certificates=tmp_path), timeout=60
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.json", "two.json"]
    assert len(json.loads((tmp_path / "two.json").read_text())) < len(larger)


def test_only_a_claim_that_no_step_needs_is_given_up_for_good(tmp_path, monkeypatch):
    searches = []

    def undecided(claim, *_, **__):
        searches.append(claim)
        return Outcome("unknown", claim)

    monkeypatch.setattr(checking, "decide", undecided)
    cited = lemma("2", "", given=UNIT, states=x**3 <= x, cites="X")
    paper = Source("paper", "", [direct(states=x**2 <= 2 * x), cited], certificates=tmp_path)
    assert len(symbounds.certify(paper).undecided) == 2
    searches.clear()
    assert symbounds.load(paper)["lem-2"].check().status == "cited"
    assert not searches
    assert symbounds.load(paper)["lem-1"].check().status == "open"
    assert len(searches) == 2


def test_a_replay_is_not_held_to_the_time_limit_of_a_search(tmp_path):
    paper = Source("paper", "", [direct()], certificates=tmp_path)
    symbounds.certify(paper, timeout=60)
    assert symbounds.check(paper, timeout=1e-6).statuses == {"proved": 1}


@pytest.mark.parametrize("damage", [lambda s: s.replace("refuted", "proved"), lambda s: s[:20]])
def test_a_damaged_store_changes_no_verdict(tmp_path, damage):
    paper = Source("paper", "", [direct(states=x**2 <= x / 2)], certificates=tmp_path)
    (path,) = symbounds.certify(paper, timeout=60).files
    assert damage(path.read_text()) != path.read_text()
    path.write_text(damage(path.read_text()))
    assert symbounds.check(paper, timeout=60).statuses == {"false": 1}
