"""Feeds the text and LaTeX readers random, mutated, deep and huge input.

    python tests/benchmarks/fuzz_formulas.py [COUNT [SEED]]

Each input must be read or raise InputError, within a limit of CPU time, and a reading must read
back as text. The exit status is 1 if any does not.
"""

import random
import re
import signal
import sys
import time
from collections import Counter
from pathlib import Path

import symbounds
from symbounds.notation.formulas import parse_latex, vocabulary
from symbounds.notation.parsing import parse_formula

CPU_SECONDS = 10
TABLES = Path(__file__).parents[1] / "notation" / "formulas"
SEEDS = [
    formula
    for name in ("read.txt", "refused.txt")
    for line in (TABLES / name).read_text(encoding="utf-8").splitlines()
    for formula in re.split(r"  (?:==>|\|\|)  ", line)
]
COMMON = [*"{}{}()[]^_^_|/+-=<,.!'* \nxyne012", "**", "log", "and", r"\log", r"\frac", r"\sqrt"]
RARE = sorted(
    {
        word
        for table in vars(vocabulary).values()
        if isinstance(table, dict | set | frozenset)
        and table is not vars(vocabulary)["__builtins__"]
        for word in table
        if isinstance(word, str)
    }
    | {r"\begin", r"\end", r"\overset", r"\underset", r"\underbrace", r"\not", r"\kern", "\\"}
    | {*"ε²⁻₁½′%\0\ud800𝑥ℝŷ٣", "1e9", "{cases}", "{split}"}
)


def piece(generator):
    if generator.random() < 0.02:
        return chr(generator.randrange(generator.choice([0x300, 0x3000, 0x20000])))
    return generator.choice(COMMON if generator.random() < 0.65 else RARE)


def soup(generator, most):
    return "".join(
        piece(generator) + generator.choice(["", " "]) for _ in range(generator.randint(1, most))
    )


def mutant(generator):
    parts = re.findall(r"\\[A-Za-z]+|.", generator.choice(SEEDS))
    for _ in range(generator.randint(1, 3)):
        place = generator.randint(0, len(parts))
        new = generator.choice(["", piece(generator), piece(generator), generator.choice(SEEDS)])
        parts[place : place + generator.randint(0, 1)] = [new]
    return "".join(parts)


def giant(generator):
    times = generator.choice([30, 99, 101, 400, 2000, 20_000])
    opening, closing = generator.choice(
        [("(", ")"), ("{", "}"), ("x^{", "}"), ("|", "|"), (r"\frac1{", "}"), ("exp(", ")")]
        + [(soup(generator, 3), ""), ("", soup(generator, 3)), (generator.choice(SEEDS) + " ", "")]
        + [(generator.choice(SEEDS) + "+", ""), (soup(generator, 2), soup(generator, 2))]
    )
    return opening * times + "x" + closing * times


def exercise(source, latex):
    try:
        if latex:
            str(parse_latex(source).key)
        text = symbounds.read(source, latex=latex).text
    except symbounds.InputError as error:
        str(error)
        return "refused"
    try:
        parse_formula(text)
    except symbounds.InputError as error:
        if not re.search("nested|limit|at most", str(error)):  # Text may be the longer form.
            raise
    return "read"


def give_up(*_):
    raise TimeoutError(f"over {CPU_SECONDS} s")


def main(count=200_000, seed=0):
    generator, tally, slowest = random.Random(seed), Counter(), 0.0
    signal.signal(signal.SIGVTALRM, give_up)
    for index in range(count):
        if index % 200 == 0:
            source = giant(generator)
        else:
            source = mutant(generator) if index % 3 else soup(generator, 8)
        start = time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
        try:
            tally[exercise(source, latex=generator.random() < 0.5)] += 1
        except Exception as error:
            tally["failed"] += 1
            print(f"{source[:120]!a} ({len(source)} characters): {ascii(error)[:200]}")
        slowest = max(slowest, time.process_time() - start)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    counts = ", ".join(f"{tally[name]:,} {name}" for name in ("read", "refused", "failed"))
    print(f"{count:,} inputs: {counts}; the slowest took {slowest:.2f} s of CPU time")
    return 1 if tally["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
