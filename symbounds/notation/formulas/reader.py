"""Turns a syntax tree into terms. Nothing is simplified, and no doubtful form is guessed at."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from symbounds.kernel.terms import Term, apply, fold, number, variable
from symbounds.notation import arithmetic
from symbounds.notation.formulas import doubts, pasted
from symbounds.notation.formulas.choosing import Chooser
from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.functions import application, is_function, is_juxtaposed
from symbounds.notation.formulas.habits import Habits
from symbounds.notation.formulas.naming import name_of, split_power, without_superscript
from symbounds.notation.formulas.relations import relations_in
from symbounds.notation.formulas.scanning import unknown_command
from symbounds.notation.formulas.tree import Node
from symbounds.notation.limits import MAX_DEPTH

_CONSTANTS = {"e": "e", r"\mathrm{e}": "e", r"\pi": "pi", r"\mathrm{\pi}": "pi"}
_BRACKETS = {"||": "abs", "floor": "floor", "ceil": "ceil"}
_LATTICE = {"wedge": "min", "vee": "max"}
_TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} deep"
_LOOSE_BRACES = "TeX prints no braces here, so this has two readings; write ( ) or remove them"
# Why a node is not a number, by its text or else its kind.
_NOT_NUMBERS = {
    "infty": "infinity is not a real number; leave that bound out",
    "dots": "dots stand for terms that are not written, and are not read",
    "top": "a transpose is not read; a claim is about real numbers",
    "norm": "a norm is not read; give it a name, or write |x| for an absolute value",
    "empty": "a term is missing here",
    "chain": "a relation cannot be used as a number",
    "list": "one term is expected here; a product needs no comma or wide gap",
    "environment": "cases and matrices are not read",
}


class Reader(Chooser):
    """Reads formulas about real numbers from the tree of `source`.

    A subclass gives other things a meaning by overriding `factor`, `name`, `may_be_call` or
    `term`. These are called again for each reading of an ambiguous formula.
    """

    def __init__(self, source: str, habits: Habits | None = None) -> None:
        super().__init__(source, habits or Habits())
        self.fonts: dict[str, str] = {}  # of each name so far
        self._nesting = 0

    def read(self, node: Node) -> Term:
        """The term that `node` means. Raises FormulaError, which may be Ambiguous."""
        return self._checked(node, lambda: (self.term(node),))[0]

    def relations(self, node: Node) -> tuple[Term, ...]:
        """The relations of a chain, or of a list of chains. `x \\in \\mathbb{R}` has none."""
        return self._checked(node, lambda: relations_in(self, node))

    def refuse(self, node: Node, why: str) -> FormulaError:
        return FormulaError(self.source, node.start, why)

    def term(self, node: Node) -> Term:
        """One reading of a part of the formula."""
        match node.kind:
            case "sum":
                return self._sum(node.children)
            case "lattice":
                return self._lattice(node)
            case "signed":
                return self._signed(node, node.children[0])
            case "product":
                return self._product(node.children)
        return self.factor((node,), 0)[0]

    def _product(self, items: Sequence[Node]) -> Term:
        factors: list[Term] = []
        index = 0
        while index < len(items):
            sign = items[index].text if items[index].kind == "sign" else ""
            if sign == "/":
                quotient, index = self.divide(fold("*", factors), items, index + 1)
                factors = [quotient]
            else:
                factor, index = self.factor(items, index + (sign == "*"))
                factors.append(factor)
        return fold("*", factors)

    def factor(self, items: Sequence[Node], index: int) -> tuple[Term, int]:
        """The factor that starts at `items[index]`, and the index after it."""
        node = items[index]
        self._nesting += 1
        try:
            if self._nesting > MAX_DEPTH:
                raise self.refuse(node, _TOO_DEEP)
            if is_function(node):
                return application(self, items, index)
            if node.kind == "group":
                self._require_harmless_braces(items, index)
            value = self._atom(node)
            if not is_juxtaposed(items, index + 1):
                return value, index + 1
            if pair := self._pair(value, *items[index : index + 2]):
                return pair, index + 2
            return self._with_lost_script(value, items, index)
        finally:
            self._nesting -= 1

    def name(self, node: Node) -> Term:
        """The value of a letter or word with its decorations, but with no power."""
        if doubts.may_be_power(node) and self._is_power(node):
            return self.term(without_superscript(node)) ** self.term(node.children[2])
        if doubts.may_be_positive_part(node) and self.choose(node, "is this a positive part?"):
            return apply("max", self.term(node.children[0]), 0)
        name, fonts = name_of(node), []
        assert name is not None
        part = node
        while part.children:
            if part.is_a("font", "mathbf", "mathbb") or part.is_a("accent", "vec"):
                raise self.refuse(node, f"{node.key} is set like a vector, a set or an operator")
            fonts += [part.text] if part.kind == "font" and part.text != "mathrm" else []
            part = part.children[0]
        if self.fonts.setdefault(name, " ".join(fonts)) != " ".join(fonts):
            raise self.refuse(node, f"letters in two fonts would both be {name}; rename one")
        return variable(name)

    def may_be_call(self, name: Node, after: Node) -> bool:
        """Whether a factor may be a function of the next one, which is then refused."""
        return doubts.may_be_call(name, after, self.source)

    def extend(self, factors: list[Term], items: Sequence[Node], index: int) -> int:
        """Add the factor at `index`, and those beside it up to a sign or a function."""
        while True:
            factor, index = self.factor(items, index)
            factors.append(factor)
            if not is_juxtaposed(items, index) or is_function(items[index]):
                return index

    def divide(self, top: Term, items: Sequence[Node], start: int) -> tuple[Term, int]:
        """`top` over the divisor that starts at `start`, and the index after it."""
        first, index = self.factor(items, start)
        factors, question = [first], "how far does the divisor reach?"
        while is_juxtaposed(items, index):
            # Even an author who writes a/2b may not mean 1/\epsilon \log n to divide by the log.
            wide = "" if is_function(items[index]) else "slash wide"
            if not self.choose(items[index], question, wide, "slash narrow"):
                break
            index = self.extend(factors, items, index)
        return arithmetic.quotient(top, fold("*", factors)), index

    def raised(self, value: Term, node: Node) -> Term:
        """`value` with the script or the factorial sign that `node` has."""
        if node.kind == "factorial":
            return apply("factorial", value)
        base, sub, sup = node.children
        if base.is_a("bracket", "()", "[]") and sub.key + sup.key == "+":
            return apply("max", value, 0)
        if base.is_a("bracket", "()", "[]") and sub.key == "+" and not node.text:
            return apply("max", value, 0) ** self.term(sup)
        if node.text or sub.kind != "empty":
            raise self.refuse(node, f"the subscript or prime of {node.key} is not read")
        return value ** self.term(sup)

    def _checked(self, node: Node, read: Callable[[], tuple[Term, ...]]) -> tuple[Term, ...]:
        for part in node.walk():
            if part.kind == "unknown":
                raise self.refuse(part, unknown_command(part.text))

        def read_shallow() -> tuple[Term, ...]:
            terms = read()
            if arithmetic.depth(terms) > MAX_DEPTH:
                raise self.refuse(node, _TOO_DEEP)
            return terms

        try:
            return self.only_reading(read_shallow)
        except RecursionError:  # A caller or a subclass may have used much of the stack.
            raise self.refuse(node, "the formula is nested too deeply") from None

    def _sum(self, items: Sequence[Node]) -> Term:
        parts = [items[0]]
        for sign, after in zip(items[1::2], items[2::2], strict=True):
            mended = pasted.with_lost_exponent(parts[-1], sign, after, self.source)
            if mended and self.choose(sign, "has an exponent lost its place?"):
                parts[-1] = mended
            else:
                parts += [sign, after]
        return fold("+", [self.term(parts[0]), *map(self._signed, parts[1::2], parts[2::2])])

    def _signed(self, sign: Node, operand: Node) -> Term:
        if sign.text not in ("+", "-"):
            raise self.refuse(sign, rf"\{sign.text} does not give one real number")
        if sign.text == "-" and operand.kind == "group" and operand.children[0].kind == "sum":
            raise self.refuse(operand, _LOOSE_BRACES)
        value = self.term(operand)
        return value if sign.text == "+" else arithmetic.negative(value)

    def _lattice(self, node: Node) -> Term:
        sign, *others = node.children[1::2]
        sums = [index for index, part in enumerate(node.operands) if part.kind == "sum"]
        if any(other != sign for other in others) or (sums and others):
            raise self.refuse(sign, f"add brackets to show what {sign.key} joins")
        op = _LATTICE[sign.text]
        if not sums or self.choose(sign, f"does {sign.key} join whole sums?"):
            return apply(op, *map(self.term, node.operands))
        left, right = (p.children if p.kind == "sum" else (p,) for p in node.operands)
        tight = Node("lattice", "", (left[-1], sign, right[0]), left[-1].start, right[0].end)
        return self._sum([*left[:-1], tight, *right[1:]])

    def _atom(self, node: Node) -> Term:
        if node.kind == "number":
            return self._number(node)
        if node.key in _CONSTANTS:
            return apply(_CONSTANTS[node.key])
        if name_of(node):
            return self.name(node)
        base, exponent = split_power(node)
        match node.kind, node.children:
            case "signed", _:
                return self.term(node)
            case "script", _ if exponent and _CONSTANTS.get(base.key) == "e":
                return apply("exp", self.term(exponent))
            case "script", _ if exponent and name_of(base):
                return self.term(base) ** self.term(exponent)
            case (("script" | "factorial"), (inner, *_)):
                return self.raised(self._base(inner, node), node)
            case "frac", (top, bottom):
                if doubts.is_derivative(node):
                    raise self.refuse(
                        node, r"a derivative is not read; for a product write d \cdot x"
                    )
                return arithmetic.quotient(self.term(top), self.term(bottom))
            case "binom", (top, bottom):
                return apply("binomial", self.term(top), self.term(bottom))
            case "root", (radicand, index) if index.key in ("", "2"):
                return apply("sqrt", self.term(radicand))
            case "root", (radicand, index):
                return self.term(radicand) ** arithmetic.quotient(number(1), self.term(index))
            case "bracket", (content,) if node.text in _BRACKETS:
                return apply(_BRACKETS[node.text], self.term(content))
            case (("bracket" | "group"), (content,)) if node.text in ("()", "[]", "{}", ""):
                return self.term(content)
        why = _NOT_NUMBERS.get(node.text) or _NOT_NUMBERS.get(node.kind)
        raise self.refuse(node, why or f"{node.key} is not read as a real number")

    def _is_power(self, script: Node) -> bool:
        sup = script.children[2]
        is_quantity = self.source.startswith(r"\mathit", sup.start)
        return is_quantity or self.choose(sup, f"is {sup.key} an exponent, or part of a name?")

    def _base(self, inner: Node, node: Node) -> Term:
        if inner.kind == "group":
            raise self.refuse(inner, _LOOSE_BRACES)
        if inner.kind == "frac" or inner.kind == node.kind == "factorial":
            raise self.refuse(node, f"{node.key} has more than one reading; add brackets")
        return self.term(inner)

    def _number(self, node: Node) -> Term:
        if len(node.text) > 1 and node.text[0] == "0" and node.text.isdigit():
            raise self.refuse(node, "a number starts with 0; write 1{,}000 or 1000 for a thousand")
        try:
            return arithmetic.literal(node.text)
        except ValueError as error:
            raise self.refuse(node, str(error)) from None

    def _pair(self, value: Term, node: Node, after: Node) -> Term | None:
        """The value of two neighbours, if in this reading they are not a product."""
        if pasted.is_equation_number(node, after, self.source):
            raise self.refuse(
                after, r"this may be the number of an equation; remove it, or write \cdot"
            )
        if self.may_be_call(node, after):
            advice = rf"for a product write {node.key} \cdot {after.key}"
            raise self.refuse(node, f"{node.key} is not a known function; {advice}")
        if doubts.may_be_transpose(node, after):
            raise self.refuse(node, rf"{node.key} may be a transpose; after a power write \cdot")
        if node.kind == after.kind == "number":
            raise self.refuse(after, r"two numbers stand side by side; write \cdot between them")
        if doubts.is_mixed_number(node, after) and self.choose(after, "is this a mixed number?"):
            return value + self.term(after)
        return None

    def _with_lost_script(self, value: Term, items: Sequence[Node], index: int) -> tuple[Term, int]:
        if size := pasted.lost_script(items, index, self.source):
            after, end = items[index + 1], index + 1 + size
            if self.choose(after, "is this an exponent that has lost its place?"):
                exponent = self._product(items[index + 1 : end])
                return apply("exp", exponent) if value.op == "e" else value**exponent, end
            if value.op == "variable" and self.choose(after, "is this number a subscript?"):
                name = f"{value.name}_{after.text}".replace(".", "p").replace("-", "m")
                return variable(name), index + 2
        return value, index + 1

    def _require_harmless_braces(self, items: Sequence[Node], index: int) -> None:
        content = items[index].children[0]
        before = items[index - 1] if index else None
        if len(items) == 1 or (before and is_function(before)):
            return
        after_factor = before is not None and before.kind != "sign"
        if content.kind in ("sum", "lattice") or (content.kind == "signed" and after_factor):
            raise self.refuse(items[index], _LOOSE_BRACES)
