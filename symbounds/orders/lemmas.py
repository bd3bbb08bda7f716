"""The scalar lemmas from which proofs of orders are put together. None is taken on trust.

Their proofs are kept in lemmas.json only to spare a search; `python -m symbounds.orders.lemmas`
adds the missing ones.
"""

from __future__ import annotations

import json
from functools import cache, partial
from pathlib import Path

from flint import fmpq

from symbounds.kernel.rules import FALSE, Proof
from symbounds.kernel.terms import Claim, Term, apply, number, variable

one = number(1)
a, b, c, m, n, p, x, y, z, K, L = map(variable, "abcmnpxyzKL")
log, exp, size, equal = (partial(apply, op) for op in ("log", "exp", "abs", "="))
_FILE = Path(__file__).with_suffix(".json")
ALL: list[Claim] = []


def _lemma(conclusion: Term, *premises: Term) -> Claim:
    ALL.append(Claim((conclusion,), premises))
    return ALL[-1]


DEFINED = _lemma(equal(a, a), size(a) <= x)
SAME = _lemma(a <= 1 * a, a > 0)
LEFT = _lemma(x <= z, equal(x, y), y <= z)
RIGHT = _lemma(z <= K * x, equal(x, y), z <= K * y)
SAME_SIZE = _lemma(equal(size(a), size(b)), equal(a, b))
SAME_SIGN = {op: _lemma(apply(op, a, 0), equal(a, b), apply(op, b, 0)) for op in "<=>"}
CHAIN = _lemma(a <= K * L * c, a <= K * b, b <= L * c, K > 0)
WEAKEN = _lemma(a <= L * b, a <= K * b, K <= L, b >= 0)
TIMES = _lemma(x * y <= K * L * (m * n), x <= K * m, y <= L * n, x >= 0, y >= 0)
INVERSE = _lemma(m**-1 <= K * x**-1, x <= K * m, x > 0, m > 0)
POWER = _lemma(x**p <= K**p * m**p, x <= K * m, p >= 0, x > 0, m > 0, K > 0)
NEGATIVE_POWER = _lemma(m**p <= K**-p * x**p, x <= K * m, p < 0, x > 0, m > 0, K > 0)
SIZE_OF_PRODUCT = _lemma(equal(size(a * b), size(a) * size(b)), equal(a, a), equal(b, b))
ANY_POWER = _lemma(
    x**p <= (K**p + L**-p) * m**p, x <= K * m, m <= L * x, equal(p, p), x > 0, m > 0, K > 0, L > 0
)
SAME_EXP = _lemma(exp(a) <= exp(b), equal(a, b))
EXP_OF_LOG = _lemma(x <= y, exp(log(x)) <= exp(log(y)))
LARGER_FACTOR = _lemma(z <= b * y, x <= y, z <= b * x, b > 0)
CANCEL = _lemma(a <= K * b, a * n <= b * (K * n), n > 0)
TRANSITIVE = _lemma(a >= c, a >= b, c <= b)

FLOOR = _lemma(one <= 1 * a, a >= 1)

POSITIVE_PART = _lemma(m <= K * (a + b), m <= K * a, b > 0, K > 0)
SHARE = _lemma(x <= c * y, x <= K * (c / (K * L)) * L * y)
SUM = _lemma(size(a + b) <= (K + L) * m, size(a) <= K * m, size(b) <= L * m)
NEGATIVE_PART = _lemma(m <= K * size(a + b), m <= K * size(a), a < 0, b < 0, K > 0)
MOST = _lemma(size(a) <= 1 / (1 - K) * size(a + b), size(b) <= K * size(a), 1 - K > 0)
MOST_SIGN = {
    op: _lemma(apply(op, a + b, 0), size(b) <= K * size(a), 1 - K > 0, apply(op, a, 0))
    for op in "<>"
}

LOG_BELOW_POWER = _lemma(log(x) <= 1 / p * x**p, x > 0, p > 0)
LOG_OF_RATIO = _lemma(log(x) - log(m) <= log(K), x <= K * m, x > 0, m > 0, K > 0)
BOTH_WAYS = _lemma(size(x - y) <= (size(a) + size(b) + 1) * 1, x - y <= a, y - x <= b)
LOG_NEAR_ONE = (
    _lemma(size(log(x)) <= (1 + L) * size(x - 1), one <= L * x, x > 0, L > 0),
    _lemma(size(x - 1) <= (1 + K) * size(log(x)), x <= K * 1, x > 0, K > 0),
)
LOG_SIGN = {op: _lemma(apply(op, log(x), 0), apply(op, x - 1, 0), x > 0) for op in "<=>"}
LOG_BEYOND = _lemma(log(x) >= c, x >= exp(c))
LOG_BOTH = _lemma(log(x) <= 2 * log(m), x <= K * m, K <= 1 * m, x > 0, m > 0)
EXP_BOTH = _lemma(x <= 1 * m**K, size(log(x)) <= K * size(log(m)), one <= 1 * m, x > 0)
EXP_BOUNDED = (
    _lemma(exp(a) <= exp(K) * 1, size(a) <= K * 1),
    _lemma(one <= exp(K) * exp(a), size(a) <= K * 1),
)
SMALLER_FACTOR = _lemma(a * y <= z, a * x <= z, x >= y, a > 0)
OUTGROW = _lemma(a <= c * b, a * (K / c) <= K * b, K > 0, c > 0)
ROOT_BEYOND = _lemma(x**p >= c, x >= c ** (1 / p), p > 0, c > 0)

