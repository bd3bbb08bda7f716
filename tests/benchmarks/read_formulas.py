"""Counts the LaTeX formulas that are read right, refused and misread, and times the reader.

    python tests/benchmarks/read_formulas.py FORMULAS.jsonl

A line is {"id", "latex", "means": text, "ambiguous": bool}. A reading is right if SymPy gives it
the value of `means` at seeded points. An ambiguous formula must offer `means` among its readings.
The time is set beside that of SymPy's own Lark reader. The exit status is 1 if a formula is missed.
"""

import json
import random
import sys
import time
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

import sympy
from sympy.parsing.latex import parse_latex

import symbounds
from symbounds.notation import parse_term, to_sympy


def same_value(reading, means):
    a, b = (to_sympy(parse_term(text)) for text in (reading, means))
    generator = random.Random(0)
    for _ in range(3):
        symbols = sorted((a + b).free_symbols | a.free_symbols, key=str)
        point = {symbol: sympy.Rational(generator.randint(101, 397), 100) for symbol in symbols}
        x, y = (side.subs(point).evalf(30) for side in (a, b))
        if not abs(x - y) <= 1e-20 * abs(y):
            return False
    return True


def outcome(entry):
    try:
        reading = symbounds.read(entry["latex"], latex=True).text
    except symbounds.Ambiguous as error:
        if not entry["ambiguous"]:
            return "wrongly called ambiguous"
        offered = any(same_value(reading, entry["means"]) for reading in error.readings)
        return "offered" if offered else "meaning not offered"
    except symbounds.InputError:
        return "refused"
    if not same_value(reading, entry["means"]):
        return "misread"
    return "guessed" if entry["ambiguous"] else "right"


def milliseconds(reader, formulas):
    reader("x")  # It builds its parser.
    start = time.process_time()
    for formula in formulas:
        with suppress(Exception):
            reader(formula)
    return 1000 * (time.process_time() - start) / len(formulas)


def main(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    entries = [json.loads(line) for line in lines if line.strip()]
    outcomes = [outcome(entry) for entry in entries]
    missed = [
        (e, o) for e, o in zip(entries, outcomes, strict=True) if o not in ("right", "offered")
    ]
    for entry, found in missed:
        print(f"{entry['id']}: {found}: {entry['latex']}")
    print(", ".join(f"{count} {name}" for name, count in Counter(outcomes).most_common()))
    formulas = [entry["latex"] for entry in entries]
    ours = milliseconds(lambda formula: symbounds.read(formula, latex=True), formulas * 10)
    warnings.simplefilter("ignore")  # SymPy warns of its own misreadings.
    peer = milliseconds(lambda formula: parse_latex(formula, backend="lark"), formulas)
    print(f"CPU time a formula: {ours:.2f} ms; SymPy {peer:.1f} ms; ratio {ours / peer:.3f}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
