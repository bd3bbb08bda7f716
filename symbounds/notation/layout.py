"""What the text and LaTeX printers share: where signs, fraction bars and brackets go."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from flint import fmpq

from symbounds.kernel.terms import Term, apply, fold, number

_ONE, _HALF = number(1), number(fmpq(1, 2))
_MANY_ZEROS = 6


class Binding(IntEnum):
    """How tightly a printed term holds together. A looser one needs brackets in a tighter one."""

    SUM = 1
    NEGATIVE = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


def tidy(term: Term) -> Term:
    """`term` as a person would write it, with the same value and the same domain.

    Signs move to the front, negative powers go under a bar, and no number is left negative.
    """
    if term.op in ("number", "neg", "*", "/", "^"):
        sign, above, below = _fraction(term)
        top = fold("*", [factor for factor in above if factor is not _ONE])
        size = top / fold("*", below) if below else top
        return size if sign > 0 else -size
    args = [tidy(arg) for arg in term.args]
    if term.op == "+":
        args = [part for arg in args for part in _parts("+", arg)]
    return apply(term.op, *args) if args else term


def _fraction(term: Term) -> tuple[int, list[Term], list[Term]]:
    """The sign of a product, and its tidy factors above and below the bar."""
    match term.op, term.args:
        case "number", _:
            sign, size = -1 if term.value < 0 else 1, abs(term.value)
            if size.q == 1 or scientific(size):
                return sign, [number(size)], []
            return sign, [number(int(size.p))], [number(int(size.q))]
        case "neg", (inner,):
            sign, above, below = _fraction(inner)
            return -sign, above, below
        case "*", factors:
            sign, above, below = 1, [], []
            for factor_sign, tops, bottoms in map(_fraction, factors):
                sign, above, below = sign * factor_sign, above + tops, below + bottoms
            return sign, above, below
        case "/", (top, bottom):  # The writer chose this bar, so it stays as one factor.
            top, bottom = tidy(top), tidy(bottom)
            return (-1, [top.args[0] / bottom], []) if top.op == "neg" else (1, [top / bottom], [])
        case "^", (base, exponent):
            if exponent.op == "number" and exponent.value < 0:
                return 1, [], _parts("*", _power(base, number(-exponent.value)))
            return 1, [_power(base, exponent)], []
    return 1, [tidy(term)], []


def _power(base: Term, exponent: Term) -> Term:
    if exponent is _HALF:
        return apply("sqrt", tidy(base))
    return tidy(base) if exponent is _ONE else tidy(base) ** tidy(exponent)


def _parts(op: str, term: Term) -> list[Term]:
    return list(term.args) if term.op == op else [term]


def scientific(size: fmpq) -> tuple[str, int] | None:
    """The mantissa and exponent of a positive number, if they spare a reader many zeros."""
    if size.q == 1:
        digits, shift = str(size.p), 0
    else:
        shift = size.q.bit_length()
        scaled = size * fmpq(10) ** shift
        if scaled.q != 1:
            return None
        digits = str(scaled.p)
    significant, exponent = digits.rstrip("0"), len(digits) - 1 - shift
    zeros = -exponent if exponent < 0 else exponent + 1 - len(significant)
    if zeros < _MANY_ZEROS or len(significant) > len(str(size)) - _MANY_ZEROS:
        return None
    return f"{significant[0]}.{significant[1:]}".rstrip("."), exponent


def chains(relations: Sequence[Term]) -> Iterator[list[Term]]:
    """Runs of relations that read as one chain, as `0 < x` and `x <= 1` do."""
    run: list[Term] = []
    for relation in relations:
        if run and not _continues(run, relation):
            yield run
            run = []
        run.append(relation)
    if run:
        yield run


def _continues(run: list[Term], relation: Term) -> bool:
    signs = {link.op for link in (*run, relation)}
    one_way = signs <= {"<", "<=", "="} or signs <= {">", ">=", "="}
    return one_way and run[-1].args[1] is relation.args[0]
