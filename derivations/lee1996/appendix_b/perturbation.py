"""How much the squared error grows when a function moves a little everywhere."""

from sympy import Expr, symbols

from symbounds.calculus import Fact, Label, Proof, Scope

from .notation import X, at_X, error, f_r, f_star
from .windowing import expand, smooth_class, windowed_height


def residual_of_window(proof: Proof) -> Fact:
    """A bound on |f* - f_r|."""
    sizes = [proof.assume_all(smooth_class())[-1], proof.use(windowed_height)]
    return proof.have(abs(at_X(f_star) - at_X(f_r)) <= sum(f.bound for f in sizes), by=sizes)


def product(scope: Scope, first: Fact, second: Fact, left: Expr, right: Expr) -> Fact:
    """Bound left * right, from bounds on their sizes."""
    w, x, y, z = symbols("w x y z")
    values = {w: left, x: first.bound, y: right, z: second.bound}
    return scope.general(w * y <= x * z, [abs(w) <= x, abs(y) <= z], at=values, by=[first, second])


def perturb(scope: Scope, old: Label, new: Label, residual: Fact, close: Fact) -> Fact:
    """Bound error(new) - error(old), from bounds on |f* - old| and |old - new|."""
    left, move = at_X(f_star) - at_X(old), at_X(old) - at_X(new)
    square = scope.average(product(scope, close, close, move, move), X)
    cross = scope.average(product(scope, residual, close, left, move), X)
    total = error(new) - error(old) <= square.bound + 2 * cross.bound
    return scope.have(total, by=[expand(scope, old, new), square, cross])
