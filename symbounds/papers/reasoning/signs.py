"""The signs that quantities evidently have."""

from symbounds.papers.reading.expressions import Expr

_NEVER_NEGATIVE = ("abs", "sqrt", "exp", "e", "pi", "size", "probability", "indicator")
_DIVERGENCES = ("KL", "kl", "D_KL", "TV", "d_TV", "D_TV")
_VARIANCES = ("Var", "var", "V_bb")


def is_nonnegative(expr: Expr) -> bool:
    """Whether a scalar is at least 0 wherever it is defined, for its form alone."""
    match expr.op, expr.args:
        case "number", _:
            return True
        case "norm", _:
            return expr.text != "|"  # Bars round a matrix may be its determinant.
        case "^", (base, exponent):
            even = exponent.value is not None and exponent.value % 2 == 0
            return even or is_nonnegative(base)
        case "+" | "*" | "times" | "/" | "min", args:
            return all(map(is_nonnegative, args))
        case "max", args:
            return any(map(is_nonnegative, args))
        case "sum" | "mean" | "sup" | "inf" | "prod", (_, body):
            return is_nonnegative(body)
    return expr.op in _NEVER_NEGATIVE or is_variance(expr) or _is_divergence(expr)


def _is_divergence(expr: Expr) -> bool:
    return expr.op == "call" and expr.args[0].text in _DIVERGENCES


def is_variance(expr: Expr) -> bool:
    is_call = expr.op == "call" and len(expr.args) == 2
    return is_call and expr.args[0].text.removesuffix("_@") in _VARIANCES
