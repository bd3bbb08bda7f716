"""Moves each derived constant one part in a thousand, and expects the check to fail.

    python tests/benchmarks/mutate_constants.py [TARGET]...

A constant is a rational in a bound, other than an exponent or a sign. Where the stated bound is
looser than the derived one, the derived one is stated in its place and its constants are moved.
The exit status is 1 if a constant can move both ways unnoticed.
"""

import sys
from dataclasses import dataclass

import sympy

import symbounds
from symbounds.calculus import Opaque, relation
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.checks.survey import has_constant
from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.statements import conclusions_of
from symbounds.calculus.inference.proof import safe_sign
from symbounds.reductions.opaque import Structure, applications, verbatim
from symbounds.workers import in_parallel

NUDGE = sympy.Rational(1, 1000)
SMALL = ("epsilon", "delta", "alpha", "gamma", "nu")


@dataclass(frozen=True)
class Constant:
    result: object
    statement: sympy.Rel  # with the derived bound, if the stated one is looser
    claim: sympy.Rel  # the statement, or the conclusion of it that holds the constant
    path: tuple  # of argument positions in the claim's bound
    value: sympy.Rational

    def moved(self, direction):
        bound = _put(self.claim.rhs, self.path, self.value * (1 + direction * NUDGE))
        return relation(self.claim.lhs, self.claim.rel_op, bound)

    def __str__(self):
        return f"{self.result.id}: {abs(self.value)} in {text(self.claim.rhs)}"


def is_looser(checked):
    return checked.comparison in ("looser", "implied") and not checked.result.stated.has(Order)


def constants(checked):
    """The constants of a result that has a derivation."""
    result, statement = checked.result, checked.result.statement
    if result.entry.derivation is None:
        return []
    if is_looser(checked):
        statement = relation(statement.lhs, statement.rel_op, checked.simplified)
    claims = [c for c in conclusions_of(statement) if isinstance(c, sympy.Rel)]
    return [
        Constant(result, statement, claim, path, value)
        for claim in claims
        if not claim.has(Order)  # which has no constants
        for path, value in _numbers(claim.rhs)
        if path or abs(value) != 1
    ]


def is_caught(constant, checker):
    """Whether a step fails once the constant has moved to its unsafe side."""
    result = constant.result
    for direction in _unsafe_first(constant):
        states = _swap(constant.statement, constant.claim, constant.moved(direction))
        mutant = result.edition.changed(result.entry.key, states=states)[result.entry.key]
        if any(step.failed for step in checker.steps(mutant)):
            return True
    return False


def missed(listed, checker):
    answers = dict(in_parallel(lambda constant: is_caught(constant, checker), listed))
    return [constant for index, constant in enumerate(listed) if not answers[index]]


def _numbers(node, path=()):
    if node.is_Rational and node != 0:
        yield path, node
    elif not isinstance(node, Structure):
        for index, arg in enumerate(node.args):
            is_exponent = node.is_Pow and index == 1 and arg.is_Rational
            if not is_exponent and not (node.is_Mul and arg == -1):
                yield from _numbers(arg, (*path, index))


def _put(node, path, value):
    if not path:
        return value
    args = list(node.args)
    args[path[0]] = _put(args[path[0]], path[1:], value)
    return node.func(*args)


def _swap(node, old, new):
    if node == old or not node.has(old):
        return new if node == old else node
    args = [_swap(arg, old, new) for arg in node.args]
    return sympy.Tuple(*args) if isinstance(node, sympy.Tuple) else verbatim(node, args)


def _unsafe_first(constant):
    """A guess that only saves time: a safe move costs a proof, an unsafe one a counterexample."""
    sign = safe_sign(constant.claim, is_condition=constant.result.guarantee is not None)
    try:
        grows = bool(_rough(constant.moved(1).rhs) > _rough(constant.claim.rhs))
    except TypeError:
        return 1, -1
    return (-1, 1) if grows == (sign == ">=") else (1, -1)


def _rough(bound):
    def stand_in(opaque: Opaque):
        return 3 + sum(1 / opaque.args[i] for i in opaque.non_increasing_in)

    plain = bound.xreplace({opaque: stand_in(opaque) for opaque in applications(bound)})
    point = {s: sympy.Float(0.1 if str(s).startswith(SMALL) else 3, 30) for s in plain.free_symbols}
    return plain.xreplace(point).evalf(30)


def main(targets):
    report = symbounds.check(*targets)
    listed = [constant for checked in report for constant in constants(checked)]
    unnoticed = missed(listed, Checker(timeout=30))
    print("Stated looser than derived:")
    for checked in report:
        if is_looser(checked):
            stated, derived = text(checked.result.stated), text(checked.simplified)
            print(f"  {checked.result.id}: {stated}, where the derivation gives {derived}")
    print("Only cited:")
    for checked in report:
        if checked.own_status == "cited" and has_constant(checked.result.statement):
            print(f"  {checked.result.id}: {text(checked.result.statement)}")
    for constant in unnoticed:
        print(f"Not caught: {constant}")
    results = len({constant.result for constant in listed})
    print(f"{len(listed) - len(unnoticed)} of {len(listed)} constants in {results} results caught")
    return int(bool(unnoticed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
