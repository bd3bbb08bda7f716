"""Asks Z3 about polynomials, the only terms whose meaning it shares with us."""

from __future__ import annotations

from symbounds.kernel.terms import Term

MAX_DEGREE = 60
_SPELLINGS = {"!=": "distinct", "integer": "is_int"}


def _smt(term: Term, names: dict[str, str]) -> str:
    if term.op == "variable":
        return names.setdefault(term.name, f"v{len(names)}")
    if term.op == "number":
        magnitude = f"(/ {abs(term.value.p)}.0 {term.value.q}.0)"
        return magnitude if term.value >= 0 else f"(- {magnitude})"
    if term.op == "^" and term.args[1].name in map(str, range(1, MAX_DEGREE)):
        return f"(* 1.0 {' '.join([_smt(term.args[0], names)] * int(term.args[1].name))})"
    if term.op in ("+", "*") or term.is_relation:
        args = " ".join(_smt(arg, names) for arg in term.args)
        return f"({_SPELLINGS.get(term.op, term.op)} {args})"
    raise ValueError(f"{term} is no polynomial")


def entails(facts: list[Term], goal: Term, effort: int | None = None) -> bool | None:
    """Whether the polynomial ones among the facts give a polynomial goal; None if Z3 cannot say."""
    import z3

    names: dict[str, str] = {}
    try:
        assertions = [f"(assert (not {_smt(goal, names)}))"]
    except ValueError:
        return None
    for fact in facts:
        try:
            assertions.append(f"(assert {_smt(fact, names)})")
        except ValueError:
            continue  # leaving a hypothesis out is safe
    solver = z3.SolverFor(
        "ALL" if any(f.op == "integer" for f in facts) else "QF_NRA", ctx=z3.Context()
    )
    if (
        effort is not None
    ):  # counted in Z3's steps; the clock only stops work that it does not count
        solver.set(rlimit=effort, timeout=1000 + effort // 1000)
    solver.from_string("".join([f"(declare-const {v} Real)" for v in names.values()] + assertions))
    return {"unsat": True, "sat": False}.get(str(solver.check()))
