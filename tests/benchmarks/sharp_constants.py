"""Runs `best` on inequalities whose sharp constants are known, and counts the right answers.

python tests/benchmarks/sharp_constants.py [FILE] [--only TEXT] [--verbose]
"""

import argparse
import statistics
from collections import Counter
from pathlib import Path

import symbounds
from symbounds.notation import parse_term
from symbounds.prover.constants.closed_forms import value_of

VERDICTS = ("not-monotone", "always", "never")


def grade(expected, found):
    if expected in VERDICTS or not found:
        return "right" if found.verdict == expected else found.verdict
    sharp = value_of(parse_term(expected.lstrip("~")))
    ends = sorted(value_of(trial.value) for trial in (found.holds, found.fails))
    if any(abs(end - sharp) <= 1e-12 * abs(sharp) for end in ends):
        return "right"
    if not ends[0] < sharp < ends[1]:
        return "WRONG"
    return "right" if expected.startswith("~") else "only bracketed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).parent / "claims" / "sharp_constants.txt"
    parser.add_argument("file", nargs="?", type=Path, default=default)
    parser.add_argument("--only", default="", help="run the lines that hold this text")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    grades, seconds = Counter(), []
    for line in options.file.read_text(encoding="utf-8").splitlines():
        if line.startswith("#") or options.only not in line:
            continue
        expected, claim, given, integers, *_ = [part.strip() for part in line.split("|")] + ["", ""]
        found = symbounds.best(
            claim, "c", filter(None, given.split(";")), integers=integers.split()
        )
        grades[mark := grade(expected, found)] += 1
        grades["proved exact"] += found.exact
        seconds.append(found.seconds)
        shown = repr(found) if options.verbose or mark != "right" else found.message
        print(f"{mark:8}{found.seconds:5.1f} s  {claim[:50]:50}  {shown}", flush=True)
    print(dict(grades), f"of {len(seconds)}; median {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
