"""Parses LaTeX into a syntax tree."""

from functools import cache, lru_cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken

from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.scanning import scan
from symbounds.notation.formulas.settling import settle
from symbounds.notation.formulas.tokens import CLOSERS, OPENERS, Token
from symbounds.notation.formulas.tree import Node, empty, product_of
from symbounds.notation.formulas.vocabulary import BRACKETS
from symbounds.notation.limits import MAX_DEPTH, MAX_LENGTH


@lru_cache(maxsize=4096)  # A paper repeats its short formulas often.
def parse_latex(source: str) -> Node:
    """The syntax tree of a formula, or of a whole display. Raises FormulaError."""
    if len(source) > MAX_LENGTH:
        reason = f"the formula has {len(source):,} characters; the limit is {MAX_LENGTH:,}"
        raise FormulaError(source, MAX_LENGTH, reason)
    tokens = settle(scan(source), source)
    if not tokens:
        raise FormulaError(source, 0, "the formula is empty")
    if len(tokens) == 1 and tokens[0].type == "LEAF":
        return _leaf(tokens[0])
    feed: Any = _parser().parse_interactive("").parser_state.feed_token
    try:
        for token in tokens:
            feed(token)
        tree: Node = feed(Token("$END", "", len(source), len(source)), is_end=True)
    except UnexpectedToken as error:
        raise _unexpected(source, tokens, error.token) from None
    except _Mistake as mistake:
        raise FormulaError(source, *mistake.args) from None
    while tree.kind == "group":
        tree = tree.children[0]
    return tree


class _Mistake(Exception):
    """Raised with a place and a reason, where the source is not at hand."""


@cache
def _parser() -> Lark:
    return Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer="basic", transformer=_Builder()
    )


def _unexpected(source: str, tokens: list[Token], token: Any) -> FormulaError:
    unclosed = sum((token.type in OPENERS) - (token.type in CLOSERS) for token in tokens)
    if token.type in ("$END", "END") and unclosed > 0:
        reason = "a closing bracket is missing"
    elif token.type == "$END":
        reason = "the formula ends too early"
    elif token.type in CLOSERS:
        reason = "this bracket closes nothing, or a term is missing before it"
    else:
        reason = f"{source[token.start : token.end]} is not expected here"
    return FormulaError(source, token.start, reason)


def _leaf(token: Token) -> Node:
    return Node(token.kind, token.text, (), token.start, token.end)


def _node(kind: str, text: str, parts: Any, first: Any = None, last: Any = None) -> Node:
    """The node of `parts`, which runs from `first` to `last`, or else as far as they do."""
    children = tuple([part if type(part) is Node else _leaf(part) for part in parts])
    node = Node(kind, text, children, (first or children[0]).start, (last or children[-1]).end)
    if node.depth > MAX_DEPTH:
        raise _Mistake(node.start, f"the formula is nested more than {MAX_DEPTH} deep")
    return node


def _placed(part: Node, place: int) -> Node:
    return empty(place) if part.kind == "empty" else part


