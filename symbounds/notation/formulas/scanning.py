"""Turns lexemes into tokens, taking each command's arguments as TeX does."""

import re
from difflib import get_close_matches

from symbounds.notation.formulas import vocabulary as v
from symbounds.notation.formulas.lexemes import Cursor, Lexeme
from symbounds.notation.formulas.numbers import spelt_number
from symbounds.notation.formulas.tokens import Token
from symbounds.notation.formulas.words import split_letters
from symbounds.notation.limits import MAX_DEPTH
from symbounds.notation.names import FUNCTIONS

# Lexeme: the type of its token, its text, and the kind of its node.
_SIMPLE = {
    typed: (type_, text, kind)
    for type_, kind, table in [
        ("LEAF", "letter", v.LETTERS),
        ("LEAF", "function", v.FUNCTIONS),
        ("LEAF", "symbol", v.SYMBOLS),
        ("RELATION", "relation", v.RELATIONS),
        ("ADD", "sign", v.ADDITIONS),
        ("SET", "sign", v.SET_OPERATIONS),
        ("TIMES", "sign", v.PRODUCTS),
        ("LATTICE", "sign", v.LATTICE),
        ("SEPARATOR", "separator", v.SEPARATORS),
        ("OPEN", "", v.OPENING),
        ("CLOSE", "", v.CLOSING),
        ("BAR", "", v.BARS),
        ("INFIX", "", v.INFIX_FRACTIONS),
        ("PRIME", "", {"'": "'"}),
        ("BANG", "", {"!": "!"}),
    ]
    for typed, text in table.items()
}
COMMANDS = {*_SIMPLE, *v.FRACTIONS, *v.FONTS, *v.ACCENTS, *v.SIZES, r"\sqrt", r"\begin"}
_NO_OPERANDS = ("RELATION", "ADD", "TIMES", "SEPARATOR", "LATTICE", "PROSE", "BAR", "OPEN", "CLOSE")
_JOINING = ("and", "or", "for", "if", "where", "with", "not", "mod")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:(?:-|\\_)[A-Za-z0-9]+)*")
_DEFINING = re.compile(r"def|\\Delta|\\triangle|\\vartriangle")
_STEP_LABEL = re.compile(r"\s*[_^]\{(?:\\text\w*\{)?\((?:[a-z]|[ivx]+|[0-9.]+|\*)\)\}")
_UNBRACED = re.compile(r"\^(-[0-9]+|1/[0-9]+|(?<=[e20]\^)-\\?[A-Za-z]+)")
_OPTION = re.compile(r"\[[A-Za-z]+\]")
_PLACEMENT = re.compile(r"\[[tbc]\]")
_LOST_SCRIPT = re.compile(r"[0-9]+\s*[^\W\d]|[0-9]+\s*\(")  # as in a PDF's "log2 n"
_SLASHED_EQUALS = re.compile(r"(?<= )6= ")  # how a PDF gives ≠
_LENGTH = re.compile(r"\s*-?[0-9.]+\s*(?:pt|mu|em|ex|mm|cm|in)")
_LINE_SKIP = re.compile(rf"\*?\[{_LENGTH.pattern}\]")


def scan(source: str) -> list[Token]:
    scanner = _Scanner(source)
    while scanner.ahead:
        scanner.item()
    return scanner.tokens


def unknown_command(name: str) -> str:
    near = get_close_matches(name, COMMANDS, 1, 0.75)
    return f"{name} is not a known command" + (f"; did you mean {near[0]}?" if near else "")


