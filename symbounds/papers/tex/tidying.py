"""Takes out of a formula what only affects its look, and makes one token of each relation sign."""

import re
from collections.abc import Sequence

from symbounds.papers.tex import looks
from symbounds.papers.tex.prose import prose
from symbounds.papers.tex.signs import (
    BLANKS,
    CELL,
    CONNECTIVES,
    OPERATORS,
    ROW,
    SIGNS,
    THIN,
    nesting,
)
from symbounds.papers.tex.tokens import (
    BROKEN,
    PARAGRAPH,
    Stream,
    Token,
    Unreadable,
    braced,
    render,
    solid,
)
from symbounds.papers.tex.vocabulary import ARITY, REFERENCES, TEXTS, commands

# Marks, each with its text as the note. A `\text` is one token too, with its prose as the note.
LABEL, TAG, INTERTEXT = "%label", "%tag", "%intertext"

_BRACES = commands("underbrace overbrace underbracket overbracket")
_ENCLOSING = _BRACES | commands("boxed fbox cancel bcancel xcancel cancelto")
_STRETCHED = {r"\xrightarrow": r"\to", r"\xleftarrow": r"\gets", r"\xlongequal": "="}
_STRETCHED |= {rf"\x{arrow}": rf"\{arrow}" for arrow in ("Rightarrow", "Leftrightarrow")}
_ACT_ON_GROUP = commands("over choose atop bf rm cal it sf tt")
_LIMITED = commands("min max sup inf lim limsup liminf sum prod arg Pr mathbb operatorname")
_STARTS_SIGN = {*SIGNS, ":", r"\not", r"\colon", r"\vcentcolon"}
_SIZES = re.compile(r"\\[Bb]igg?[lrm]?")
_DEFINING = re.compile(r"de?fn?\.?|\\Delta|\\(?:bigtriangleup|v?a?r?triangle)|definition")
# A mark that makes another relation of a sign: one up to constants, in the limit, or between laws.
_LOOSENING = re.compile(
    r"[+.]|\\(?:sim|approx|cdot|bullet|times)|\\?log|st|i?cx|.*\\(?:to|rightarrow).+"
)
_LOOSENED = {"=": r"\approx", "<": r"\lesssim", r"\le": r"\lesssim"}
_LOOSENED |= {">": r"\gtrsim", r"\ge": r"\gtrsim"}
_FONTS = re.compile(r"\\(?:text\w*|math\w+|operatorname|mbox|rm|tiny|scriptsize)\b|[{}$ ]")


def tidy(tokens: Sequence[Token], *, signs: bool = True) -> list[Token]:
    """Raises `Unreadable` if the formula is not well formed."""
    result = _Tidier(tokens).run()
    return _with_signs(result) if signs else result


def is_text(token: Token) -> bool:
    return token.text.startswith(("\\text{", "\\textbf{"))


