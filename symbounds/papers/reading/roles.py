"""Tells functions from factors and indices from powers, by how the paper uses each name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from symbounds.notation.formulas import Node, head_of
from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import Expr

_USUALLY_FUNCTIONS = {*"fgh", "ell", "phi", "varphi", "psi"}
_SPECIAL_FUNCTIONS = ("Gamma", "Phi", "Psi", "zeta")
_OFTEN_FUNCTIONS = (*"FGHQ", "sigma", "Lambda", "Theta", "Omega", "omega", "chi", "pi")
_LOSSES = tuple("LRJFGV")  # Each is also a constant.
_COSTS = tuple("NRT")  # as in T(n/2)
_NEARBY = 15  # formulas


def family(node: Node) -> str:
    """A name without the details of its scripts: `f_1`, `f_t^2` and `f_\\theta` are one family."""
    if node.kind != "script":
        return node.key
    base, sub, _ = node.children
    return family(base) + node.text + ("" if sub.kind == "empty" else "_")


def is_name(node: Node) -> bool:
    return head_of(node).kind in ("letter", "word")


def bracket_of(node: Node) -> Node | None:
    """The round or square bracket that `node` is, scripts aside."""
    bracket = node.children[0] if node.kind in ("script", "factorial") else node
    return bracket if bracket.is_a("bracket", "()", "[]") else None


def is_plain_argument(content: Node) -> bool:
    """Whether a product would never have brackets round `content`."""
    if content.kind == "product":
        return all(is_name(part) or part.is_a("bracket", "()") for part in content.children)
    return (
        content.kind in ("list", "chain", "number") or content.key == r"\cdot" or is_name(content)
    )


def _starts_with_a_parameter(content: Node) -> bool:
    return content.kind == "sum" and head_of(content.children[0]).text in ("theta", "w")


def is_increment(first: Node, second: Node) -> bool:
    """Whether two factors may be one name, Δx."""
    return first.is_a("letter", "Delta") and is_name(second)


def uses(node: Node) -> Iterator[tuple[str, str]]:
    """Each family of `node` that is evidently a "function", a "factor" or an "iterate"."""
    parts = node.operands
    if node.kind == "script":
        base, _, sup = node.children
        if is_name(base) and sup.key in ("0", "1"):
            yield head_of(base).key, "iterate"
        if sup.key == r"\top":
            inner = base.children[0] if base.kind == "bracket" else base
            yield head_of(inner).text, "transposed"
        if base.is_a("letter", "Delta") and sup.key:
            yield family(node), "factor"
        if sup.children:
            yield from uses(sup)
        parts = (base,)
    elif node.kind == "product":
        items = [None, *node.children, None]
        for (before, item), (_, after) in pairwise(pairwise(items)):
            if item is None or not is_name(item):
                continue
            if after and (bracket := bracket_of(after)):
                content = bracket.children[0]
                if is_plain_argument(content) and bracket is after:
                    yield family(item), "applied" if content.kind == "product" else "function"
            elif any(n and head_of(n).text in ("circ", "nabla") for n in (before, after)):
                if not (after and head_of(after).text == "nabla"):
                    yield family(item), "function"
                else:
                    yield family(item), "factor"
            elif not (after and is_increment(item, after)):
                yield family(item), "factor"
    elif node.kind in ("sum", "frac", "root", "signed", "binom", "factorial"):
        yield from ((family(part), "factor") for part in parts if is_name(part))
    for part in parts:
        if part.children:
            yield from uses(part)


def counters(node: Node, roles: Roles) -> Iterator[str]:
    """The letters that stand as superscripts on a name which the paper also writes as θ^0."""
    for part in node.walk():
        if part.kind == "script" and is_name(part) and part.children[2].kind == "letter":
            iterates = roles.shows(head_of(part).key, "iterate") and roles.is_iterate(part)
            yield from [part.children[2].text] if iterates and part.children[2].key != "T" else []


@dataclass(frozen=True)
class Roles:
    """What is known of names at one place of the paper."""

    evidence: Evidence
    place: int
    functions: frozenset[str] = frozenset()  # families that a directive declares
    scalars: frozenset[str] = frozenset()  # families that a directive uses as numbers

    def shows(self, name: str, role: str) -> bool:
        return self.evidence.shows(name, role, self.place)

    def of_head(self, name: Node, bracket: Node) -> str:
        """Whether a name before a bracket is a "function" or a "factor", or is "unclear"."""
        kin, content = family(name), bracket.children[0]
        if kin in self.functions or kin.rstrip("_") in self.functions:
            return "function"
        if content.kind in ("list", "chain"):
            return "function"
        applied = self.evidence.distance(kin, "function", self.place)
        bare = self.evidence.distance(kin, "factor", self.place)
        if kin in self.scalars or (applied != 0 and (kin, "factor") in set(uses(content))):
            return "factor"
        nearest = self.evidence.nearest(kin, ("factor", "applied"), self.place)
        if applied is None and nearest == "applied":
            return "unclear"  # Nearby it stands before brackets that a product would not need.
        if applied == 0:
            return "function" if bare != 0 else "unclear"
        if "'" in kin and bare != 0:
            return "function" if applied is not None or bare is None else "unclear"
        if head_of(name).kind == "word" or head_of(name).text in _USUALLY_FUNCTIONS:
            return "function" if bare != 0 else "unclear"
        letter = head_of(name).text
        usual = letter in _SPECIAL_FUNCTIONS or (letter in _OFTEN_FUNCTIONS and bare != 0)
        usual |= letter in _LOSSES and _starts_with_a_parameter(content)
        usual |= letter in _COSTS and content.kind in ("product", "frac")
        is_matrix = usual and any(self.shows(letter, role) for role in ("matrix", "transposed"))
        if usual and (applied is None or bare == 0) and not is_matrix:
            return "unclear"
        if applied is None:
            return "unclear" if bare is None else "factor"
        if bare == 0:
            return "factor" if applied > _NEARBY else "unclear"
        return "function" if bare is None or applied < bare else "unclear"

    def of_pi(self) -> str:
        """Whether π is the "constant" or a "variable", or that is "unclear"."""
        if self.evidence.distance("pi", "variable", self.place) in range(_NEARBY):
            return "variable"
        shown = any(self.shows("pi", role) for role in ("variable", "name"))
        return "unclear" if shown else "constant"

    def is_factor(self, name: Node) -> bool:
        """Whether a directive, or a formula nearby, does arithmetic with this name."""
        distance = self.evidence.distance(family(name), "factor", self.place)
        if self.evidence.distance(family(name), "increment", self.place) == 0:
            return family(name) in self.scalars
        return family(name) in self.scalars or (distance is not None and distance <= _NEARBY)

    def is_mapping(self, name: Node) -> bool:
        """Whether it may be an operator that is not linear, as a projection or Bellman's is."""
        kin = family(name)
        if kin.rstrip("_") in (r"\Pi", r"\mathcal{T}") and kin not in self.scalars:
            return not self.shows(head_of(name).text, "matrix")
        return self.shows(kin, "mapping")

    def is_function(self, name: Node) -> bool:
        shown = self.evidence.nearest(name.key, ("scalar", "matrix", "function"), self.place)
        return shown == "function" and name.key not in self.scalars

    def is_iterate(self, name: Node) -> bool:
        """Whether the paper counts steps in this name's superscript, as in θ^0 and θ^t."""
        base, _, sup = name.children
        if base.kind == "letter" and self.is_scalar(base):
            return False
        letters = (part.text for part in sup.walk() if part.kind == "letter")
        distances = [self.evidence.distance(letter, "counter", self.place) for letter in letters]
        beside = any(distance is not None and distance <= _NEARBY for distance in distances)
        return beside or self.shows(head_of(base).key, "iterate")

    def has_no_entries(self, name: Expr) -> bool:
        """Whether a name in a norm is a function or a random variable, rather than a vector."""
        roles = ("vector", "matrix", "density", "random variable", "function")
        role = self.evidence.nearest(name.stem, roles, self.place)
        if role and self.evidence.distance(name.stem, role, self.place) not in range(2 * _NEARBY):
            role = None
        if role in ("function", None):  # p(i) and w(i) are entries.
            return name.text.split("_")[0] in (_USUALLY_FUNCTIONS - {"ell"} if role else {"f"})
        return role in roles[2:]

    def may_be_function(self, node: Node) -> bool:
        """Whether a bracket, such as (f - g), may be applied to what follows."""
        return any(
            part.text in ("circ", "nabla", *_USUALLY_FUNCTIONS)
            or self.shows(family(part), "function")
            for part in node.walk()
            if part.key not in self.scalars
        )

    def is_scalar(self, node: Node) -> bool:
        """Whether the paper does arithmetic with every name in `node`, and none is a vector."""
        names = [part for part in node.walk() if part.kind == "letter" and part.text != "e"]
        tensors = ("vector", "matrix")
        return all(
            part.key in self.scalars
            or self.evidence.nearest(part.text, (*tensors, "scalar"), self.place) == "scalar"
            for part in names
        )
