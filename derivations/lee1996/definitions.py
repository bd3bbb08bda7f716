"""The notation of Chapter 2, which all chapters share."""

from sympy import Expr, log, symbols

from symbounds.calculus import Cover, E, ExcessLoss, Pr, SquaredLoss, Whole, function_class, m, opt

epsilon, delta, T, d = symbols("epsilon delta T d")
N, Q, g = Cover, SquaredLoss, ExcessLoss

F = function_class("F", -T, T)
f = F.member("f")
f_hat = F.member("f_hat", r"\hat{f}")  # the learner's hypothesis

permissible = F.being("permissible")
REALIZABLE = "realizable"  # function learning: Y = f(X) for some f in F
WELL_SPECIFIED = "well-specified"  # learning with noise: E[Y|X] is in F
CLOSURE_CONVEX = "closure-convex"

sample = [m >= 1, Whole(m)]
learning = [epsilon > 0, 0 < delta, delta <= 1, *sample]
fails = E(Q(f_hat)) > opt(Q(F)) + epsilon
learns = Pr(fails) <= delta


def x_log_x(x: Expr) -> Expr:
    return x * log(x)
