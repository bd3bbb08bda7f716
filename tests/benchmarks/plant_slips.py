"""Checks a paper, plants one slip in a copy of each checked step, and counts those reported.

python tests/benchmarks/plant_slips.py PAPER.tex [--list]

A slip changes a number, swaps a plus and a minus, or turns an inequality round. The copy keeps the
context of the step. Steps between plain numbers are counted apart, and so are hints: skipped steps
that are listed as worth a look. A slip may leave a step true: `--list` shows each, after the
warnings and hints on the paper as it stands.
"""

import re
import sys
import time
from collections import Counter
from random import Random

from symbounds import workers
from symbounds.notation.formulas import Habits
from symbounds.papers.checking import answer_to, check_document
from symbounds.papers.context.formulas import Unread
from symbounds.papers.context.paper import Paper
from symbounds.papers.tex import read_document
from symbounds.papers.verdicts import HINTS

CHECKED = ("proved", "holds-if")
TURNED = {r"\le": r"\ge", r"\ge": r"\le", "<": ">", ">": "<"}
SCRIPT = re.compile(r"_\{[^{}]*\}|_.|\^\{\([^{}]*\}|\^\{[a-z] ?[-+] ?1\}")


def slips(left, sign, right):
    """Each way to get one thing wrong on the right, outside subscripts."""
    if sign in TURNED:
        yield left, TURNED[sign], right
    outside = SCRIPT.sub(lambda script: " " * len(script[0]), right)
    for match in re.finditer(r"[1-9]|[-+]" if sign == "=" else "$^", outside):
        wrong = {"+": "-", "-": "+", "9": "8"}.get(match[0]) or str(int(match[0]) + 1)
        yield left, sign, right[: match.start()] + wrong + right[match.end() :]


def planted(paper, link, random):
    """The problem that a step becomes with one slip, if it has a place for one."""
    options = list(slips(link.sides[0], link.sign.latex, link.sides[1]))
    if not options:
        return None
    slip, original = random.choice(options), link.relations
    try:
        link.relations = paper.formulas.link(*slip, paper.settings[link.place])
        return " ".join(slip), paper.problem(link, 4.0, set())
    except Unread:
        return None
    finally:
        link.relations = original


def main(path, listing):
    document = read_document(path)
    report = check_document(document)
    checked = {(s.file, s.line, s.source) for s in report.steps if s.verdict in CHECKED}
    print(f"{report} in {report.seconds:.0f} s; {len(checked) / report.claims:.1%} are checked")
    for step in report.steps if listing else ():
        if step.verdict == "suspect" or step.reason in HINTS:
            print(step, *step.notes[-1:], sep="; ")
    start, paper, random = time.monotonic(), Paper(document, Habits()), Random(0)
    links = [
        link
        for link in paper.statements
        if link.kind == "claim" and (*vars(link.sign.place).values(), link.source) in checked
    ]
    cases = [(link, *case) for link in links if (case := planted(paper, link, random))]
    counts = {True: Counter(), False: Counter()}
    answers = workers.in_parallel(lambda case: answer_to(case[2], case[0].piece.annotated), cases)
    for index, answer in answers:
        link, slip, problem = cases[index]
        plain = all(part.op == "name" for part in problem.goal.quantities()) and not any(
            part.stem in problem.shapes for part in problem.goal.quantities()
        )
        verdict = "hint" if answer.reason in HINTS else answer.verdict
        counts[plain][verdict] += 1
        if listing:
            print(f"{link.sign.place}: {verdict}: {slip}")
    for plain, title in ((True, "between plain numbers"), (False, "with opaque terms or vectors")):
        print(f"{counts[plain].total()} slips in steps {title}: {dict(counts[plain])}")
    print(f"{time.monotonic() - start:.0f} s for the slips")


if __name__ == "__main__":
    main(sys.argv[1], "--list" in sys.argv)
