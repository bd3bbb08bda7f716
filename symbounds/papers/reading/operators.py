"""Reads sums, suprema, integrals, means and probabilities: their domains, and what they cover."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from symbounds.kernel.terms import RELATIONS
from symbounds.notation.formulas import FormulaError, Node, head_of, product_of
from symbounds.papers.reading.brackets import applied
from symbounds.papers.reading.events import TIME, event
from symbounds.papers.reading.expressions import INFINITY, ONE, Expr, make, name
from symbounds.papers.reading.names import letters_in, raw, spelt
from symbounds.papers.reading.roles import bracket_of, is_name
from symbounds.papers.reading.superscripts import decorated

if TYPE_CHECKING:
    from symbounds.papers.reading.reader import PaperReader

_BINDERS = {"sum": "sum", "prod": "prod", "int": "integral", "sup": "sup", "inf": "inf"}
_BINDERS |= {"max": "sup", "min": "inf", "argmax": "argsup", "argmin": "arginf"}
_OWN_RANGES = tuple("atxy")
_STYLES = ("mathbb", "mathbf", "mathrm", "mathsf")
_ENCLOSING = ("()", "[]", "{}")
Items = Sequence[Node]


def operator(reader: PaperReader, items: Items, index: int) -> tuple[Expr, int] | None:
    """The operator that starts at `items[index]` with its operand, and the index after them."""
    core, sub, sup = _scripts(items[index])
    after = items[index + 1] if index + 1 < len(items) else None
    if sub.key and not sup.key and _is_indicator(core, sub) and not (after and bracket_of(after)):
        return make("indicator", event(reader, sub)), index + 1
    if not after and core.kind != "function":
        return None
    bracket = after and _scripts(after)[0]
    if bracket and not bracket.is_a("bracket", *_ENCLOSING):
        bracket = None
    if core.is_a("function", "arg") and after and _scripts(after)[0].text in ("min", "max"):
        found, end = _binder(reader, items, index + 1)
        return Expr(f"arg{found.op}", found.text, found.args), end
    if core.is_a("function", *_BINDERS):
        of_several = core.text in ("min", "max") and not sub.key and bracket
        if not (of_several and bracket and bracket.children[0].kind == "list"):
            return _binder(reader, items, index)
    letter = _styled(core) or (core.text if core.kind == "letter" else "")
    marked = bool(_styled(core))
    if sup.key or not after or core.key in reader.roles.scalars:
        return None
    if letter == "E" and (marked or (bracket and bracket.text == "[]")):
        return _mean(reader, sub, items, index + 1)
    if bracket:
        is_event = any(part.kind == "chain" for part in bracket.walk())
        if letter == "P" and marked and not is_event and _is_integrand(bracket.children[0]):
            return applied(reader, spelt(items[index], reader.expr), after), index + 2
        if any(part.is_a("separator", ";") for part in bracket.children[0].children):
            is_event &= letter != "I"  # It is a mutual information.
        if letter in ("Pr", "Prob") or core.text == "Pr" or (letter == "P" and marked | is_event):
            return _of_event(reader, "probability", sub, after), index + 2
        if (letter == "1" and (is_event or bracket.text != "()")) or (letter == "I" and is_event):
            return _of_event(reader, "indicator", sub, after), index + 2
    return None


def _is_indicator(core: Node, sub: Node) -> bool:
    """A bold 1 with a name under it may be a vector of ones."""
    if _styled(core) != "1":
        return False
    is_named = core.text == "mathbb" and head_of(sub).text in tuple("ABEFG")
    return is_named or any(part.kind == "chain" for part in sub.walk())


def _is_integrand(node: Node) -> bool:
    """As what the P of an empirical process or a transition kernel is applied to. No event is."""
    if node.kind in ("sum", "signed"):
        return node.kind == "signed" or node.children[1].text in ("+", "-")
    first = node.children[0] if node.kind == "product" else node
    is_power = first.kind == "script" and first.children[2].kind == "number"
    return is_power or head_of(first).text in (*"fghVQ", "ell", "phi", "varphi", "psi")


def _scripts(node: Node) -> tuple[Node, Node, Node]:
    if node.kind == "script" and not node.text:
        base, sub, sup = node.children
        return base, sub, sup
    return node, product_of(()), product_of(())


def _styled(node: Node) -> str:
    if node.is_a("font", *_STYLES):
        return node.children[0].text
    return node.text if node.kind == "word" else ""


def _binder(reader: PaperReader, items: Items, index: int) -> tuple[Expr, int]:
    core, sub, sup = _scripts(items[index])
    op, body, end = _BINDERS[core.text], items[index + 1 :], len(items)
    if op == "integral":
        body, letter, used = _differential(reader, items[index], body)
        end = index + 1 + used
        is_absent = not any(letter in letters_in(part) for part in body)
        if (
            is_absent and (letter.isupper() or letter in tuple("fgh") or not sup.key)
        ) or sup.key == r"-\infty":
            raise reader.refuse(core, "this may be an integral against a measure")
        domain = _range(reader, sub, sup) if sub.key and sup.key else raw(sub)
    else:
        letter, domain = _domain(reader, sub, sup, counted=op in ("sum", "prod"))
    if not body or body[0].kind == "sign":
        raise reader.refuse(core, f"it is not clear what {core.key} covers")
    nested = any(head_of(part).is_a("function", *_BINDERS) for part in body)
    if nested and op not in ("sum", "integral") and any(part.is_a("sign", "/") for part in body):
        raise reader.refuse(core, f"it is not clear what {core.key} covers")
    with reader.binding(letter):
        return Expr(op, letter, (domain, reader.expr(product_of(body)))), end


def _differential(reader: PaperReader, sign: Node, items: Items) -> tuple[Items, str, int]:
    """The integrand, the variable, and how many items they take."""
    if not any(head_of(item).text == "int" for item in items):
        for index, (first, second) in reversed(list(enumerate(pairwise(items)))):
            if first.key in ("d", r"\mathrm{d}") and second.kind == "letter":
                rest = items[index + 2 :]
                if not rest or rest[0].kind == "sign":
                    return items[:index], second.text, index + 2
    raise reader.refuse(sign, "the variable of this integral is not clear")


def _range(reader: PaperReader, low: Node, high: Node) -> Expr:
    ends = {r"\infty": INFINITY, r"+\infty": INFINITY, r"-\infty": make("neg", INFINITY)}
    return make("range", *(ends.get(end.key) or reader.expr(end) for end in (low, high)))


def _domain(reader: PaperReader, sub: Node, sup: Node, counted: bool) -> tuple[str, Expr]:
    """The letter that runs, if just one does, and what it runs over."""
    try:
        found = _simple_domain(reader, sub, sup, counted)
    except FormulaError:
        found = None
    text = f"{sub.key}..{sup.key}" if sup.key else sub.key
    return found or ("", Expr("raw", text, sealed=letters_in(sub) | letters_in(sup)))


def _simple_domain(
    reader: PaperReader, sub: Node, sup: Node, counted: bool
) -> tuple[str, Expr] | None:
    if sub.kind == "letter" and not sup.key:
        # A sum over states and one over actions have different ranges, though neither says so.
        return sub.text, Expr("raw", sub.text if counted and sub.text in _OWN_RANGES else "")
    if sub.kind == "list" and not sup.key and [p.text for p in sub.children[1:-1]] == [":"]:
        index, condition = sub.children[0], event(reader, sub.children[2])  # as in i : Δ_i > 0
        is_read = index.kind == "letter" and condition.op in RELATIONS
        return (index.text, make("such", condition)) if is_read else None
    if sub.kind != "chain":
        return None
    signs, sides = [sign.text for sign in sub.children[1::2]], sub.operands
    first = sides[0].text if sides[0].kind == "letter" else ""
    if sup.key:
        return (first, _range(reader, sides[1], sup)) if first and signs == ["="] else None
    if signs == ["in"] and first:
        content = sides[1].children[0] if sides[1].is_a("bracket", "[]") else None
        if content and content.kind != "list":
            return first, make("range", ONE, reader.expr(content))
        return first, make("in", reader.set_named(sides[1]))
    if signs == ["<=", "<="] and sides[1].kind == "letter" and (counted or sides[0].key == "1"):
        return sides[1].text, _range(reader, sides[0], sides[2])
    if not counted and len(signs) == 1 and signs[0] in RELATIONS:
        left, right = map(reader.expr, sides)
        if len(left.letters) == 1 and name(letter := min(left.letters)) in left.operands():
            return letter, make("such", make(signs[0], left, right))
    return None


def _mean(reader: PaperReader, sub: Node, items: Items, start: int) -> tuple[Expr, int]:
    bracket, below, power = _scripts(items[start])
    drawn = sub.operands[0] if sub.kind == "chain" else sub
    sealed, text, end = letters_in(drawn), sub.key, start + 1
    seen = letters_in(sub)
    if TIME.fullmatch(text):
        sealed = frozenset()
    enclosed = bracket.is_a("bracket", *_ENCLOSING) and not below.key
    if enclosed and power.key and bracket.text == "[]" and bracket.children[0].kind == "sum":
        raise reader.refuse(power, "this power may be inside the mean or outside it")
    if enclosed and (bracket.text == "[]" or not (power.key or _goes_on(items, end))):
        content = bracket.children[0]
        parts = content.children
        if content.kind == "list" and len(parts) > 2 and parts[1].is_a("separator", "|"):
            content, text = parts[0], f"{text}| {' '.join(part.key for part in parts[2:])}"
            seen = seen.union(*map(letters_in, parts[2:]))
        mean = make("mean", _law(text, sealed, seen), reader.expr(content))
        return decorated(reader, mean, items[start]), end
    rest = items[start:]
    nested = [_styled(_scripts(item)[0]) == "E" for item in rest]
    if any(nested[1:]) or rest[0].kind == "sign" or (enclosed and not power.key):
        raise reader.refuse(items[start], "it is not clear what this mean covers")
    if len(rest) > 1 and is_name(rest[0]) and any(item.kind == "sign" for item in rest):
        raise reader.refuse(items[start], "it is not clear what this mean covers")
    return make("mean", _law(text, sealed, seen), reader.expr(product_of(rest))), len(items)


def _law(text: str, drawn: frozenset[str], seen: frozenset[str]) -> Expr:
    """The domain of a mean. In `a \\sim p_t` the `a` runs, and the mean depends on `p` and `t`."""
    free = seen - drawn
    return Expr("raw", text, (Expr("raw", text, sealed=free),) if free else (), drawn)


def _goes_on(items: Items, index: int) -> bool:
    """Whether a factor follows that may be under the same mean, as in `E (X - a)(Y - b)`."""
    if index == len(items) or items[index].kind == "sign":
        return False
    return _styled(_scripts(items[index])[0]) != "E"


def _union(reader: PaperReader, node: Node) -> Expr | None:
    """A big union of events, or "there is an i such that"."""
    parts = node.children
    if node.kind == "product" and len(parts) == 2 and head_of(parts[0]).text == "bigcup":
        _, sub, sup = _scripts(parts[0])
    elif (
        node.kind == "list"
        and len(parts) == 4
        and (parts[0].text, parts[2].text) == ("exists", ":")
    ):
        sub, sup = parts[1], product_of(())
    else:
        return None
    letter, domain = _domain(reader, sub, sup, counted=True)
    if domain.op != "range":
        return None  # A set may be uncountable.
    with reader.binding(letter):
        return Expr("union", letter, (domain, event(reader, parts[-1])))


def _of_event(reader: PaperReader, op: str, sub: Node, operand: Node) -> Expr:
    content = _scripts(operand)[0].children[0]
    found = _union(reader, content) or event(reader, content)
    return decorated(reader, Expr(op, sub.key, (found,), letters_in(sub)), operand)
