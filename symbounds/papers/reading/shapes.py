"""Works out which names are scalars, vectors and matrices from the places where they stand."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce

from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import LINEAR, Expr

Shapes = Mapping[str, str]  # "vector" or "matrix" for a stem; any other is a scalar
NAMED = ("name", "call", "raw")
_PRODUCTS = {
    ("row", "vector"): "scalar",
    ("vector", "row"): "matrix",
    ("matrix", "vector"): "vector",
    ("row", "matrix"): "row",
}
_NEARBY = 20  # formulas
_OF_MATRICES = ("det", "rank")


def shape(expr: Expr, shapes: Shapes) -> str:
    """ "scalar", "vector", "row" or "matrix"."""
    if expr.op in NAMED:
        return shapes.get(expr.stem, "scalar")
    if expr.op in (*LINEAR, "prod"):
        return shape(expr.args[1], shapes)
    if expr.op in ("argsup", "arginf"):
        return shapes.get(expr.bound, "vector")
    if expr.op == "tuple":
        return "vector"
    if not (expr.is_arithmetic or expr.op in ("transpose", "opaque")) or expr.op == "abs":
        return "scalar"
    parts = [found for arg in expr.args if (found := shape(arg, shapes)) != "scalar"]
    if not parts:
        return "scalar"
    if expr.op == "transpose":
        return {"vector": "row", "row": "vector"}.get(parts[0], parts[0])
    return reduce(_times, parts) if expr.op == "*" else parts[0]


def _times(left: str, right: str) -> str:
    return right if left == "scalar" else _PRODUCTS.get((left, right), left)


def shapes_at(exprs: Iterable[Expr], evidence: Evidence, place: int) -> dict[str, str]:
    """The shape that each name of `exprs` has at `place`."""
    found = {}
    for part in {part.stem: part for e in exprs for part in e.walk() if part.op in NAMED}.values():
        role = evidence.nearest(part.stem, ("scalar", "matrix", "vector", "tensor"), place)
        if role is None and part.op == "name" and (plain := _undecorated(part.stem)):
            role = evidence.nearest(plain, ("scalar", "matrix", "vector", "tensor"), place)
        if role == "scalar" and _is_declared_matrix(part.stem, evidence, place):
            role = "matrix"
        if role is None and evidence.shows(part.stem, "operator", place):
            role = "matrix"
        if role == "tensor" or (role is None and "∇" in part.stem):
            declared = evidence.nearest(part.stem, ("matrix", "vector"), place)
            role = declared or ("matrix" if _is_capital(part.stem) else "vector")
        if role in ("vector", "matrix"):
            found[part.stem] = role
    return found


def _is_declared_matrix(stem: str, evidence: Evidence, place: int) -> bool:
    """A root or an inequality suggests a number, but the paper's own word counts for more."""
    near = evidence.distance(stem, "matrix", place) in range(_NEARBY)
    said = evidence.nearest(stem, ("number", "matrix"), place)
    return near and _is_capital(stem) and said == "matrix"


def _undecorated(stem: str) -> str | None:
    """`w` for `w_hat`, `w'` and `w^(@)`, which have its shape; `w_@` may be an entry of it."""
    match = re.match(r"[A-Za-z]+(?=[_^'*])", stem)
    return match[0] if match and "_@" not in stem else None


def _is_capital(stem: str) -> bool:
    return bool(re.match(r"[A-Z]|∇[^ ]*²|∇\^", stem))


def observe(expr: Expr, evidence: Evidence, place: int) -> None:
    """Record what an expression shows of the shapes of its names."""
    for stem, role in _shown(expr, evidence, place):
        evidence.add(stem, role, place)


def observe_equation(relation: Expr, evidence: Evidence, place: int) -> None:
    """Each term of an equation has the shape of the others."""
    joins = [part for part in relation.operands() if part.op in ("=", "+")]
    shapes = shapes_at([relation], evidence, place) if joins else {}
    for part in joins:
        if any(shape(arg, shapes) != "scalar" for arg in part.args):
            for arg in part.args:
                for stem, role in _tensors(arg, evidence, place):
                    distance = evidence.distance(stem, "scalar", place)
                    if distance is None or distance > _NEARBY:
                        evidence.add(stem, role, place)


