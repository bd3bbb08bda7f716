"""What must hold of the shipped sources as wholes, in every edition."""

import runpy
from pathlib import Path

import pytest
import sympy

from symbounds.calculus.checks import certificates
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.checks.errata import judge
from symbounds.calculus.checks.survey import survey
from symbounds.calculus.declarations import sources
from symbounds.calculus.formulas.statements import conclusions_of
from symbounds.display.findings_page import page
from symbounds.reductions.opaque import Inert

ROOT = Path(__file__).parents[2]
SOURCES = list(map(sources.installed, sources.installed_ids()))
LEE = sources.installed("lee1996")
NUMBERED = {
    "thm": "3.2 3.6 3.7 4.3 4.4 5.1 5.2 6.1 6.2 6.3 6.5 6.6 6.7 6.10 6.12 7.1 7.2 7.3 A.1 A.2 "
    "A.11 A.14",
    "lem": "3.1 3.4 3.8 3.9 4.2 4.5 4.6 4.8 5.5 5.6 5.7 6.4 6.11 6.13 6.15 A.3 A.4 A.5 A.6 A.7 "
    "A.8 A.9 A.10 A.12 A.13 A.16 A.17 B.1 B.2 B.6 B.7 B.9 B.11 B.13 B.14 B.15",
    "cor": "3.3 3.5 3.10 3.11 5.3 5.4 6.14 6.16 A.15 B.3 B.4 B.5 B.8 B.10 B.12 B.16",
    "claim": "4.7",
}


@pytest.fixture(scope="module")
def checker():
    return Checker(timeout=60)


@pytest.fixture(scope="module")
def surveyed(checker):
    """The survey, with the claims that it raised and those that it had to search for."""
    found = survey(SOURCES, checker)
    return found, {key: set(claims) for key, claims in checker.claims.items()}, {*checker.searched}


@pytest.fixture(scope="module")
def found(surveyed):
    return surveyed[0]


@pytest.fixture(scope="module")
def sheet(found, checker):
    return judge(found.reports[LEE]["repaired"].results[0].result.edition, checker)


def test_all_75_numbered_results_of_the_thesis_are_there():
    wanted = [
        f"{kind}-{number}" for kind, numbers in NUMBERED.items() for number in numbers.split()
    ]
    assert len(set(wanted)) == 75
    assert [key for key in wanted if not LEE.keys_for(key)] == []
    assert [entry.name for entry in LEE.entries.values() if entry.pending] == []


def test_the_stores_have_no_miss_and_nothing_stale(surveyed):
    _, claims, searched = surveyed
    assert not searched, "run `symbounds certify` on both sources"
    needed = {
        certificates.file_of(source.certificates, module): set(map(certificates.key, raised))
        for (source, module), raised in claims.items()
        if raised
    }
    files = [file for source in SOURCES for file in source.certificates.glob("*.json")]
    assert {file: set(certificates.read(file)) for file in files} == needed


def test_only_the_repaired_edition_passes(found):
    statuses = {name: report.exit_status for name, report in found.reports[LEE].items()}
    assert statuses == {"printed": 1, "errata": 1, "repaired": 0}
    assert found.latest.exit_status == 0


def test_every_failure_is_on_record_and_no_step_is_undecided(found):
    for report in (report for editions in found.reports.values() for report in editions.values()):
        assert "unknown" not in report.verdicts
        assert [f.place for f in report.findings if not f.on_record or f.evidence.problem] == []


def test_no_assumed_step_is_a_closed_form_inequality(found):
    checks = [c for editions in found.reports.values() for r in editions.values() for c in r]
    steps = [step for checked in checks for step in checked.steps]
    steps += [step for finding in found.findings for step in finding.evidence.steps]
    facts = [fact for step in steps if step.step.assumption for fact in step.step.yields]
    assert len(facts) > 100
    # The conclusions of an implication count too, though the whole is opaque.
    claims = {claim for fact in facts for claim in conclusions_of(fact.relation)}
    assert [c for c in claims if isinstance(c, sympy.Rel) and not c.has(Inert)] == []


def test_the_page_of_findings_is_current(found):
    written = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    assert written == page(found), "run `symbounds findings --markdown > docs/findings.md`"


def test_every_erratum_is_on_the_sheet_and_every_mathematical_entry_has_one(sheet):
    patches = [patch for entry in LEE.entries.values() for patch in entry.patches_in("errata")]
    assert len(sheet.entries) == 27
    assert sum(len(entry.findings) for entry in sheet) == len(patches)
    for entry in sheet:
        correction = entry.correction
        assert bool(entry.findings) != bool(correction.summary), entry
        assert all(map(LEE.keys_for, correction.results)), entry
        shown = any(finding.evidence.verdict == "holds" for finding in entry.findings)
        assert shown == (correction.kind == "mathematical"), entry


def test_the_verdicts_on_the_sheet(sheet):
    verdicts = [(e.correction.page, e.verdict) for e in sheet if e.verdict != "no-formula"]
    assert verdicts == [
        ("21", "sharpens"),
        ("25, 26", "confirmed"),
        ("32", "incomplete"),
        ("32", "incomplete"),
        ("41", "fails"),
        ("51", "confirmed"),
        ("54", "incomplete"),
        ("84", "no-change"),
        ("91", "confirmed"),
        ("102", "confirmed"),
    ]


def test_corollaries_5_3_and_5_4_are_changed_accordingly(sheet):
    (entry,) = (entry for entry in sheet if entry.correction.page == "41")
    follow = {c["id"]: c for c in entry.to_json()["consequences"]}
    for corollary in (follow["lee1996:cor-5.3"], follow["lee1996:cor-5.4"]):
        assert "16*" in corollary["becomes"]
        assert "16*" not in corollary["printed"]


@pytest.fixture(scope="module")
def mutation():
    return runpy.run_path(str(ROOT / "tests" / "benchmarks" / "mutate_constants.py"))


def test_the_largest_constant_of_each_bound_cannot_move(found, checker, mutation):
    """The benchmark moves the other constants too."""
    by_result = filter(None, map(mutation["constants"], found.latest))
    largest = [max(listed, key=lambda c: max(abs(c.value.p), c.value.q)) for listed in by_result]
    assert {875, 7000, 9216, 14000} <= {n for c in largest for n in (c.value.p, c.value.q)}
    assert list(map(str, mutation["missed"](largest, checker))) == []


def test_a_constant_with_room_to_move_is_missed(found, checker, mutation):
    (looser,) = (c for c in found.latest if c.result.id == "anthony-bartlett:thm-16.2")
    result, bound = looser.result, 2 * looser.result.stated
    statement = result.statement.func(result.statement.lhs, bound)
    constant = mutation["Constant"](result, statement, statement, (0,), bound.args[0])
    assert mutation["missed"]([constant], checker) == [constant]
