r"""One range for several names, as in `0 < \epsilon, \delta < 1`."""

import re

_NAME = re.compile(r"(?:\\[a-z]+ ?)?\{?\\?[A-Za-z]+\}?'*(?:[_^](?:\{[^{}]*\}|\\?\w+|\*))*'*")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_RISING = {"<", r"\le"}


def is_name(latex: str) -> bool:
    return bool(_NAME.fullmatch(latex))


def is_shared(first: tuple[str, str, str], second: tuple[str, str, str]) -> bool:
    """Whether two links with a comma between them bound each other's names."""
    (low, sign, a), (b, other, high) = first, second
    if not ({sign, other} <= _RISING and is_name(a) and is_name(b) and a != b):
        return False
    if not _NUMBER.fullmatch(low) or is_name(high):
        return False
    return not _NUMBER.fullmatch(high) or float(low) < float(high)
