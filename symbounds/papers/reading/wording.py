"""Prints an expression as it was read. Scalar arithmetic comes out in the text syntax."""

import re

from symbounds.notation.layout import Binding
from symbounds.notation.text import infix
from symbounds.papers.reading.expressions import BINDERS, Expr

_BINDERS = {"mean": "E", "argsup": "argmax", "arginf": "argmin"}


def show(expr: Expr, place: Binding = Binding.SUM) -> str:
    text, binding = _bare(expr)
    return text if binding >= place else f"({text})"


def _bare(expr: Expr) -> tuple[str, Binding]:
    if expr.op == "number":
        return expr.text, Binding.PRODUCT if "/" in expr.text else Binding.ATOM
    op = "*" if expr.op == "times" else expr.op
    return infix(op, expr.args, show) or (_atom(expr), Binding.ATOM)


def _atom(expr: Expr) -> str:
    parts = [show(arg) for arg in expr.args]
    match expr.op:
        case "name":
            pattern = re.sub(r"(?<=[_^])@(,@)+", r"{\g<0>}", expr.text)
            braced = "(@" in pattern or "{@" in pattern
            return _filled(pattern, [p if p.isalnum() or braced else f"{{{p}}}" for p in parts])
        case "opaque":
            return _filled(expr.text, [show(arg, Binding.ATOM) for arg in expr.args])
        case "raw" | "e" | "pi":
            return expr.text or expr.op
        case "call":
            return f"{parts[0]}({', '.join(parts[1:])})"
        case "tuple":
            return f"({', '.join(parts)})"
        case "transpose":
            return f"{show(expr.args[0], Binding.ATOM)}ᵀ"
        case "inner":
            return f"⟨{', '.join(parts)}⟩"
        case "size":
            return f"|{parts[0]}|"
        case "norm":
            return f"|{parts[0]}|" if expr.text == "|" else f"‖{parts[0]}‖{_below(expr.text)}"
        case "probability" | "indicator":
            return f"{'Pr' if expr.op == 'probability' else '1'}{_below(expr.text)}[{parts[0]}]"
        case "mean" if "|" in expr.args[0].text:
            below, _, condition = expr.args[0].text.partition("|")
            return f"E{_below(below)}[{parts[1]} |{condition}]"
        case op if op in BINDERS:
            return f"{_BINDERS.get(op, op)}{_below(domain_text(expr))}[{parts[1]}]"
    return f"{expr.op}({', '.join(parts)})"


def domain_text(binder: Expr) -> str:
    domain = binder.args[0]
    parts = [show(arg) for arg in domain.args]
    if domain.op == "range":
        return f"{binder.bound}={parts[0]}..{parts[1]}"
    if domain.op == "in":
        return f"{binder.bound} in {parts[0]}"
    if domain.op == "such" and binder.op in ("sum", "prod"):
        return f"{binder.bound}: {parts[0]}"
    return ", ".join(parts) or domain.text or binder.bound


def _below(text: str) -> str:
    return text and (f"_{text}" if text.isalnum() else f"_{{{text}}}")


def _filled(pattern: str, parts: list[str]) -> str:
    first, *rest = pattern.split("@", len(parts))
    return first + "".join(part + after for part, after in zip(parts, rest, strict=True))
