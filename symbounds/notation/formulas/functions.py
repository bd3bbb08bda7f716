"""Applies `\\log`, `\\max` and their kin to what follows them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from symbounds.kernel.terms import Term, apply, fold, number
from symbounds.notation.formulas.naming import head_of, split_power
from symbounds.notation.formulas.tree import Node, empty
from symbounds.notation.limits import MAX_LENGTH

if TYPE_CHECKING:
    from symbounds.notation.formulas.reader import Reader

_WAVES = {name: name for name in ("sin", "cos", "sinh", "cosh", "tanh")} | {"arctan": "atan"}
# Functions that the kernel has only as a quotient.
_QUOTIENTS = {"tan": ("sin", "cos"), "cot": ("cos", "sin"), "coth": ("cosh", "sinh")}
_RECIPROCALS = {"sec": "cos", "csc": "sin", "sech": "cosh", "csch": "sinh"}
# Each formula is defined just where its function is.
_INVERSES: dict[str, Callable[[Term], Term]] = {
    "arcsin": lambda x: 2 * apply("atan", x / (1 + apply("sqrt", 1 - x**2))),
    "arccos": lambda x: apply("pi") / 2 - _INVERSES["arcsin"](x),
    "artanh": lambda x: apply("log", (1 + x) / (1 - x)) / 2,
    "arsinh": lambda x: apply("log", x + apply("sqrt", x**2 + 1)),
    "arcosh": lambda x: apply("log", x + apply("sqrt", x**2 - 1)),
}
_TRIGONOMETRIC = {*_WAVES, *_QUOTIENTS, *_RECIPROCALS, *_INVERSES}
_PLAIN = ("exp", "sqrt", "abs", "floor", "ceil", "factorial")
_SEVERAL = ("min", "max", "binomial")
_ENCLOSING = ("()", "[]", "{}")
SCALAR_FUNCTIONS = frozenset({"log", "ln", "lg", *_PLAIN, *_SEVERAL, *_TRIGONOMETRIC})
# LaTeX has no command for these, so they are written as words: \operatorname{sech}.
_WORDS = {"sech": "sech", "csch": "csch"}
_WORDS |= {a + f: f"ar{f}" for a in ("a", "ar", "arc") for f in ("tanh", "sinh", "cosh")}


def is_function(node: Node) -> bool:
    head = head_of(node)
    return head.kind == "function" or (head.kind == "word" and head.text in _WORDS)


def is_juxtaposed(items: Sequence[Node], index: int) -> bool:
    """Whether a factor stands at `index` with no sign before it."""
    return index < len(items) and items[index].kind != "sign"


def application(reader: Reader, items: Sequence[Node], index: int) -> tuple[Term, int]:
    """The value of the function at `index`, and the index after its argument."""
    node = items[index]
    function, sub, sup = node.children if node.kind == "script" else (node, empty(0), empty(0))
    if function.kind == "word":
        function = replace(function, kind="function", text=_WORDS[function.text])
    if not function.is_a("function", *SCALAR_FUNCTIONS) or node.text.startswith("'"):
        raise reader.refuse(node, f"{node.key} is not a function of real numbers that is read")
    if sub.kind != "empty" and function.text != "log":
        raise reader.refuse(node, f"{function.key} with a subscript is not read")
    if sup.key == "-1" or sup.is_a("bracket", "()"):
        raise reader.refuse(sup, f"{node.key} may be an inverse or an iterate; put a power after")
    if not is_juxtaposed(items, index + 1):
        raise reader.refuse(node, f"{function.key} lacks an argument; put it in brackets")

    following, end = items[index + 1], index + 2
    raised = following.kind in ("script", "factorial")
    bracket = following.children[0] if raised else following
    enclosed = bracket.is_a("bracket", *_ENCLOSING)
    enclosed |= bracket.kind == "group" and function.text in _SEVERAL  # A PDF gives min{a, b}.
    if bracket.is_a("bracket", "[]") and bracket.children[0].kind == "number" and items[end:]:
        raise reader.refuse(bracket, f"{bracket.key} may be a power or a base; use ^ or _")
    # The braces of \log{n}^2 are not printed, but their author may mean them as brackets.
    braced = raised and reader.source[bracket.start] == "{" and _is_power_of_a_letter(following)
    outside = (enclosed or braced) and raised and _is_outside(reader, function, following)
    if function.text in _SEVERAL:
        value = _of_several(reader, function, bracket, enclosed)
    else:
        if outside or (enclosed and not raised):
            argument = reader.term(bracket.children[0] if enclosed else bracket)
        elif enclosed:
            argument, end = reader.factor(items, index + 1)
        else:
            argument, end = _bare_argument(reader, function, items, index + 1)
        value = _of_one(reader, function, sub, argument)
    if sup.kind != "empty":
        value **= reader.term(sup)
    return reader.raised(value, following) if outside else value, end


def _is_power_of_a_letter(node: Node) -> bool:
    base, exponent = split_power(node)
    return base.kind == "letter" and exponent is not None


def _is_outside(reader: Reader, function: Node, raised: Node) -> bool:
    if function.text in (*_SEVERAL, *_PLAIN) and function.text != "exp":
        return True
    question = f"is what follows the bracket part of the argument of {function.key}?"
    return not reader.choose(raised, question, "power inside", "power outside")


def _bare_argument(
    reader: Reader, function: Node, items: Sequence[Node], start: int
) -> tuple[Term, int]:
    """An argument with no brackets. It ends at a multiplication sign, if not before."""
    first, index = reader.factor(items, start)
    factors = [first]
    question = f"how far does the argument of {function.key} reach?"
    is_wave = function.text in _TRIGONOMETRIC
    if is_juxtaposed(items, index) and not is_function(items[index]):
        usual = is_wave and not first.variables and items[index].kind == "letter"  # \cos 2x
        if not usual and not reader.choose(
            items[index], question, "argument wide", "argument narrow"
        ):
            return first, index
        index = reader.extend(factors, items, index)
    # In \log n \log m, an author with either habit means two logarithms side by side.
    while is_juxtaposed(items, index) and not is_wave and "argument wide" not in reader.habits:
        if reader.choose(items[index], question, "argument narrow"):
            break
        index = reader.extend(factors, items, index)
    argument = fold("*", factors)
    while index < len(items) and items[index].is_a("sign", "/"):
        if not reader.choose(items[index], question, "quotient inside", "quotient outside"):
            break
        argument, index = reader.divide(argument, items, index + 1)
    return argument, index


def _of_several(reader: Reader, function: Node, bracket: Node, enclosed: bool) -> Term:
    content = bracket.children[0] if enclosed else bracket
    parts = content.children if content.kind == "list" else ()
    commas = [part.is_a("separator", ",", ";") for part in parts]
    wanted = 2 if function.text == "binomial" else max(2, len(content.operands))
    if commas != [False, *[True, False] * (wanted - 1)] or len(content.operands) != wanted:
        raise reader.refuse(bracket, f"{function.key} takes a list in brackets, such as (a, b)")
    return apply(function.text, *map(reader.term, content.operands))


def _of_one(reader: Reader, function: Node, base: Node, argument: Term) -> Term:
    name = function.text
    if (name in _QUOTIENTS or name in _INVERSES) and len(argument.code) > MAX_LENGTH:
        raise reader.refuse(function, "the formula is too long")  # Each of these doubles it.
    if name in _INVERSES:
        return _INVERSES[name](argument)
    if name in _QUOTIENTS:
        top, bottom = _QUOTIENTS[name]
        return apply(top, argument) / apply(bottom, argument)
    if name in _RECIPROCALS:
        return 1 / apply(_RECIPROCALS[name], argument)
    if name not in ("log", "ln", "lg"):
        return apply(_WAVES.get(name, name), argument)
    usual = "e" if name == "ln" else reader.habits.log_base
    if base.kind != "empty":
        return _logarithm(argument, reader.term(base))
    if name == "lg" and usual in (None, "e"):
        binary = reader.choose(function, r"what is the base of \lg?", "log base 2", "log base 10")
        usual = "2" if binary else "10"
    return _logarithm(argument, number(int(usual)) if usual and usual != "e" else apply("e"))


def _logarithm(argument: Term, base: Term) -> Term:
    if op := {"(e)": "log", "2": "log2", "10": "log10"}.get(base.code):
        return apply(op, argument)
    return apply("log", argument) / apply("log", base)
