"""Parses LaTeX into a syntax tree."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken, v_args

from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.scanning import scan
from symbounds.notation.formulas.settling import settle
from symbounds.notation.formulas.tokens import CLOSERS, OPENERS, Token, with_neighbours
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
    parser: Any = _parser().parse_interactive("")
    try:
        for before, token, after in with_neighbours(tokens):
            if before.type in OPENERS and token.type == "LEAF" and after.type in CLOSERS:
                token.type = "ONLY_LEAF"
            parser.feed_token(token)
        tree = _leaf(parser.feed_token(Token("$END", "", len(source), len(source))))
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


def _leaf(part: Node | Token) -> Node:
    return part if isinstance(part, Node) else Node(part.kind, part.text, (), part.start, part.end)


def _node(kind: str, text: str, parts: Any, first: Any = None, last: Any = None) -> Node:
    """The node of `parts`, which runs from `first` to `last`, or else as far as they do."""
    children = tuple(map(_leaf, parts))
    node = Node(kind, text, children, (first or children[0]).start, (last or children[-1]).end)
    if node.depth > MAX_DEPTH:
        raise _Mistake(node.start, f"the formula is nested more than {MAX_DEPTH} deep")
    return node


def _placed(part: Node | Token, place: int) -> Node:
    return empty(place) if part.kind == "empty" else _leaf(part)


_Argument = tuple[Node, Token]  # with its closing brace


@v_args(inline=True)
class _Builder(Transformer[Any, Node]):
    """One method for each rule of the grammar."""

    def start(self, top: Node, sign: Token, bottom: Node) -> Node:
        return _node(sign.text, "", [_placed(top, sign.start), _placed(bottom, sign.end)])

    def listed(self, *parts: Any) -> Node:
        return _node("list", "", parts) if parts else empty(0)

    def chain(self, *parts: Any) -> Node:
        filled: list[Any] = []
        for part in parts:
            if part.kind == "relation" and len(filled) % 2 == 0:
                filled.append(empty(part.start))
            filled.append(part)
        return _node("chain", "", filled if len(filled) % 2 else [*filled, empty(parts[-1].end)])

    def lattice(self, *parts: Any) -> Node:
        return _node("lattice", "", parts)

    def sum(self, *parts: Any) -> Node:
        return _node("sum", "", parts)

    def product(self, *parts: Any) -> Node:
        return _node("product", "", parts)

    def signed(self, sign: Token, operand: Any) -> Node:
        return _node("signed", sign.text, [operand], sign)

    def factorial(self, operand: Any, bang: Token) -> Node:
        return _node("factorial", "", [operand], last=bang)

    def prime(self, base: Any, mark: Token) -> Node:
        primes, parts = _scripts(_leaf(base))
        if parts[2].kind != "empty":  # In (f^2)' the prime is on the power.
            primes, parts = "", [_leaf(base), empty(mark.end), empty(mark.end)]
        return _node("script", primes + "'", parts, base, mark)

    def script(self, base: Any, mark: Token, argument: _Argument) -> Node:
        (script, brace), slot = argument, 1 if mark.type == "SUB" else 2
        primes, parts = _scripts(base := _leaf(base))
        if parts[slot].kind != "empty":
            if base.start == parts[0].start:  # It has no braces round it.
                which = "subscript" if slot == 1 else "superscript"
                raise _Mistake(mark.start, f"a second {which} needs braces to say what it is on")
            primes, parts = "", [base, empty(mark.start), empty(mark.start)]
        factors = list(script.children) if script.kind == "product" else [script]
        while slot == 2 and factors and factors[0].is_a("symbol", "prime"):
            primes, factors = primes + "'", factors[1:]
            script = _placed(product_of(factors), brace.start)
        parts[slot] = script
        if not primes and parts[1].kind == parts[2].kind == "empty":
            return parts[0]
        return _node("script", primes, parts, base, brace)

    def bracket(self, opening: Token, content: Node, closing: Token) -> Node:
        name = BRACKETS.get((opening.text, closing.text))
        if name is None:
            raise _Mistake(closing.start, "this bracket does not match the one that is open")
        doubled = (content.start, content.end) == (opening.start + 1, closing.end - 1)
        if name == content.text == "||" and content.kind == "bracket" and doubled:
            name, content = "norm", content.children[0]
        return _node("bracket", name, [_placed(content, opening.end)], opening, closing)

    def group(self, opening: Token, content: Node, closing: Token) -> Node:
        if content.kind in ("product", "signed", "sum", "lattice", "chain", "list"):
            return _node("group", "", [content], opening, closing)
        return replace(_leaf(content), start=opening.start, end=closing.end)

    def argument(self, opening: Token, content: Node, closing: Token) -> _Argument:
        while content.kind == "group":
            content = content.children[0]
        return _placed(content, opening.end), closing

    def fraction(self, command: Token, top: _Argument, bottom: _Argument) -> Node:
        return _node(command.text, "", [top[0], bottom[0]], command, bottom[1])

    def root(self, command: Token, index: _Argument, radicand: _Argument) -> Node:
        return _node("root", "", [radicand[0], index[0]], command, radicand[1])

    def decorated(self, command: Token, argument: _Argument) -> Node:
        content, brace = argument
        plain = command.text == "mathrm" and content.kind in ("number", "word", "function", "font")
        if plain or command.text == "mathit":
            return self.group(command, content, brace)
        if content.kind == "script" and content.children[2].kind == "empty":
            base, *scripts = content.children  # \hat{x_i} is \hat{x}_i.
            base = _node(command.kind, command.text, [base], command)
            return _node("script", content.text, [base, *scripts], command, brace)
        return _node(command.kind, command.text, [content], command, brace)


def _scripts(node: Node) -> tuple[str, list[Node]]:
    """The primes that a node has already, and its base, subscript and superscript."""
    if node.kind == "script":
        return node.text, list(node.children)
    return "", [node, empty(node.end), empty(node.end)]
