"""TeX's conditionals. Where one cannot be decided, both of its branches are read."""

from __future__ import annotations

import operator
import re
from typing import TYPE_CHECKING

from symbounds.papers.tex.macros import NO_VALUE, TRUE, Macro
from symbounds.papers.tex.tokens import BROKEN, END_OF_FILE, Token, render, solid
from symbounds.papers.tex.vocabulary import commands

if TYPE_CHECKING:
    from symbounds.papers.tex.definitions import Handler
    from symbounds.papers.tex.expansion import Expander

BY_NAME = "by name"  # the note on what `\csname` makes: if undefined, it means `\relax`
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_PRIMITIVES = commands("if iftrue iffalse ifx ifnum ifdefined ifmmode ifcase")


def opens(tex: Expander, text: str, following: str) -> bool:
    r"""Whether `text` starts something that ends with `\fi`."""
    if macro := tex.macros.defined.get(text):
        return macro.alias and macro.text[0] in _PRIMITIVES
    return text in _PRIMITIVES or (text.startswith(r"\if") and text != r"\iff" and following != "{")


def begin(tex: Expander, command: Token) -> None:
    truth = _decide(tex, command.text)
    if truth is not None and tex.negated:
        truth = not truth
    tex.negated = False
    if truth is not False or _skip(tex, command, to_else=True):
        tex.branches.append(truth)
        tex.macros.doubts += truth is None
    if truth is None and tex.in_math:  # Two branches in a row are not the formula.
        tex.stream.push([Token(BROKEN, command.place, "it has a conditional that is not followed")])


def _decide(tex: Expander, name: str) -> bool | None:
    match name:
        case r"\iftrue" | r"\iffalse":
            return name == r"\iftrue"
        case r"\ifmmode":
            return tex.in_math
        case r"\ifdefined":
            return tex.stream.single().text in tex.macros.defined
        case r"\ifx":
            one = tex.stream.single()
            other = tex.stream.single(skip_spaces=one.text[0] == "\\")
            if unset := [token for token in (one, other) if "undefined" in token.text.lower()]:
                return (other if one in unset else one).text not in tex.macros.defined
            return _meaning(tex, one) == _meaning(tex, other)
        case r"\if" if tex.stream.take(r"\relax"):  # `\if\relax\detokenize{#1}\relax`
            if tex.stream.take(r"\detokenize"):
                return not tex.stream.argument()
        case r"\if":
            first = tex.single_expanded().text
            second = tex.single_expanded(skip_spaces=False).text
            return None if "\\" in (first[0], second[0]) else first == second
        case r"\ifnum":
            left, compare = _number(tex), _COMPARISONS.get(tex.stream.peek())
            if left is not None and compare:
                tex.stream.single()
                right = _number(tex)
                return None if right is None else compare(left, right)
    return None


def _meaning(tex: Expander, token: Token) -> tuple[str, ...]:
    if macro := tex.macros.defined.get(token.text):
        return macro.text
    if token.text in (r"\empty", r"\@empty"):
        return ()
    return (r"\relax" if token.note == BY_NAME else token.text,)


def _number(tex: Expander) -> int | None:
    digits = ""
    if tex.stream.peek() in tex.macros.defined:
        tex.stream.push([tex.single_expanded()])
    while len(digits) < 12 and tex.stream.peek() in list("-0123456789"):
        digits += tex.stream.single().text
        if tex.stream and tex.stream.stack[-1].text == " ":
            break
    return int(digits) if re.fullmatch(r"-?\d+", digits) else None


def _skip(tex: Expander, command: Token, *, to_else: bool) -> bool:
    r"""Drops a branch. Returns whether it ended at an `\else`."""
    depth, stream, skipped = 0, tex.stream, []
    while stream.peek() != END_OF_FILE:
        skipped.append(stream.pop())
        text = skipped[-1].text
        if text == r"\fi":
            if depth == 0:
                return False
            depth -= 1
        elif text == r"\else" and depth == 0 and to_else:
            return True
        elif text == r"\newif":
            skipped.append(stream.single())
        elif text.startswith(r"\if") and opens(tex, text, stream.peek()):
            depth += 1
    tex.report(command.place, rf"{command.text} has no \fi")
    if not tex.files.in_style:
        stream.restore_after_paragraph(skipped)
    return False


def _else(tex: Expander, command: Token) -> None:
    if tex.branches and tex.branches[-1] is True:
        tex.branches.pop()
        _skip(tex, command, to_else=False)


def _fi(tex: Expander, command: Token) -> None:
    if tex.branches:
        tex.macros.doubts -= tex.branches.pop() is None


