"""The commands that read other files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbounds.papers.tex.packages import INSTALLED
from symbounds.papers.tex.tokens import END_OF_FILE, Token, fragment, render
from symbounds.papers.tex.vocabulary import commands

if TYPE_CHECKING:
    from symbounds.papers.tex.definitions import Handler
    from symbounds.papers.tex.expansion import Expander


def _file_name(tex: Expander) -> str:
    if tex.stream.peek() == "{":
        tokens = tex.stream.argument()
    else:  # TeX's own form, `\input name`, ends at a space.
        tokens = [tex.stream.single()]
        while tex.stream and tex.stream.stack[-1].text[0] not in " \\%{}":
            tokens.append(tex.stream.pop())
    return "".join(token.text for token in tex.expanded(tokens)).strip().strip('"')


def _input(tex: Expander, command: Token) -> None:
    tex.stream.take("*")
    name = _file_name(tex)
    if command.text.endswith(("import", "from")):
        name = f"{name.rstrip('/') or '.'}/{_file_name(tex)}"
    if path := tex.files.require(name):
        tokens = tex.files.enter(path)
        tex.stream.push(_body(tokens) if command.text == r"\subfile" else tokens)


def _body(tokens: list[Token]) -> list[Token]:
    """A subfile without its own preamble."""
    for index, token in enumerate(tokens):
        if token.text == r"\begin" and render(tokens[index + 1 : index + 4]) == "{document}":
            return tokens[index:]
    return tokens


def _if_exists(tex: Expander, command: Token) -> None:
    name, yes, no = _file_name(tex), tex.stream.argument(), tex.stream.argument()
    path = tex.files.find(name, ".tex")
    if path and command.text == r"\InputIfFileExists":
        tex.stream.push(tex.files.enter(path))
    tex.stream.push(yes if path else no)


def _package(tex: Expander, command: Token) -> None:
    """Reads the packages and classes that lie beside the paper, one at a time."""
    tex.stream.optional()
    name, _, others = render(tex.expanded(tex.stream.argument())).partition(",")
    if others.strip():
        rest = [command.text, "{", others.strip().lstrip("%\\"), "}"]
        tex.stream.push([Token(text, command.place) for text in rest if text])
    suffix = ".cls" if "class" in command.text.lower() else ".sty"
    path = tex.files.package(name.strip(), suffix)
    if path and path not in tex.packages:
        tex.packages.add(path)
        tex.stream.push(tex.files.enter(path, style=True))
    elif not path and (definitions := INSTALLED.get(name.strip())):
        tex.stream.push(fragment(definitions, command.place))


def end_input(tex: Expander, command: Token) -> None:
    in_doubt = tex.macros.doubts and command.text == r"\endinput"
    while not in_doubt and tex.stream.peek() != END_OF_FILE:
        tex.stream.pop()


_HANDLERS: dict[str, Handler] = {
    "input include subfile subfileinclude import subimport inputfrom subinputfrom "
    "includefrom subincludefrom": _input,
    "IfFileExists InputIfFileExists": _if_exists,
    "usepackage RequirePackage documentclass LoadClass": _package,
    "endinput": end_input,
}
INPUTS = {name: handler for names, handler in _HANDLERS.items() for name in commands(names)}
