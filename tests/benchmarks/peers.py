"""Puts a claim to SymPy, Z3 and cvc5, each with its default options.

The solvers get the givens and the negated claim. They are not asked whether terms are defined,
which is in their favour. Each function answers proved, refuted or unknown.
"""

from functools import reduce

from flint import fmpq

from symbounds.kernel.terms import Claim, Term, apply
from symbounds.notation import to_sympy

NATIVE = {
    "+": "+", "*": "*", "/": "/", "neg": "-", "abs": "abs", "integer": "is_int",
    "<": "<", "<=": "<=", "=": "=", "!=": "distinct", ">=": ">=", ">": ">",
    "sin": "sin", "cos": "cos",
}  # fmt: skip
NATIVE_TO = {
    "z3": NATIVE | {"atan": "atan", "pi": "pi", "^": "^"},
    "cvc5": NATIVE | {"atan": "arctan", "pi": "real.pi"},
}
DEFINITIONS = {
    "e": lambda: apply("exp", 1),
    "sqrt": lambda x: x ** fmpq(1, 2),
    "^": lambda x, y: apply("exp", y * apply("log", x)),
    "log2": lambda x: apply("log", x) / apply("log", 2),
    "log10": lambda x: apply("log", x) / apply("log", 10),
    "sinh": lambda x: (apply("exp", x) - apply("exp", -x)) / 2,
    "cosh": lambda x: (apply("exp", x) + apply("exp", -x)) / 2,
    "tanh": lambda x: apply("sinh", x) / apply("cosh", x),
    "ceil": lambda x: -apply("floor", -x),
}


class Unsupported(Exception):
    """The solver's language cannot state the claim."""


class Script:
    """A claim in SMT-LIB, in the dialect of one solver."""

    def __init__(self, claim: Claim, solver: str) -> None:
        self.solver, self.names = solver, {}
        self.whole = {given.args[0].name for given in claim.givens if given.op == "integer"}
        self.sorts = {f"v_{n}": "Int" if n in self.whole else "Real" for n in claim.variables}
        self.assertions = []  # Translating a term may add to them.
        givens, goal = list(map(self.term, claim.givens)), " ".join(map(self.term, claim.relations))
        self.assertions += [*givens, f"(not (and true {goal}))"]

    def __str__(self) -> str:
        declarations = [f"(declare-const |{name}| {sort})" for name, sort in self.sorts.items()]
        return "\n".join(declarations + [f"(assert {fact})" for fact in self.assertions])

    def term(self, term: Term) -> str:
        op, native = term.op, NATIVE_TO[self.solver]
        if op == "number":
            size = f"(/ {abs(term.value.p)}.0 {term.value.q}.0)"
            return size if term.value >= 0 else f"(- {size})"
        if op == "variable":
            return f"(to_real |v_{term.name}|)" if term.name in self.whole else f"|v_{term.name}|"
        if op == "^" and term.args[1].op == "number" and abs(term.args[1].value) <= 64:
            return self.rational_power(term.args[0], term.args[1].value)
        if op in DEFINITIONS and op not in native:
            return self.term(DEFINITIONS[op](*term.args))
        args = [self.term(arg) for arg in term.args]
        if op in native:
            return f"({native[op]} {' '.join(args)})" if args else native[op]
        if op in ("min", "max"):
            sign = "<" if op == "min" else ">"
            return reduce(lambda x, y: f"(ite ({sign} {x} {y}) {x} {y})", args)
        if op == "floor":
            return f"(to_real (to_int {args[0]}))"
        if op == "exp":
            return self.exp(args[0])
        if op == "log":  # Neither has it, but both can say that exp of it is the argument.
            return self.defined(lambda y: f"(= {self.exp(y)} {args[0]})", term)
        raise Unsupported(op)

    def exp(self, argument: str) -> str:
        """Z3 has it only as a power of its constant e."""
        return f"(exp {argument})" if self.solver == "cvc5" else f"(^ euler {argument})"

    def rational_power(self, base: Term, exponent) -> str:
        root, degree = self.term(base), int(exponent.q)
        if degree > 64:
            raise Unsupported("^")
        if degree > 1:
            radicand = root
            root = self.defined(
                lambda y: f"(and (>= {y} 0.0) (= (* {f'{y} ' * degree}) {radicand}))",
                base ** fmpq(1, degree),
            )
        power = f"(* 1.0 1.0 {f'{root} ' * abs(int(exponent.p))})"
        return power if exponent >= 0 else f"(/ 1.0 {power})"

    def defined(self, condition, term: Term) -> str:
        """A new variable that stands for `term`, tied down by a condition."""
        if term not in self.names:
            self.names[term] = name = f"d{len(self.names)}"
            self.sorts[name] = "Real"
            self.assertions.append(condition(name))
        return self.names[term]


def load() -> None:
    import cvc5  # noqa: F401
    import sympy  # noqa: F401
    import z3  # noqa: F401


def ask_z3(claim: Claim) -> str:
    import z3

    solver = z3.Solver()
    solver.from_string(str(Script(claim, "z3")))
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "unknown")


def ask_cvc5(claim: Claim) -> str:
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    script = f"(set-logic ALL)\n{Script(claim, 'cvc5')}"
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "claim")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, symbols)
    result = solver.checkSat()
    return "proved" if result.isUnsat() else "refuted" if result.isSat() else "unknown"


def ask_sympy(claim: Claim) -> str:
    """Try SymPy's assumptions and `simplify`, then `ask`, then its solver for one variable."""
    import sympy

    signs = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive"}
    assumed = {name: {"real": True} for name in claim.variables}
    for given in claim.givens:
        if given.op == "integer" and given.args[0].op == "variable":
            assumed[given.args[0].name]["integer"] = True
        elif given.op in signs:
            op, (left, right) = given.op, given.args
            if right.op == "variable":
                op, left, right = op.translate(str.maketrans("<>", "><")), right, left
            is_bound = left.op == "variable" and right.op == "number"
            if is_bound and (right.value >= 0 if ">" in op else right.value <= 0):
                assumed[left.name][signs[op[0] if right.value else op]] = True
    symbols = {name: sympy.Symbol(name, **facts) for name, facts in assumed.items()}
    givens = [to_sympy(given, symbols).doit() for given in claim.givens if given.op != "integer"]
    goal = sympy.And(*(to_sympy(relation, symbols).doit() for relation in claim.relations))

    def solved():
        (x,) = symbols.values()
        failing = sympy.And(~goal, *givens).as_set()
        return (failing & signed(x) & (sympy.Integers if x.is_integer else sympy.Reals)).is_empty

    def signed(x):
        low = 0 if x.is_nonnegative else -sympy.oo
        high = 0 if x.is_nonpositive else sympy.oo
        return sympy.Interval(low, high, bool(x.is_positive), bool(x.is_negative))

    for attempt in (
        lambda: sympy.simplify(goal),
        lambda: sympy.ask(goal, sympy.And(*givens)),
        solved,
    ):
        try:
            answer = attempt()
        except Exception:  # SymPy gives up by raising errors of many kinds.
            continue
        if answer in (True, False):
            return "proved" if answer else "refuted"
    return "unknown"


PEERS = {"sympy": ask_sympy, "z3": ask_z3, "cvc5": ask_cvc5}