class _Builder(Transformer[Any, Node]):
    """One method for each rule of the grammar."""

    def leaf(self, parts: list[Token]) -> Node:
        return _leaf(parts[0])

    def infix(self, parts: list[Any]) -> Node:
        top, sign, bottom = parts
        return _node(sign.text, "", [_placed(top, sign.start), _placed(bottom, sign.end)])

    def listed(self, parts: list[Any]) -> Node:
        return _node("list", "", parts) if parts else empty(0)

    def chain(self, parts: list[Any]) -> Node:
        filled: list[Any] = []
        for part in parts:
            if part.kind == "relation" and len(filled) % 2 == 0:
                filled.append(empty(part.start))
            filled.append(part)
        return _node("chain", "", filled if len(filled) % 2 else [*filled, empty(parts[-1].end)])

    def lattice(self, parts: list[Any]) -> Node:
        return _node("lattice", "", parts)

    def sum(self, parts: list[Any]) -> Node:
        return _node("sum", "", parts)

    def product(self, parts: list[Any]) -> Node:
        return _node("product", "", parts)

    def signed(self, parts: list[Any]) -> Node:
        sign, operand = parts
        return _node("signed", sign.text, [operand], sign)

    def factorial(self, parts: list[Any]) -> Node:
        operand, bang = parts
        return _node("factorial", "", [operand], last=bang)

    def prime(self, written: list[Any]) -> Node:
        base, mark = written
        primes, parts = _scripts(base)
        if parts[2].kind != "empty":  # In (f^2)' the prime is on the power.
            primes, parts = "", [base, empty(mark.end), empty(mark.end)]
        return _node("script", primes + "'", parts, base, mark)

    def script(self, written: list[Any]) -> Node:
        base, mark, (script, brace) = written
        slot = 1 if mark.type == "SUB" else 2
        primes, parts = _scripts(base)
        if parts[slot].kind != "empty":
            if base.start == parts[0].start:  # It has no braces round it.
                which = "subscript" if slot == 1 else "superscript"
                raise _Mistake(mark.start, f"a second {which} needs braces to say what it is on")
            primes, parts = "", [base, empty(mark.start), empty(mark.start)]
        factors = list(script.children) if script.kind == "product" else [script]
        while slot == 2 and factors and factors[0].is_a("symbol", "prime"):
            primes, factors = primes + "'", factors[1:]
            script = _placed(product_of(factors), brace.start)
        if slot == 2 and script.key == "* 2":  # the square of a starred name
            starred = _node("script", primes, [*parts[:2], factors[0]], base)
            return _node("script", "", [starred, empty(brace.start), factors[1]], base, brace)
        parts[slot] = script
        if not primes and parts[1].kind == parts[2].kind == "empty":
            return parts[0]
        return _node("script", primes, parts, base, brace)

    def bracket(self, parts: list[Any]) -> Node:
        opening, content, closing = parts
        name = BRACKETS.get((opening.text, closing.text))
        if name is None:
            raise _Mistake(closing.start, "this bracket does not match the one that is open")
        doubled = (content.start, content.end) == (opening.start + 1, closing.end - 1)
        if name == content.text == "||" and content.kind == "bracket" and doubled:
            name, content = "norm", content.children[0]
        return _node("bracket", name, [_placed(content, opening.end)], opening, closing)

    def group(self, parts: list[Any]) -> Node:
        opening, content, closing = parts
        if content.kind in ("product", "signed", "sum", "lattice", "chain", "list"):
            return _node("group", "", [content], opening, closing)
        return Node(content.kind, content.text, content.children, opening.start, closing.end)

    def argument(self, parts: list[Any]) -> tuple[Node, Token]:
        opening, content, closing = parts
        while content.kind == "group":
            content = content.children[0]
        return _placed(content, opening.end), closing

    def fraction(self, parts: list[Any]) -> Node:
        command, (top, _), (bottom, brace) = parts
        return _node(command.text, "", [top, bottom], command, brace)

    def root(self, parts: list[Any]) -> Node:
        command, (index, _), (radicand, brace) = parts
        return _node("root", "", [radicand, index], command, brace)

    def decorated(self, parts: list[Any]) -> Node:
        command, (content, brace) = parts
        plain = command.text == "mathrm" and content.kind in ("number", "word", "function", "font")
        if plain or command.text == "mathit" or _is_upright_call(command, content):
            return self.group([command, content, brace])
        if content.kind == "script" and content.children[2].kind == "empty":
            base, *scripts = content.children  # \hat{x_i} is \hat{x}_i.
            base = _node(command.kind, command.text, [base], command)
            return _node("script", content.text, [base, *scripts], command, brace)
        return _node(command.kind, command.text, [content], command, brace)


def _is_upright_call(font: Token, content: Node) -> bool:
    """As `\\mathrm{log(n)}` and `\\mathrm{e^{-x}}` are."""
    if font.text != "mathrm" or content.kind not in ("product", "script"):
        return False
    first, *rest = content.children
    if content.kind == "script":
        return first.key == "e" and not rest[0].key
    return len(rest) == 1 and first.is_a("function", "log", "ln", "exp")


def _scripts(node: Node) -> tuple[str, list[Node]]:
    """The primes that a node has already, and its base, subscript and superscript."""
    if node.kind == "script":
        return node.text, list(node.children)
    absent = empty(node.end)
    return "", [node, absent, absent]
