"""How both readers build numbers, negatives and quotients, so that they give the same terms."""

from collections.abc import Iterable
from functools import lru_cache

from flint import fmpq, fmpz

from symbounds.kernel.terms import Term, number
from symbounds.notation.limits import MAX_DIGITS, MAX_EXPONENT


@lru_cache(maxsize=1024)
def literal(digits: str) -> Term:
    """The exact value of `0.1` or `1e-6`. Raises ValueError if it passes a limit."""
    mantissa, _, exponent = digits.lower().replace("_", "").replace("−", "-").partition("e")
    whole, _, decimals = mantissa.partition(".")
    if len(whole + decimals + exponent) > MAX_DIGITS:
        raise ValueError(f"a number may have at most {MAX_DIGITS:,} digits")
    if abs(int(exponent or 0)) > MAX_EXPONENT:
        raise ValueError(f"an exponent after e may be at most {MAX_EXPONENT:,}; write 10**n")
    return number(fmpz(whole + decimals) * fmpq(10) ** (int(exponent or 0) - len(decimals)))


def negative(term: Term) -> Term:
    return number(-term.value) if term.op == "number" else -term


def quotient(p: Term, q: Term) -> Term:
    if p.op == q.op == "number" and p.value.q == q.value.q == 1 and q.value != 0:
        return number(p.value / q.value)  # How a fraction is spelled.
    return p / q


def depth(terms: Iterable[Term]) -> int:
    """How many operations lie inside one another, found without recursion."""
    level, count = set(terms), 0
    while level := {arg for term in level for arg in term.args}:
        count += 1
    return count
