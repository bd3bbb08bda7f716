"""How much the squared error grows when a function moves a little everywhere."""

from symbounds.calculus import Fact, Label, Proof

from .notation import X, at_X, error, f_r, f_star
from .windowing import expand, smooth_class, windowed_height


def residual_of_window(proof: Proof) -> Fact:
    """A bound on |f* - f_r|."""
    sizes = [proof.assume_all(smooth_class())[-1], proof.use(windowed_height)]
    return proof.have(abs(at_X(f_star) - at_X(f_r)) <= sum(f.bound for f in sizes), by=sizes)


def perturb(proof: Proof, old: Label, new: Label, residual: Fact, close: Fact) -> Fact:
    """Bound error(new) - error(old), from bounds on |f* - old| and |old - new|."""
    left, move = at_X(f_star) - at_X(old), at_X(old) - at_X(new)
    bound = close.bound**2 + 2 * residual.bound * close.bound
    expanded = expand(proof, old, new)
    averaged = proof.average(move**2 + 2 * left * move <= bound, X, by=[residual, close])
    return proof.have(error(new) - error(old) <= bound, by=[expanded, averaged])
