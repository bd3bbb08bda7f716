"""Runs symbounds, SymPy, Z3 and cvc5 on files of claims, and prints a table of what each decides.

    python tests/benchmarks/compare_provers.py CLAIMS.jsonl... --timeout 5

A line is a batch line with a label: `"truth": true | false`, or `"expect"` with a verdict or
"not-proved". Exits with 1 if symbounds gives a wrong verdict.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import peers

from symbounds import workers
from symbounds.display.console import progress
from symbounds.kernel.terms import Claim
from symbounds.notation import read_claim
from symbounds.prover import decide

TOOLS = ["symbounds", *peers.PEERS]


@dataclass(frozen=True)
class Case:
    id: str
    claim: Claim
    expect: str  # a verdict, or "not-proved"


@dataclass(frozen=True)
class Run:
    case: Case
    verdict: str
    seconds: float
    trusts: tuple[str, ...] = ()

    @property
    def is_right(self) -> bool:
        if self.case.expect == "not-proved":
            return self.verdict != "proved"
        return self.verdict == self.case.expect

    @property
    def is_wrong(self) -> bool:
        return self.verdict != "unknown" and not self.is_right

    @property
    def is_decided(self) -> bool:
        return self.verdict != "unknown" and self.is_right


def read_cases(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [
        Case(
            entry["id"],
            read_claim(entry["claim"], entry.get("given"), entry.get("integers")),
            entry.get("expect") or ("proved" if entry["truth"] else "refuted"),
        )
        for entry in map(json.loads, filter(str.strip, lines))
    ]


def run(tool: str, case: Case, timeout: float) -> Run:
    """Every tool runs in a worker that has loaded its libraries before the clock starts."""
    if tool == "symbounds":
        outcome = decide(case.claim, timeout, warm=True)
        return Run(case, outcome.verdict, outcome.seconds, outcome.trusts)
    try:
        ask = peers.PEERS[tool]
        return Run(case, *workers.run(ask, case.claim, timeout=timeout, prepare=peers.load))
    except workers.WorkerFailed as failure:
        return Run(case, "unknown", failure.seconds)


def run_all(tool: str, cases: list[Case], timeout: float, jobs: int) -> list[Run]:
    runs = {}
    with progress(tool, len(cases)) as advance:
        for index, result in workers.in_parallel(
            lambda case: run(tool, case, timeout), cases, jobs
        ):
            runs[index] = result
            advance()
    return [runs[index] for index in range(len(cases))]


def row(runs: list[Run], ours: list[Run] | None) -> dict[str, str]:
    def score(expect: str) -> str:
        right = [run.is_right for run in runs if run.case.expect == expect]
        return f"{sum(right)} of {len(right)}" if right else "-"

    seconds = [run.seconds for run in runs if run.is_decided]
    pairs = zip(ours, runs, strict=True) if ours and ours is not runs else []
    ratios = [a.seconds / b.seconds for a, b in pairs if a.is_decided and b.is_decided]
    return {
        "True, proved": score("proved"),
        "False, refuted": score("refuted"),
        "Traps avoided": score("not-proved"),
        "Wrong": str(sum(run.is_wrong for run in runs)),
        "Median seconds": f"{median(seconds):.3f}" if seconds else "-",
        "Our time / theirs": f"{median(ratios):.2f} on {len(ratios)} claims" if ratios else "-",
    }


def report(results: dict[str, list[Run]]) -> None:
    ours = results.get("symbounds")
    rows = [{"Tool": tool} | row(runs, ours) for tool, runs in results.items()]
    widths = {key: max(len(key), *(len(cells[key]) for cells in rows)) for key in rows[0]}
    for cells in [{key: key for key in widths}, {k: "-" * w for k, w in widths.items()}, *rows]:
        print("|", " | ".join(cells[key].ljust(width) for key, width in widths.items()), "|")
    print("\nTimes are medians over decided claims; a ratio is over those that both tools decide.")
    if ours:
        proofs = [run for run in ours if run.verdict == "proved"]
        alone = sum("z3" not in run.trusts for run in proofs)
        print(f"Our proofs that replay without Z3: {alone} of {len(proofs)}")
        if undecided := [run.case.id for run in ours if run.verdict == "unknown"]:
            print("Undecided by symbounds:", *undecided)
    for tool, runs in results.items():
        if wrong := [f"{run.case.id} ({run.verdict})" for run in runs if run.is_wrong]:
            print(f"Wrong by {tool}:", ", ".join(wrong))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--timeout", type=float, default=5, help="seconds a claim (default: 5)")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--jobs", type=int, default=1, help="claims at a time (default: 1)")
    options = parser.parse_args()
    any_wrong = False
    for path in options.files:
        cases = read_cases(path)
        results = {
            tool: run_all(tool, cases, options.timeout, options.jobs) for tool in options.tools
        }
        print(f"\n{path.name}: {len(cases)} claims, {options.timeout:g} s each\n")
        report(results)
        any_wrong |= any(run.is_wrong for run in results.get("symbounds", []))
    return int(any_wrong)


if __name__ == "__main__":
    sys.exit(main())
