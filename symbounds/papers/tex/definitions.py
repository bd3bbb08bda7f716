"""The commands that define macros and environments. Each reads its own arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from symbounds.papers.tex.macros import NO_VALUE, Macro, Parameter, unbraced
from symbounds.papers.tex.tokens import Stream, Token, Unreadable, braced, render, solid
from symbounds.papers.tex.vocabulary import DISPLAYS, STRUCTURE, commands

if TYPE_CHECKING:
    from symbounds.papers.tex.expansion import Expander

Handler = Callable[["Expander", Token], None]
_BODY = Parameter("literal")  # stands for the contents of an environment


def _define(tex: Expander, command: Token, name: str, macro: Macro | None) -> None:
    provided = command.text.lower().startswith(r"\provide") and name in tex.macros.defined
    if name.startswith("\\") and name not in STRUCTURE and not provided:
        tex.macros.define(name, macro, everywhere=command.text in (r"\gdef", r"\xdef"))


def _name(tex: Expander) -> str:
    tex.stream.take("*")
    tokens = solid(tex.stream.argument())
    if tokens and tokens[0].text == r"\csname":
        return "\\" + render(tex.expanded(tokens[1:-1]))
    return render(tokens)


def _count(stream: Stream) -> int:
    count = render(stream.optional() or []) or "0"
    if count not in list("0123456789"):
        raise Unreadable("the number of arguments is not a digit")
    return int(count)


def _parameters(tex: Expander, command: Token) -> tuple[Parameter, ...] | None:
    """The parameters in the style of `command`, or None if they are of a kind that is not read."""
    if "Document" in command.text:
        return _specified(Stream(solid(tex.stream.argument())), command)
    parameters = [Parameter()] * _count(tex.stream)
    default = tex.stream.optional()
    if command.text.endswith("commandx"):  # Its defaults are listed: `[1=a, 3=b]`.
        listed = Stream([*(default or []), Token(",", command.place)])
        while listed:
            number, *rest = solid(listed.until(",")) or [command]
            if number.text in list("123456789"[: len(parameters)]):
                parameters[int(number.text) - 1] = Parameter("optional", tuple(unbraced(rest[1:])))
    elif default is not None:
        parameters[:1] = [Parameter("optional", tuple(default))]
    return tuple(parameters)


def _specified(specification: Stream, command: Token) -> tuple[Parameter, ...] | None:
    parameters = []
    while specification:
        match specification.single().text:
            case "m":
                parameters.append(Parameter())
            case "s":
                parameters.append(Parameter("star"))
            case "o":
                parameters.append(Parameter("optional", (Token(NO_VALUE, command.place),)))
            case "O":
                parameters.append(Parameter("optional", tuple(specification.argument())))
            case "e":
                marks = tuple(specification.argument())
                parameters.append(Parameter("scripts", marks))
            case "t":
                parameters.append(Parameter("star", (specification.single(),)))
            case "d" | "r" | "D" | "R" as kind:
                ends = specification.single(), specification.single()
                absent = [Token(NO_VALUE, command.place)]
                default = specification.argument() if kind.isupper() else absent
                parameters.append(Parameter("enclosed", (*ends, *default)))
            case "b":
                parameters.append(_BODY)
            case "+" | "!":
                pass
            case _:
                return None
    return tuple(parameters)


def _new_command(tex: Expander, command: Token) -> None:
    name, parameters, body = _name(tex), _parameters(tex, command), tex.stream.argument()
    _define(tex, command, name, None if parameters is None else Macro(tuple(body), parameters))


def _def(tex: Expander, command: Token) -> None:
    name = tex.stream.single().text
    pattern = tex.stream.until("{")
    body = tex.stream.until("}")
    pieces: list[list[Token]] = [[]]
    for token in pattern:
        if token.text == "#":
            pieces.append([])
        else:
            pieces[-1].append(token)
    parameters = [Parameter("literal", tuple(solid(pieces[0])))] if solid(pieces[0]) else []
    for piece in pieces[1:]:
        delimiter = tuple(solid(piece[1:]) or piece[1:])
        parameters.append(Parameter("delimited", delimiter) if delimiter else Parameter())
    if command.text in (r"\edef", r"\xdef"):
        body = tex.expanded(body)
    _define(tex, command, name, Macro(tuple(body), tuple(parameters)))


def _def_by_name(tex: Expander, command: Token) -> None:
    name = Token("\\" + render(tex.expanded(tex.stream.argument())), command.place)
    tex.stream.push([Token(command.text.replace("cs", ""), command.place), name])


def _let(tex: Expander, command: Token) -> None:
    name = _name(tex)
    tex.stream.take("=")
    target = tex.stream.single() if command.text == r"\let" else Token(_name(tex), command.place)
    if target.text in (r"\relax", r"\undefined", r"\@undefined", ""):
        _define(tex, command, name, None)
    else:
        _define(tex, command, name, tex.macros.defined.get(target.text, Macro((target,), (), True)))


def _operator(tex: Expander, command: Token) -> None:
    name, body = _name(tex), tex.stream.argument()
    call = [Token(r"\operatorname", command.place), *braced(body, command.place)]
    _define(tex, command, name, Macro(tuple(call)))


def _paired_delimiter(tex: Expander, command: Token) -> None:
    r"""`\DeclarePairedDelimiter` and its X and XPP forms, which take a star or a size first."""
    stream, place = tex.stream, command.place
    name, wrapped = _name(tex), command.text.endswith("XPP")
    extended = wrapped or command.text.endswith("X")
    count = _count(stream) if extended else 1
    before = stream.argument() if wrapped else []
    left, right = (solid(stream.argument()) or [Token(".", place)] for _ in range(2))
    after = stream.argument() if wrapped else []
    inside = stream.argument() if extended else [Token("#", place), Token("1", place)]
    body = [
        *before,
        Token(r"\left", place),
        *left,
        *inside,
        Token(r"\right", place),
        *right,
        *after,
    ]
    inner = f"{name}@delimited"
    _define(tex, command, inner, Macro(tuple(body), (Parameter(),) * count))
    sizes = (Parameter("star"), Parameter("optional"))
    _define(tex, command, name, Macro((Token(inner, place),), sizes))


def _new_environment(tex: Expander, command: Token) -> None:
    name, parameters = _name(tex), _parameters(tex, command)
    opening, closing = tex.stream.argument(), list[Token]()
    if command.text.endswith("Environ"):  # one body, with `\BODY` where the contents go
        cut = next((i for i, token in enumerate(opening) if token.text == r"\BODY"), None)
        if cut is None:
            tex.hidden.add(name)
            return
        opening, closing = opening[:cut], opening[cut + 1 :]
    else:
        closing = tex.stream.argument()
    if parameters and parameters[-1] is _BODY:
        texts = list(pairwise(token.text for token in opening))
        if (body := ("#", str(len(parameters)))) not in texts:
            tex.hidden.add(name)
            return
        cut, parameters = texts.index(body), parameters[:-1]
        opening, closing = opening[:cut], opening[cut + 2 :] + closing
    if _mentions(closing, commands("endcomment endverbatim endVerbatim")):
        tex.hidden.add(name)
    elif name.rstrip("*") not in DISPLAYS | {"document"} and parameters is not None:
        tex.hidden.discard(name)
        tex.macros.define(f"begin {name}", Macro(tuple(opening), parameters))
        tex.macros.define(f"end {name}", Macro(tuple(closing)))


def _mentions(tokens: Sequence[Token], names: frozenset[str]) -> bool:
    return any(token.text in names for token in tokens)


def _new_theorem(tex: Expander, command: Token) -> None:
    name = _name(tex)
    tex.stream.optional()
    title = tex.expanded(tex.stream.argument())
    tex.stream.optional()
    words = [token.text.lower() for token in title if token.text.isalpha()]
    tex.theorems[name.rstrip("*")] = " ".join(words) or name


def _hide(tex: Expander, command: Token) -> None:
    tex.stream.optional()
    tex.hidden.add(_name(tex))


def _settings(tex: Expander, command: Token) -> None:
    """Their dollars, as in `>{$}c<{$}`, start no formula."""
    tex.stream.argument()
    if not command.text.endswith("set"):
        tex.stream.optional()
        tex.stream.argument()


def _global(tex: Expander, command: Token) -> None:
    tex.macros.next_is_global = tex.stream.peek() in commands("def edef let long expandafter")


_HANDLERS: dict[str, Handler] = {
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd "
    "newcommandx renewcommandx providecommandx "
    "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand": (
        _new_command
    ),
    "def gdef edef xdef": _def,
    "csdef csgdef csedef csxdef": _def_by_name,
    "let LetLtxMacro NewCommandCopy": _let,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP": _paired_delimiter,
    "newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment "
    "NewEnviron RenewEnviron": _new_environment,
    "newtheorem spnewtheorem": _new_theorem,
    "excludecomment excludeversion lstnewenvironment DefineVerbatimEnvironment "
    "newtcblisting": _hide,
    "newcolumntype lstdefinestyle lstdefinelanguage lstset tikzset pgfplotsset": _settings,
    "global": _global,
}
DEFINITIONS = {name: handler for names, handler in _HANDLERS.items() for name in commands(names)}