class _Tidier:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.stream = Stream(tokens)
        self.out: list[Token] = []

    def run(self) -> list[Token]:
        stack = self.stream.stack
        while stack:
            token = stack.pop()
            if token.text[0] in "\\{}%^_":
                self._take(token)
            else:
                self.out.append(token)
        return self.out

    def _argument(self) -> list[Token]:
        return _Tidier(self.stream.argument()).run()

    def _take(self, token: Token) -> None:
        text, place, stream, out = token.text, token.place, self.stream, self.out
        if text == BROKEN:
            raise Unreadable(token.note)
        if text == "}":
            raise Unreadable("a } closes nothing")
        if text in ("^", "_", r"\sqrt") or text in ARITY:
            self._with_arguments(token)
        elif text == "{":
            self._group(token)
        elif text in (r"\left", r"\right", r"\mleft", r"\mright"):
            bracket = render(stream.argument())
            bracket = {"<": r"\langle", ">": r"\rangle"}.get(bracket, bracket)
            out.append(Token(text.replace("\\m", "\\") + bracket, place))
        elif _SIZES.fullmatch(text) and stream.peek() in ("<", ">"):
            out.append(Token(r"\langle" if stream.single().text == "<" else r"\rangle", place))
        elif _SIZES.fullmatch(text) and stream.take("."):
            pass
        elif text in (ROW, r"\cr", r"\newline"):
            stream.take("*")
            if stream and stream.stack[-1].text == "[":
                stream.optional()
            out.append(Token(ROW, place))
        elif text in TEXTS:
            self._text(token)
        elif text in looks.WRAPPERS or text in _BRACES:
            self._unwrap(token)
        elif text in (r"\overset", r"\stackrel", r"\underset"):
            self._stacked(token)
        elif text == r"\buildrel":
            stream.push(braced(stream.until(r"\over"), place))
            self._stacked(Token(r"\overset", place))
        elif text == r"\vcenter":
            self._centred(token)
        elif text in (r"\operatorname", r"\mathop"):
            self._operator(token)
        elif not self._aside(token):
            out.append(Token(" ", place) if text == PARAGRAPH else Token(text, place))

    def _aside(self, token: Token) -> bool:
        """Reads what is no part of the formula. Returns whether `token` starts such a thing."""
        text, place, stream = token.text, token.place, self.stream
        if text == r"\label":
            self.out.append(Token(LABEL, place, stream.name()))
        elif text in (r"\tag", r"\intertext", r"\shortintertext"):
            stream.take("*")
            self.out.append(
                Token(TAG if text == r"\tag" else INTERTEXT, place, prose(stream.argument()))
            )
        elif text in (r"\eqno", r"\leqno"):  # The rest of the display is its number.
            self.out.append(Token(TAG, place, prose(stream.stack[::-1])))
            stream.stack.clear()
        elif text in REFERENCES:
            reference = rf"\ref{{{stream.name()}}}"
            self.out.append(Token(rf"\text{{{reference}}}", place, reference))
        elif text in _STRETCHED:
            stream.optional()
            self.out.append(Token(_STRETCHED[text], place, _over(stream.argument())))
        elif text in looks.SPACES:
            stream.take("*")
            self.out.append(Token(looks.space(stream.name()), place))
        elif text in looks.SKIPS:
            self.out.append(Token(looks.space(looks.take_length(stream)), place))
        elif text in looks.SETTINGS:
            looks.take_length(stream)
        elif text in looks.UNSEEN:
            stream.take("*")
            stream.optional()
            for _ in range(looks.UNSEEN[text]):
                stream.argument()
        elif text in looks.WITH_OPTION:
            stream.optional()
        else:
            return text in looks.DROPPED
        return True

    def _with_arguments(self, token: Token) -> None:
        """An argument keeps its braces, and gets them if it is a command with its own."""
        self.out.append(Token(token.text, token.place))
        if token.text == r"\sqrt" and (index := self.stream.optional()) is not None:
            self.out += [Token("[", token.place), *_Tidier(index).run(), Token("]", token.place)]
        for _ in range(ARITY.get(token.text, 1)):
            following = self.stream.peek()
            if following == "{":
                self.out += braced(self._argument(), token.place)
            elif following in looks.WRAPPERS:
                self.out += braced(self._shown(self.stream.single()), token.place)
            elif ARITY.get(token.text) == 2 and following[0] == "\\" and following not in ARITY:
                self.out += braced([self.stream.single()], token.place)
            else:
                break

    def _group(self, token: Token) -> None:
        """Drops braces that only confine a colour, or that hide a relation sign."""
        raw = self.stream.until("}")
        inside = _Tidier(raw).run()
        before = next((t.text for t in reversed(self.out) if t.text not in BLANKS), "")
        may_be_argument = before[:1] in ("\\", "}", "]") and before not in (*SIGNS, ROW)
        texts = [t.text for t in solid(inside)]
        if not texts and (not may_be_argument and self.stream.peek() not in ("^", "_")):
            return
        if (
            Stream(raw).peek() == r"\color"
            or (len(texts) == 1 and texts[0] in SIGNS)
            or (
                not may_be_argument
                and texts
                and all(is_text(t) or t.text in BLANKS for t in inside)
            )
            or (not may_be_argument and any(text in SIGNS for text in _outermost(inside)))
        ):
            self._splice(inside, token)
        elif texts or self.stream.peek() not in ("+", "-", *SIGNS):
            self.out += braced(inside, token.place)

    def _splice(self, inside: list[Token], token: Token) -> None:
        needs_group = not _ACT_ON_GROUP.isdisjoint(_outermost(inside))
        needs_group |= self.stream.peek() == "^" and _is_sum(inside)
        self.out += braced(inside, token.place) if needs_group else inside

    def _shown(self, token: Token) -> list[Token]:
        self.stream.optional()
        for _ in range(looks.WRAPPERS.get(token.text, 0)):
            self.stream.argument()
        self.stream.optional()
        inside = self.stream.argument()
        ends = [t.text for t in solid(inside)]
        if ends[:1] == ends[-1:] == ["$"] and ends.count("$") == 2:  # a box that holds a formula
            inside = [t for t in inside if t.text != "$"]
        return _Tidier(inside).run()

    def _unwrap(self, token: Token) -> None:
        inside = self._shown(token)
        if token.text in _BRACES:
            while self.stream.take("_") or self.stream.take("^"):
                script = self.stream.argument()
                if len(script) == 1 and (script[0].text in TEXTS or script[0].text in ARITY):
                    self.stream.argument()
        if token.text.endswith("cancel") and len(inside) == 1 and inside[0].text in SIGNS:
            inside.insert(0, Token(r"\not", token.place))
        elif token.text in _ENCLOSING and _is_sum(inside):
            inside = braced(inside, token.place)  # `2\underbrace{a+b}` must stay in doubt.
        self._splice(inside, token)

    def _stacked(self, token: Token) -> None:
        script, base = self.stream.argument(), self._argument()
        core = _with_signs([t for t in base if t.text not in BLANKS])
        if len(core) == 1 and (core[0].text in SIGNS or core[0].text in CONNECTIVES):
            note = f"{_over(script)} {core[0].note}".strip()
            self.out.append(Token(core[0].text, core[0].place, note))
            return
        script = braced(_Tidier(script).run(), token.place)
        if token.text == r"\underset" and core and (core[0].text in _LIMITED or is_text(core[0])):
            self.out += [*base, Token("_", token.place), *script]
        else:
            self.out += [token, *script, *braced(base, token.place)]

    def _operator(self, token: Token) -> None:
        self.stream.take("*")
        name = self._argument()
        core = [t for t in name if t.text not in BLANKS]
        if len(core) == 1 and is_text(core[0]):
            name = [Token(core[0].note or " ", token.place)]
        elif core and core[0].text in (*_LIMITED, *SIGNS, ":"):
            self.out += name
            return
        self.out += [Token(r"\operatorname", token.place), *braced(name, token.place)]

    def _centred(self, token: Token) -> None:
        """Authors build the colon of `:=` from two dots in a box."""
        inside = self.stream.argument()
        is_colon = re.search(r"\\hbox\{[^{}]*[.:]\$?\}$", render(inside))
        self.out += [Token(":", token.place)] if is_colon else [token, *braced(inside, token.place)]

    def _text(self, token: Token) -> None:
        inside = self.stream.argument()
        words = prose(inside)
        command = token.text if token.text == r"\textbf" else r"\text"
        before = next((t.text for t in reversed(self.out) if t.text not in BLANKS), "=")
        if re.fullmatch(r"\$[^$]+\$", words) and (before in SIGNS or before in OPERATORS):
            self.out += _Tidier([t for t in inside if t.text != "$"]).run()
        elif not words:
            self.out.append(Token("\\ ", token.place))
        elif words in (",", ".", ";"):
            self.out.append(Token(words, token.place))
        else:
            self.out.append(Token(f"{command}{{{words}}}", token.place, words))