def _shown(expr: Expr, evidence: Evidence, place: int) -> Iterator[tuple[str, str]]:
    for part in expr.operands():
        if not (args := part.args):
            continue
        if part.op in ("norm", "inner", "transpose", "trace"):
            for arg in args:
                yield from _tensors(arg, evidence, place)
            if (part.text in ("F", "op") or part.op == "trace") and args[0].op in NAMED:
                yield args[0].stem, "matrix"
        elif part.op == "call" and args[0].text in _OF_MATRICES:
            yield from _tensors(args[1], evidence, place)
        elif part.op == "*":
            factors = _factors(part)
            marks = [index for index, factor in enumerate(factors) if factor.op == "transpose"]
            for index in marks:
                after = factors[index + 1 :]
                if after and not any(later > index for later in marks):
                    yield from _tensors(_vector_among(after, evidence, place), evidence, place)
            if marks:
                yield from _matrices(factors, evidence, place)
        elif part.op in ("/", "^") or (part.op == "range"):
            yield from _scalars(args[1])
        elif part.op in ("sqrt", "log"):
            yield from _scalars(args[0])
        elif part.op in ("<", "<=", ">", ">="):
            for arg in args:
                yield from _scalars(arg)


def _multiplies_tensors(product: Expr) -> bool:
    bold = sum("_bf" in factor.text for factor in _factors(product))
    return bold > 1 or any(part.op == "transpose" for part in product.walk())


def _scalars(expr: Expr) -> Iterator[tuple[str, str]]:
    if expr.op in NAMED:
        yield expr.stem, "scalar"
    elif expr.op == "*" and _multiplies_tensors(expr):
        return
    elif expr.is_arithmetic and expr.op != "abs":
        for arg in expr.args:
            yield from _scalars(arg)


def _tensors(expr: Expr, evidence: Evidence, place: int) -> Iterator[tuple[str, str]]:
    """What follows if `expr` is a vector or a matrix."""
    if expr.op in NAMED:
        yield expr.stem, "tensor"
    elif expr.op == "*":
        factors = _factors(expr)
        yield from _matrices(factors, evidence, place)
        possible = [factor for factor in factors if not _is_scalar(factor, evidence, place)]
        known = [f for f in possible if evidence.distance(f.stem, "tensor", place) == 0]
        if possible and not known:
            yield from _tensors(possible[-1], evidence, place)
    elif expr.op in LINEAR:
        yield from _tensors(expr.args[1], evidence, place)
    elif expr.op in ("+", "neg", "/", "^"):
        for arg in expr.args if expr.op == "+" else expr.args[:1]:
            yield from _tensors(arg, evidence, place)


def _vector_among(factors: list[Expr], evidence: Evidence, place: int) -> Expr:
    """In `wᵀ A x y`, the first factor that is neither a scalar nor a matrix ends the product."""
    possible = [factor for factor in factors if not _is_scalar(factor, evidence, place)]
    small = [f for f in possible if not all(_is_capital(q.stem) for q in f.quantities())]
    return (small[:1] or possible[-1:] or factors)[0]


def _matrices(factors: list[Expr], evidence: Evidence, place: int) -> Iterator[tuple[str, str]]:
    """Beside a vector, a capital is a matrix unless the paper shows otherwise."""
    for factor in factors:
        for part in factor.quantities():
            if part.op in NAMED and _is_capital(part.stem):
                yield part.stem, "operator"


def _is_scalar(expr: Expr, evidence: Evidence, place: int) -> bool:
    if expr.op in NAMED:
        return evidence.nearest(expr.stem, ("scalar", "tensor", "vector"), place) == "scalar"
    if expr.is_arithmetic and expr.op != "abs":
        return all(_is_scalar(arg, evidence, place) for arg in expr.args)
    return expr.op not in (*LINEAR, "transpose", "opaque", "tuple", "prod")


def _factors(expr: Expr) -> list[Expr]:
    return [f for arg in expr.args for f in _factors(arg)] if expr.op == "*" else [expr]