class _Scanner(Cursor):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.tokens: list[Token] = []
        self.depth = 0

    def item(self) -> None:
        """Scan one lexeme, and the arguments that it takes."""
        text, start, end = lexeme = self.ahead.pop()
        if text == "*" and self.source.startswith("**", start) and self._follows_operand():
            self._python_power(start)
        elif text in _SIMPLE:
            type_, name, kind = _SIMPLE[text]
            if text == r"\\":
                self._skip(_LINE_SKIP, end)
            self.tokens.append(Token(type_, name, start, end, kind))
        elif text.isascii() and text.isalpha():
            self._letters(lexeme)
        elif text[0] in ".0123456789":
            self._number(lexeme)
        elif text in v.IGNORED:
            if text in (r"\smash", r"\color", r"\textcolor"):
                self._skip(_OPTION, end)
            for _ in range(v.IGNORED[text]):
                self._take("*")
                self._raw_argument(lexeme)
        else:
            self.depth += 1
            if self.depth > MAX_DEPTH:
                raise self._error(start, f"the formula is nested more than {MAX_DEPTH} deep")
            self._compound(lexeme)
            self.depth -= 1

    def _compound(self, lexeme: Lexeme) -> None:
        text, start, end = lexeme
        if text == "{":
            self._group(lexeme)
        elif text in ("^", "_") and self._is_on_a_relation():
            self._raw_argument(lexeme)
        elif text in ("^", "_"):
            self._require_braces(lexeme)
            self.tokens.append(Token("SUP" if text == "^" else "SUB", text, start, end))
            self._argument(lexeme)
        elif text in v.SIZES:
            self._sized(lexeme)
        elif text in v.FRACTIONS:
            self.tokens.append(Token("FRACTION", v.FRACTIONS[text], start, end))
            self._argument(lexeme, last=False)
            self._argument(lexeme)
        elif text in v.FONTS:
            self._font(lexeme)
        elif text in v.ACCENTS:
            self.tokens.append(Token("DECORATION", v.ACCENTS[text], start, end, "accent"))
            self._argument(lexeme)
        elif text == r"\sqrt":
            self.tokens += [Token("ROOT", "", start, end), Token("ARGUMENT", "", end, end)]
            self._until("]" if self._take("[") else None, lexeme)
            self._argument(lexeme)
        elif text in (r"\overset", r"\stackrel", r"\underset"):
            self._stacked(lexeme)
        elif text in (r"\underbrace", r"\overbrace"):
            self._argument(lexeme, "BEGIN")
            if self._take("_" if text == r"\underbrace" else "^"):
                self._raw_argument(lexeme)
        elif text == r"\xrightarrow":
            self._raw_argument(lexeme)
            self.tokens.append(Token("RELATION", "to", start, end, "relation"))
        elif text == r"\not" and self._next() in v.RELATIONS:
            name = v.RELATIONS[self.ahead.pop().text]
            name = "!=" if name == "=" else f"not{name}"
            self.tokens.append(Token("RELATION", name, start, end, "relation"))
        elif text in (r"\begin", r"\end"):
            self._environment(lexeme)
        elif text in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            self._skip(_LENGTH, end)
        elif text[0] == "\\" and len(text) > 1:
            self.tokens.append(Token("LEAF", text, start, end, "unknown"))
        elif text == "}":
            raise self._error(start, "this brace closes nothing")
        else:
            raise self._error(start, f"{text!r} is not expected here")

    def _letters(self, lexeme: Lexeme) -> None:
        text, start, end = lexeme
        if text in _JOINING and [token.type for token in self.tokens[-2:]] != ["SUB", "ARGUMENT"]:
            self.tokens.append(Token("SEPARATOR", f"text:{text}", start, end, "separator"))
            return
        for kind, name, length in split_letters(text, self._next() in ("(", "[", r"\left")):
            self.tokens.append(Token("LEAF", name, start, min(start + length, end), kind))
            start += length
        if text.endswith("log") and self.source.startswith(("2(", "10("), end):
            self._brace_next(Lexeme("_", end, end))
        elif text.endswith(("log", "ln")) and _LOST_SCRIPT.match(self.source, end):
            raise self._error(end, "this number may be a base, a power or a factor; say which")

    def _number(self, lexeme: Lexeme) -> None:
        _, start, end = lexeme
        if _SLASHED_EQUALS.match(self.source, start) and self._follows_pasted_operand():
            self.tokens.append(Token("RELATION", "!=", start, self.ahead.pop().end, "relation"))
            return
        digits, suffix = spelt_number(lexeme, self.source)
        if suffix:
            self._skip(suffix.re, end)
            end = suffix.end()
        self.tokens.append(Token("LEAF", digits, start, end, "number"))

    def _is_on_a_relation(self) -> bool:
        """Whether a script is the label of a step, as in `\\le^{(a)}`."""
        on_a_sign = bool(self.tokens) and self.tokens[-1].type == "RELATION"
        return on_a_sign and bool(_STEP_LABEL.match(self.source, self.tokens[-1].end))

    def _require_braces(self, mark: Lexeme) -> None:
        if match := _UNBRACED.match(self.source, mark.start):
            reason = f"^ takes only one character; write ^{{{match[1]}}}"
            raise self._error(mark.end, reason)

    def _python_power(self, start: int) -> None:
        self.ahead.pop()
        self._brace_next(Lexeme("^", start, start + 2))

    def _group(self, brace: Lexeme) -> None:
        first = len(self.tokens)
        self.tokens.append(Token("BEGIN", "{", brace.start, brace.end))
        self._until("}", brace)
        inside = self.tokens[first + 1 : first + 4][:-1]
        if not inside or (len(inside) == 1 and inside[0].type in _NO_OPERANDS):
            self.tokens[first:] = inside  # As in `={}`, `{+}` and `{\bigl(}`.

    def _until(self, closing: str | None, opening: Lexeme) -> None:
        """Scan up to `closing`, and end the argument or group."""
        while closing and self._next() != closing:
            if not self.ahead:
                raise self._error(opening.start, f"a closing {closing} is missing")
            self.item()
        last = self.ahead.pop() if closing else self.tokens[-1]
        self.tokens.append(Token("END", "}", last.start, last.end))

    def _argument(self, command: Lexeme, type_: str = "ARGUMENT", last: bool = True) -> None:
        """Scan a group, or else one character or command."""
        if self._next() in ("", "}", "^", "_", "&"):
            raise self._error(command.start, f"{command.text} lacks an argument")
        text, start, end = lexeme = self.ahead.pop()
        self.tokens.append(Token(type_, "{", start, start))
        if text == "{":
            self._until("}", lexeme)
            return
        if text == "(" and command.text in ("^", r"\sqrt"):  # As the text syntax has it.
            self._parenthesised(lexeme)
            return
        if text[0].isalnum() and len(text) > 1:
            # TeX takes one character, which is seldom what the writer of 2^10 or x_max wants.
            meant_whole = text[0].isdigit() or split_letters(text, False)[0][2] > 1
            if meant_whole and (last or "." in text):
                advice = f"write {{{text}}}, or {{{text[0]}}}{text[1:]}"
                raise self._error(start, f"{command.text} takes only one character; {advice}")
            self.ahead.append(Lexeme(text[1:], start + 1, end))
            lexeme = Lexeme(text[0], start, start + 1)
        if lexeme.text[0].isdigit() and lexeme.text.isascii():
            self.tokens.append(Token("LEAF", lexeme.text, start, lexeme.end, "number"))
        else:
            count = len(self.tokens)
            self.ahead.append(lexeme)
            while self.ahead and len(self.tokens) == count:
                self.item()
        self._until(None, command)

    def _parenthesised(self, opening: Lexeme) -> None:
        unclosed = 1
        while unclosed > 1 or self._next() != ")":
            if not self.ahead:
                raise self._error(opening.start, "a closing bracket is missing")
            count = len(self.tokens)
            self.item()
            for token in self.tokens[count:]:
                unclosed += (token.type == "OPEN") - (token.type == "CLOSE")
        self._until(")", opening)

    def _sized(self, size: Lexeme) -> None:
        typed = {"<": r"\langle", ">": r"\rangle"}.get(self._next(), self._next())
        if typed == ".":
            self.ahead.pop()
            return
        type_, name, kind = _SIMPLE.get(typed, ("", "", ""))
        if type_ not in ("OPEN", "CLOSE", "BAR") and name not in ("/", "|", "setminus"):
            raise self._error(size.start, f"{size.text} must be followed by a bracket")
        if type_ == "BAR" and size.text.endswith(("left", "l")):
            type_ = "OPEN"
        elif type_ == "BAR" and size.text.endswith(("right", "r")):
            type_ = "CLOSE"
        elif type_ == "BAR" and size.text.endswith(("middle", "m")):
            type_, kind = "SEPARATOR", "separator"
        elif type_ == "BAR":
            kind = size.text
        self.tokens.append(Token(type_, name, size.start, self.ahead.pop().end, kind))

    def _font(self, command: Lexeme) -> None:
        self._take("*")
        font, (raw, taken) = v.FONTS[command.text], self._raw_argument(command)
        start, end = command.start, taken[-1].end
        word = re.sub(r"\\[,;:! ]|~", " ", raw)
        name = word.replace(" ", "") if command.text not in v.TEXT_FONTS else word.strip()
        is_italic = command.text == r"\mathit"
        is_prose = word != word.strip() or (name in v.CONNECTIVES and not is_italic)
        if not name:
            return
        if name in v.PLAIN_FUNCTIONS and (name in FUNCTIONS or not is_italic):
            self.tokens.append(Token("LEAF", v.PLAIN_FUNCTIONS[name], start, end, "function"))
        elif len(name) > 1 and _WORD.fullmatch(name) and not is_prose and font != "mathbb":
            self.tokens.append(Token("LEAF", name.replace("\\_", "_"), start, end, "word"))
        elif len(name) > 1 and (command.text in v.TEXT_FONTS or _WORD.fullmatch(name)):
            self.tokens.append(Token("PROSE", word, start, end))
        else:
            self.tokens.append(Token("DECORATION", font, start, command.end, "font"))
            self.ahead += reversed(taken)
            self._argument(command)

    def _stacked(self, command: Lexeme) -> None:
        """A label on a relation is dropped; what is set under an operator is its subscript."""
        label, taken = self._raw_argument(command)
        first = len(self.tokens)
        self._argument(command, "BEGIN")
        base, end = self.tokens[first + 1 : -1], self.tokens[-1].end
        if len(base) == 1 and base[0].type in ("RELATION", "SEPARATOR"):
            if base[0].text == "=" and _DEFINING.search(label) and "(" not in label:
                base[0].text = ":="
            self.tokens[first:] = base
        elif command.text == r"\underset":
            self.ahead += [*reversed(taken), Lexeme("_", end, end)]
        else:
            self.tokens[first:] = [Token("LEAF", command.text, command.start, end, "unknown")]

    def _environment(self, command: Lexeme) -> None:
        name, taken = self._raw_argument(command)
        if name.rstrip("*") in v.LAYOUTS:
            self._skip(_PLACEMENT, taken[-1].end)
            if command.text == r"\begin" and name.rstrip("*").endswith("at"):
                self._raw_argument(command)  # the number of columns
            return
        parts, unclosed = [command, *taken], 1
        while unclosed and self.ahead and command.text == r"\begin":
            parts.append(self.ahead.pop())
            unclosed += (parts[-1].text == r"\begin") - (parts[-1].text == r"\end")
        if unclosed:
            raise self._error(command.start, f"{command.text}{{{name}}} has no partner")
        parts += self._raw_argument(command)[1]
        text = " ".join(part.text for part in parts)
        self.tokens.append(Token("LEAF", text, command.start, parts[-1].end, "environment"))

    def _follows_pasted_operand(self) -> bool:
        is_pasted = "\\" not in self.source
        return is_pasted and self._follows_operand() and self.tokens[-1].kind != "function"

    def _follows_operand(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in ("LEAF", "CLOSE", "END", "BAR")