def _unless(tex: Expander, command: Token) -> None:
    tex.negated = True


def _new_if(tex: Expander, command: Token) -> None:
    _declare(tex, command, tex.stream.single().text.removeprefix(r"\if"))


def _new_switch(tex: Expander, command: Token) -> None:
    _declare(tex, command, tex.stream.name())


def _declare(tex: Expander, command: Token, name: str) -> None:
    place = command.place
    for value in ("true", "false"):
        setting = (Token(r"\let", place), Token(rf"\if{name}", place), Token(rf"\if{value}", place))
        tex.macros.define(rf"\{name}{value}", Macro(setting))
    tex.macros.define(rf"\if{name}", Macro((Token(r"\iffalse", place),), alias=True))


def _set_switch(tex: Expander, command: Token) -> None:
    name = tex.stream.name()
    value = tex.stream.name() if command.text.startswith(r"\set") else command.text
    setting = Token(r"\iftrue" if value.endswith("true") else r"\iffalse", command.place)
    tex.macros.define(rf"\if{name}", Macro((setting,), alias=True))


def _switch(tex: Expander, name: str) -> bool | None:
    macro = tex.macros.defined.get(rf"\if{name}")
    return None if macro is None else macro.text == (r"\iftrue",)


def _choose(tex: Expander, truth: bool | None, branches: str = "TF") -> None:
    """Reads a branch in braces for each letter, and goes on with the one that `truth` selects."""
    read = {letter: tex.stream.argument() for letter in branches}
    chosen = [*read.get("T", []), *read.get("F", [])]
    if truth is not None:
        tex.stream.push(read.get("T" if truth else "F", []))
    elif chosen:
        place = chosen[0].place
        tex.stream.push(
            [Token(r"\ifundecided", place), Token(" ", place), *chosen, Token(r"\fi", place)]
        )


def _if_switch(tex: Expander, command: Token) -> None:
    _choose(tex, _switch(tex, tex.stream.name()))


def _if_then_else(tex: Expander, command: Token) -> None:
    test = render(solid(tex.expanded(tex.stream.argument())))
    truth = None
    if found := re.fullmatch(r"\\boolean\{(\w+)\}", test):
        truth = _switch(tex, found[1])
    elif found := re.fullmatch(r"\\equal\{([^{}]*)\}\{([^{}]*)\}|(\d+)=(\d+)", test):
        truth = found[1] == found[2] and found[3] == found[4]
    elif found := re.fullmatch(r"\\isempty\{(.*)\}", test):
        truth = not found[1]
    _choose(tex, truth)


def _if_empty(tex: Expander, command: Token) -> None:
    _choose(tex, not solid(tex.stream.argument()))


def _if_argument(tex: Expander, command: Token) -> None:
    r"""`\IfBooleanTF`, `\IfValueT` and their kin."""
    test, value = command.text.rstrip("TF"), tex.stream.name()
    truths = {r"\IfBoolean": value == TRUE, r"\IfValue": value != NO_VALUE}
    _choose(tex, truths.get(test, value == NO_VALUE), command.text.removeprefix(test))


def _if_next(tex: Expander, command: Token) -> None:
    starred = command.text == r"\@ifstar"
    wanted = "*" if starred else tex.stream.name().replace(r"\bgroup", "{")
    yes, no = tex.stream.argument(), tex.stream.argument()
    found = tex.stream.take("*") if starred else tex.stream.peek() == wanted
    tex.stream.push(yes if found else no)


def _if_undefined(tex: Expander, command: Token) -> None:
    _choose(tex, "\\" + render(tex.expanded(tex.stream.argument())) not in tex.macros.defined)


_HANDLERS: dict[str, Handler] = {
    "else": _else,
    "fi": _fi,
    "unless": _unless,
    "newif": _new_if,
    "newboolean provideboolean newbool newtoggle providetoggle": _new_switch,
    "setboolean setbool settoggle booltrue boolfalse toggletrue togglefalse": _set_switch,
    "ifbool iftoggle": _if_switch,
    "ifthenelse": _if_then_else,
    "ifblank ifstrempty": _if_empty,
    "IfBooleanTF IfBooleanT IfBooleanF IfValueTF IfValueT IfValueF "
    "IfNoValueTF IfNoValueT IfNoValueF": _if_argument,
    "@ifstar @ifnextchar": _if_next,
    "@ifundefined": _if_undefined,
}
CONDITIONALS = {name: handler for names, handler in _HANDLERS.items() for name in commands(names)}