def _outermost(tokens: Sequence[Token]) -> list[str]:
    texts, depth = [], 0
    for token, change in zip(tokens, nesting(tokens), strict=True):
        if depth == 0 and token.text != " ":
            texts.append(token.text)
        depth += change
    return texts


def _is_sum(tokens: Sequence[Token]) -> bool:
    outermost = set(_outermost(tokens)[1:])
    return bool(outermost & {"+", "-"}) and outermost.isdisjoint(SIGNS)


def _over(script: Sequence[Token]) -> str:
    text = render(script)
    references = re.findall(r"\\(?:eq|[cC]|auto)?ref\{([^{}]*)\}", text)
    return ", ".join(rf"\ref{{{label}}}" for label in references) or _FONTS.sub("", text)


def _with_signs(tokens: list[Token]) -> list[Token]:
    r"""Joins `:` and `=`, or `\not` and `\le`, and takes a sign's script for its note."""
    stream, out = Stream(tokens), []
    stack = stream.stack
    while stack:
        token = stack.pop()
        if token.text not in _STARTS_SIGN:
            out.append(token)
            continue
        while token.text == ":" and stream.peek() in (r"\!", CELL) and _then_equals(stream):
            stream.single()
        if token.text + stream.peek() in SIGNS and not stream.peek().isalpha():
            second = stream.single()
            token = Token(token.text + second.text, token.place, token.note or second.note)
        if token.text in SIGNS:
            sign, over = SIGNS[token.text], token.note
            if stream.peek() in ("^", "_"):
                stream.single()
                over = _over(stream.argument())
            if sign == "=" and _DEFINING.fullmatch(over):
                sign, over = ":=", ""
            elif sign in _LOOSENED and _LOOSENING.fullmatch(over):
                sign = _LOOSENED[sign]
            token = Token(sign, token.place, over)
        out.append(token)
    return out


def _then_equals(stream: Stream) -> bool:
    texts = (token.text for token in reversed(stream.stack))
    return next((text for text in texts if text not in THIN | {" ", CELL}), "") == "="
