"""The size of a term, to within constant factors, and how sizes add and multiply. Untrusted."""

from __future__ import annotations

from dataclasses import dataclass

from symbounds.kernel.terms import Claim, Term, apply, number
from symbounds.orders import lemmas
from symbounds.orders.facts import Fact
from symbounds.orders.lemmas import a, b, equal, size
from symbounds.orders.scales import HALF, UNIT, Product, Scales


@dataclass(frozen=True, eq=False)
class Size:
    """A term lies between two multiples of a product of scales. Its absolute value stands in
    these facts unless it is positive."""

    term: Term
    sign: str  # ">", "<" or "=", as against 0; "?" if that is not known
    product: Product
    upper: Fact  # term <= K*product
    lower: Fact | None = None  # product <= L*term, if the sign is ">" or "<"

    @property
    def below(self) -> Fact:
        assert self.lower
        return self.lower


class Split(Exception):
    """The argument goes on in two cases: `left > right` and `left <= right`."""

    def __init__(self, left: Term, right: Term, products: tuple[Product, ...] = ()) -> None:
        self.left, self.right, self.products = left, right, products


class Arithmetic(Scales):
    def sign(self, found: Size) -> Fact:
        """The sign of a term, or at least that it is defined."""
        if found.sign == "?":
            return self.learn(self.use(lemmas.DEFINED, found.upper))
        return self.known[apply(found.sign, found.term, 0)]

    def absolute(self, found: Size) -> Size:
        """The same size, with facts about the absolute value."""
        self.sign(found)
        if found.sign != ">":
            return found
        same = self.use(Claim((equal(size(a), a),), (a > 0,)), self.sign(found))
        return self._moved(found, same, found.term)

    def _moved(self, found: Size, same: Fact, term: Term) -> Size:
        lower = found.lower and self.use(lemmas.RIGHT, same, found.lower)
        upper = self.use(lemmas.LEFT, same, found.upper)
        return Size(term, found.sign, found.product, upper, lower)

    def signed(self, sign: Fact, product: Product, upper: Fact, lower: Fact | None) -> Size:
        """A size from the sign of a term and facts about its absolute value."""
        term, op = self.learn(sign).relation.args[0], sign.relation.op
        found = Size(term, op, product, upper, lower)
        if op != ">" or upper.relation.args[0] is term:
            return found
        return self._moved(found, self.use(Claim((equal(a, size(a)),), (a > 0,)), sign), term)

    def zero(self, sign: Fact) -> Size:
        bound = Claim((size(a) <= 1 * UNIT.term,), (equal(a, 0),))
        return self.signed(sign, UNIT, self.use(bound, sign), None)

    def equal_to(self, same: Fact, found: Size) -> Size:
        """The size of `term`, from `term = found.term`."""
        term = same.relation.args[0]
        if found.sign != "?":
            self.learn(self.use(lemmas.SAME_SIGN[found.sign], same, self.sign(found)))
        if found.sign != ">":
            same = self.use(lemmas.SAME_SIZE, same)
        return self._moved(found, same, term)

    def _sign_of(self, op: str, sign: str, left: Size, right: Size) -> Fact:
        shapes = [
            equal(name, name) if part.sign == "?" else apply(part.sign, name, 0)
            for name, part in ((a, left), (b, right))
        ]
        lemma = Claim((apply(sign, apply(op, a, b), 0),), tuple(shapes))
        return self.use(lemma, self.sign(left), self.sign(right))

    def multiply(self, left: Size, right: Size) -> Size:
        term, signs = left.term * right.term, left.sign + right.sign
        if "=" in signs:
            return self.zero(self._sign_of("*", "=", left, right))
        product = self.times(left.product, right.product)
        plain = signs == ">>"
        x, y = (left, right) if plain else (self.absolute(left), self.absolute(right))
        upper = self.use(lemmas.TIMES, x.upper, y.upper)
        lower = x.lower and y.lower and self.use(lemmas.TIMES, x.lower, y.lower)
        found = Size(term, "?", product, upper, lower)
        if not plain:
            found = self._moved(found, self.use(lemmas.SIZE_OF_PRODUCT, *self._defined(x, y)), term)
        if "?" in signs:
            return found
        sign = self._sign_of("*", ">" if left.sign == right.sign else "<", left, right)
        return self.signed(sign, product, found.upper, found.lower)

    def _defined(self, *parts: Size) -> list[Fact]:
        return [self.need(equal(part.term, part.term)) for part in parts]

    def power(self, base: Size, exponent: Term) -> Size:
        """A fixed power of a positive term."""
        term, poly = base.term**exponent, self.exponents.normal(exponent)
        bounds = base.upper, base.below
        if exponent is number(-1):
            lower, upper = (self.use(lemmas.INVERSE, fact) for fact in bounds)
        elif self.exponents.has(poly, ">="):
            upper, lower = (self.use(lemmas.POWER, f, self.need(exponent >= 0)) for f in bounds)
        else:
            pairs = (bounds, bounds[::-1])
            if self.exponents.has(poly, "<"):
                sign = self.need(exponent < 0)
                lower, upper = (self.use(lemmas.NEGATIVE_POWER, f, sign) for f in bounds)
            else:
                defined = self.need(equal(exponent, exponent))
                upper, lower = (self.use(lemmas.ANY_POWER, *pair, defined) for pair in pairs)
        return self.signed(self.need(term > 0), self.raised(base.product, exponent), upper, lower)

    def share_of(self, small: Size, large: Size, share: Term) -> Fact | None:
        """`|small| <= share*|large|`, if small/large tends to 0."""
        if large.lower is None:
            return None
        small, large = self.absolute(small), self.absolute(large)
        needed = share / (small.upper.constant * large.below.constant)
        between = self.far_below(small.product, large.product, needed)
        return between and self.use(lemmas.SHARE, self.chain(small.upper, between, large.below))

    def multiple_of(self, small: Size, large: Size) -> Fact | None:
        """`|small| <= K*|large|`, for some K."""
        between = large.lower and self.at_most(small.product, large.product)
        return between and self.chain(
            self.absolute(small).upper, between, self.absolute(large).below
        )

    def add(self, left: Size, right: Size) -> Size:
        """The size of `left + right`, or of `right + left`."""
        if left.sign == right.sign and left.lower:
            return self._alike(*self._ordered(left, right))
        for large, small in ((left, right), (right, left)):
            if part := self.share_of(small, large, number(HALF)):
                return self._mostly(large, part)
        for large, small in ((left, right), (right, left)):
            part = self.multiple_of(small, large)
            if part and (room := self.ask(1 - part.constant > 0)):
                self.learn(room)
                return self._mostly(large, part)
        large, small, between = self._ordered(left, right)
        rest = self.chain(self.absolute(small).upper, between)
        upper = self.use(lemmas.SUM, self.absolute(large).upper, rest)
        return Size(large.term + small.term, "?", large.product, upper)

    def _ordered(self, left: Size, right: Size) -> tuple[Size, Size, Fact]:
        for large, small in ((left, right), (right, left)):
            if between := self.at_most(small.product, large.product):
                return large, small, between
        raise Split(left.product.term, right.product.term, (left.product, right.product))

    def _alike(self, large: Size, small: Size, between: Fact) -> Size:
        rest, sign = self.chain(small.upper, between), self._sign_of("+", large.sign, large, small)
        if large.sign == ">":
            upper = self.use(lemmas.ADD, large.upper, rest)
            lower = self.use(lemmas.POSITIVE_PART, large.below, self.sign(small))
        else:
            upper = self.use(lemmas.SUM, large.upper, rest)
            lower = self.use(lemmas.NEGATIVE_PART, large.below, self.sign(large), self.sign(small))
        return self.signed(sign, large.product, upper, lower)

    def _mostly(self, large: Size, part: Fact) -> Size:
        """The size of `large + b`, from `|b| <= K*|large|` with K < 1."""
        whole = self.absolute(large)
        upper = self.use(lemmas.SUM, whole.upper, self.chain(part, whole.upper))
        lower = self.chain(whole.below, self.use(lemmas.MOST, part))
        return self.signed(
            self.use(lemmas.MOST_SIGN[large.sign], part), large.product, upper, lower
        )
