"""Findings, their evidence and errata sheets, on small made-up papers."""

import pytest
from sympy import Rational, symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import (
    Correction,
    Cover,
    Source,
    assumption,
    doubt,
    erratum,
    figure,
    function_class,
    gap,
    holds,
    lemma,
    relation,
    repair,
)
from symbounds.display.findings_page import page
from symbounds.display.reports import show_report

x, t = symbols("x t")
F = function_class("F", -1, 1)
UNIT = [0 <= x, x <= 1]
EDITIONS = ("printed", "errata", "repaired")


def squares(*patches, states=x**2 <= x, printed_factor=1):
    @lemma("1", "Squares", given=UNIT, states=states, patches=patches)
    def entry(proof, factor=printed_factor, spare=1):
        proof.have(x**3 <= factor * x)
        proof.have(x**4 <= spare * x)
        proof.conclude(proof.have(x**2 <= x))

    return entry


def slip(*patches):
    return squares(*patches, printed_factor=Rational(1, 2))


def report(entry, edition="repaired"):
    return symbounds.check(Source("paper", "", [entry]), edition=edition, timeout=60)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_finding_is_computed_from_its_patch_in_every_edition(checked, edition):
    (found,) = checked(slip(repair("Half.", at="line 2", factor=1)), edition=edition).findings
    assert (found.place, found.rank, found.survives) == ("Lemma 1, line 2", "proof", "yes")
    assert (found.printed, found.derived, found.repair) == ("x^3 <= x/2", "x^3 <= x", "factor: 1")
    assert Rational(found.evidence.witness["x"]) ** 2 > Rational(1, 2)
    assert found.mended == (edition == "repaired")


def test_a_needless_patch_cannot_borrow_the_evidence_of_another(capsys):
    done = report(slip(repair("Half.", factor=1), repair("Needless.", spare=2)))
    assert [finding.evidence.verdict for finding in done.findings] == ["holds", "fails"]
    assert (done.statuses, done.exit_status) == ({"proved": 1}, 1)
    show_report(done)
    assert "NO EVIDENCE" in capsys.readouterr().out


def test_a_changed_statement_is_false_only_with_a_counterexample(checked):
    ranks = []
    for printed in (x**2 <= x / 2, x**2 <= (x + x**2) / 2):
        (found,) = checked(squares(repair("", states=x**2 <= x), states=printed)).findings
        ranks.append((found.rank, found.survives))
    assert ranks == [("false", "no"), ("statement", "restated")]


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        (lambda proof: proof.refute(x**2 <= x, given=[x > 0]), "holds"),
        (lambda proof: proof.have(relation(Rational(1, 10), ">", 0)), "holds"),
        (lambda proof: proof.refute(x**2 <= x, given=UNIT), "fails"),
        (lambda proof: proof.refute(x**2 <= x, given=[x > 1, x < 0]), "fails"),
        (lambda proof: proof.have(x**2 <= x), "fails"),
        (lambda proof: proof.assume(two_functions()), "fails"),
        (lambda proof: None, "fails"),
        (lambda proof: proof.contradict(x=Rational(1, 2)), "fails"),  # The statement holds.
        (lambda proof: proof.contradict(x=2), "fails"),  # A hypothesis does not.
    ],
)
def test_written_evidence_can_fail(checked, evidence, verdict):
    check = checked(squares(repair("", evidence=evidence)), edition="printed")
    assert (check.findings[0].evidence.verdict, check.status) == (verdict, "proved")


@assumption("two functions")
def two_functions():
    """The constants -1 and 1 need two centres."""
    return Cover(Rational(1, 2), F, 1) >= 2


def two_centres(proof):
    proof.contradict(t=Rational(1, 2), by=proof.assume(two_functions()))


def cover_bound(*patches):
    return lemma("1", "", cites="X", given=[t > 0], states=Cover(t, F, 1) <= 1, patches=patches)