ROUNDING = {
    op: _lemma(size(apply(op, a) - a) <= apply("*", 1, 1), equal(a, a)) for op in ("floor", "ceil")
}
CEILING = (
    _lemma(apply("ceil", a) <= 1 * (a + 1), a > 0),
    _lemma(a + 1 <= 2 * apply("ceil", a), a > 0),
)
_stirling = exp(n * log(n) - n) * n ** fmpq(1, 2)
STIRLING = (
    _lemma(apply("factorial", n) <= 3 * _stirling, apply("integer", n), n >= 1),
    _lemma(_stirling <= 1 * apply("factorial", n), apply("integer", n), n >= 1),
)
CONSTANT = {
    ">": (_lemma(a <= a * 1, a > 0), _lemma(one <= 1 / a * a, a > 0)),
    "<": (_lemma(size(a) <= -a * 1, a < 0), _lemma(one <= 1 / -a * size(a), a < 0)),
}
ANY_CONSTANT = _lemma(size(a) <= (size(a) + 1) * 1, equal(a, a))
ABOVE_POSITIVE = _lemma(z > 0, m <= z, m > 0)
POSITIVE_FACTOR = _lemma(a > 0, K * a > 0, K > 0)
EXP_FLOOR = _lemma(exp(a) >= 1, a >= 0)
LOG_FLOOR = _lemma(log(x) >= 1, one <= 1 / number(3) * x)
LOG_NONNEGATIVE = _lemma(log(x) >= 0, one <= 1 * x)
BOTH_WAYS_SIGN = _lemma(size(log(K)) + size(log(L)) + 1 > 0, K > 0, L > 0)
PAST = _lemma(K <= 1 * m, one <= 1 / K * m, K > 0)
BELOW_SIZE = _lemma(a <= 1 * size(b), a <= 1 * b)
ABSURD = _lemma(FALSE, a <= K * b, b <= 1 / (2 * K) * a, a > 0, K > 0)
THREE = _lemma(3 * K * x >= 3, one <= K * x)
THREE_FLOOR, THREE_LOG = _lemma(x >= 1, x >= 3), _lemma(log(x) >= 1, x >= 3)
TWO_LOG = _lemma(log(x) > 0, x >= 2)
BELOW_SAME_SIZE = _lemma(a <= z, equal(a, b), size(b) <= z)
LOG_SLACK = _lemma(2 * size(log(c)) + 1 > 0, c > 0)
LOG_OF_MULTIPLE = (
    _lemma(size(log(x)) <= (2 * size(log(c)) + 1) * log(c * x), log(c * x) >= 1, c > 0, x > 0),
    _lemma(log(c * x) <= (2 * size(log(c)) + 1) * size(log(x)), x >= 2, c > 0),
)
LOG_BOTH_FLOORED = _lemma(
    log(x) <= 1 * ((2 * size(log(K)) + 1) * log(m)), x <= K * m, one <= 1 * log(m), x > 0, K > 0
)
TWO = _lemma(x >= 2, one <= 1 / (2 * K) * (K * x))
TWO_ALONE = _lemma(x >= 2, one <= 1 / number(2) * x)
LOG_PAST_TWO = _lemma(log(x) <= (2 * size(log(K)) + 1) * log(m), x <= K * m, m >= 2, x > 0, K > 0)
EXP_RISES = _lemma(exp(a) <= exp(b), a <= b)
ROOT = _lemma(size(x**p) <= K**p * m**p, size(x) <= K * m, x >= 0, p > 0, K > 0, m > 0)
POSITIVE_BELOW = _lemma(a <= z, size(a) <= z)
ADD = _lemma(a + b <= (K + L) * m, a <= K * m, b <= L * m)
SIGNED = _lemma(a <= K * b, size(a) <= K * size(b), b > 0)
NEGATIVE = _lemma(a <= 1 / K * b, size(b) <= K * size(a), a < 0, b < 0, K > 0)


def _key(claim: Claim) -> str:
    return " ".join(term.code for term in claim.relations + claim.givens)


@cache
def _stored() -> dict[str, Proof]:
    try:
        return dict(json.loads(_FILE.read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return {}


def stored_proof(claim: Claim) -> Proof | None:
    return _stored().get(_key(claim))


def _write() -> None:
    from symbounds.prover import decide

    lines = []
    for claim in ALL:
        proof = stored_proof(claim)
        if proof is None:
            outcome = decide(claim)
            if outcome.certificate is None or outcome.culprit or outcome.trusts:
                print(outcome)
                continue
            proof = outcome.certificate["proofs"][0]
        lines.append(f'"{_key(claim)}":{json.dumps(proof, separators=(",", ":"))}')
    _FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    _write()
