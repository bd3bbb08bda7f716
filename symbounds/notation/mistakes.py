"""Messages for text that cannot be read: what is wrong, where, and what to write instead."""

import re
from difflib import get_close_matches

from symbounds.errors import InputError
from symbounds.notation.names import FUNCTIONS

NO_RELATION = "a relation is expected: compare two sides with <, <=, =, !=, >= or >"
_CONTEXT = 36  # characters shown on each side of the caret

# What the text from the unreadable place on starts with, and the advice for it.
_ADVICE = {
    r"%": "there is no % operator; write a - b*floor(a/b)",
    r"∞": "infinity is not a real number; leave that bound out",
    r"['′]": "a name cannot hold a prime; write x_prime",
    r"&": "join relations with `and`",
    r",": "a comma only separates a function's arguments; join relations with `and`",
    r"(or|not|if|for)\b": "only `and` joins relations; state conditions as givens",
    r"\)": "this bracket closes nothing, or a term is missing before it",
}
_OTHER_SPELLINGS = {
    "arctan": "atan(x)",
    "lg": "log2(x) or log10(x)",
    "tan": "sin(x)/cos(x)",
    "pow": "x**y",
    "comb": "binomial(n, k)",
    "choose": "binomial(n, k)",
}


def point_at(text: str, place: int, message: str) -> InputError:
    """An error that shows `text` with a caret under index `place`."""
    start, end = max(0, place - _CONTEXT), place + _CONTEXT
    before = ("..." if start else "") + text[start:place]
    line = before + text[place:end] + ("..." if end < len(text) else "")
    line = "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in line)
    return InputError(f"{message}\n  {line}\n  {' ' * len(before)}^")


def unexpected(text: str, place: int) -> InputError:
    """The error for text that the grammar reads only up to index `place`."""
    before, rest = text[:place].rstrip(), text[place:]
    if not rest:
        unclosed = text.count("(") > text.count(")")
        message = "a closing bracket is missing" if unclosed else "the formula ends too early"
        return point_at(text, place, message)
    for pattern, advice in _ADVICE.items():
        if re.match(pattern, rest):
            return point_at(text, place, advice)
    if before.endswith("/") and rest[0] == "/":
        return point_at(text, place, "there is no // operator; write floor(a/b)")
    if before.endswith("=") and rest[0] in "<>":
        return point_at(text, place, f"write {rest[0]}= for this relation")
    if re.match(r"[\w)][\w(]", before[-1:] + rest[0]):
        return point_at(text, place, "an operator is missing; write a product with *, as in 2*x")
    return point_at(text, place, f"{rest[0]!r} is not expected here")


def unknown_function(name: str) -> str:
    problem = f"{name} is not a known function"
    if name in _OTHER_SPELLINGS:
        return f"{problem}; write {_OTHER_SPELLINGS[name]}"
    if len(name) > 1 and (near := get_close_matches(name.lower(), FUNCTIONS, n=1, cutoff=0.65)):
        return f"{problem}; did you mean {near[0]}?"
    return f"{problem}; for a product write {name}*(...). The functions: {', '.join(FUNCTIONS)}"


def wrong_arity(name: str, arity: int | None, found: int) -> str:
    wanted = {1: "one argument", 2: "two arguments", None: "two or more arguments"}[arity]
    advice = "; for base b write log(x)/log(b)" if name == "log" and found == 2 else ""
    return f"{name} takes {wanted}, not {found}{advice}"