def test_a_counterexample_makes_a_cited_result_false_until_it_is_restated(checked):
    entry = cover_bound(
        erratum("", page="1", states=Cover(t, F, 1) <= 1 + t),
        repair("", evidence=two_centres, states=Cover(t, F, 1) <= 1 + 1 / t),
    )
    checks = [checked(entry, edition=edition) for edition in EDITIONS]
    assert [check.status for check in checks] == ["false", "false", "cited"]
    assert checks[0].because() == ["it has a counterexample, which assumes 'two functions'"]
    assert checked(cover_bound(repair("", evidence=two_centres))).status == "false"


def test_a_supposed_table_of_values_is_no_counterexample(checked):
    def supposed(proof):
        many = Cover(Rational(1, 2), F, 1) >= 2
        proof.contradict(t=Rational(1, 2), by=proof.suppose(many).have(many))

    with pytest.raises(InputError, match=r"test_findings.py:\d+: in the evidence on Lemma 1"):
        checked(cover_bound(repair("", evidence=supposed)))


def test_gaps_doubts_and_figures(checked):
    assert checked(squares(gap("Why?"))).status == "open"
    assert checked(squares(doubt("Perhaps."))).status == "proved"
    assert report(squares(gap("Why?"))).exit_status == 0
    stalls = repair("It stalls.", evidence=lambda proof: proof.refute(x <= 0), fix="Reset it.")
    entry = figure("1", "LOOP", states=holds("the loop ends"), patches=[stalls])
    assert checked(entry, edition="errata").status == "unsupported"
    assert checked(entry).status == "conditional"
    assert checked(entry).findings[0].rank == "algorithm"


def test_a_false_statement_comes_before_a_misprint():
    patches = repair("A", rank="misprint", factor=1), repair("B", states=x**2 <= x)
    entry = squares(*patches, states=x**2 <= x / 2, printed_factor=0)
    assert [f.rank for f in report(entry, "printed").findings] == ["false", "misprint"]


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: repair("", rank="false"), "others are computed"),
        (lambda: gap("", states=x <= 1), "has no repair"),
        (lambda: Correction("1", "", "grave"), "not 'grave'"),
        (lambda: judged(slip(erratum("", page="2", factor=1))), "page 2 is not on the sheet"),
    ],
)
def test_bad_declarations_are_named(declare, message):
    with pytest.raises(InputError, match=message):
        declare()


def judged(*entries):
    sheet = [Correction("1", "", "mathematical", ["lem-1"])]
    (entry,) = symbounds.errata(Source("paper", "", entries, errata=sheet), timeout=60)
    return entry


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        (slip(erratum("", page="1", factor=1)), "confirmed"),
        (slip(erratum("", page="1", factor=Rational(3, 4))), "fails"),
        (squares(erratum("", page="1", factor=2)), "unconfirmed"),
        (squares(), "unconfirmed"),
        (
            squares(
                erratum("", page="1", states=x**2 <= x, evidence=lambda p: p.refute(2 * x <= x)),
                states=x**2 <= 2 * x,
            ),
            "sharpens",
        ),
        (
            squares(erratum("", page="1", factor=1), states=x**2 <= x / 2, printed_factor=0),
            "incomplete",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_erratum_can_be_wrong(entry, verdict):
    assert judged(entry).verdict == verdict


def test_consequences_are_derived():
    used = squares(erratum("", page="1", states=x**2 <= 3 * x), states=x**2 <= x / 2)
    user = lemma("2", "", given=UNIT, states=x**2 <= x)(lambda p: p.conclude(p.use(used)))
    (consequence,) = judged(used, user).to_json()["consequences"]
    assert (consequence["becomes"], consequence["own_status"]) == ("3*x", "unsupported")


def test_an_authors_words_stay_text_in_markdown():
    entry = squares(doubt("a | b <script> *c*\n# d", printed="`x`"))
    written = page(symbounds.findings(Source("paper", "", [entry]), timeout=60))
    assert r"a \| b \<script\> \*c\* \# d" in written
    assert "`` `x` ``" in written
