"""What a derivation leaves behind: facts, steps, and the obligations that the kernel must meet."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from typing import ParamSpec

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.formulas.classes import Functions
from symbounds.calculus.formulas.printing import text
from symbounds.displayed import Displayed, Typeset

Parameters = ParamSpec("Parameters")


@dataclass(frozen=True)
class Fact(Typeset):
    """A relation that holds under the hypotheses in `context`, wherever `condition` does.

    A condition is a sufficient sample size or accuracy, and passes to whatever uses the fact.
    """

    relation: Boolean
    context: tuple[Boolean, ...]
    condition: sympy.Rel | None = None

    @property
    def bound(self) -> sympy.Expr:
        return (self.relation if self.condition is None else self.condition).rhs

    def __str__(self) -> str:
        provided = "" if self.condition is None else f", if {text(self.condition)}"
        return text(self.relation) + provided


@dataclass(frozen=True)
class Obligation:
    """The claim that `givens` imply all of `goals`."""

    purpose: str
    goals: tuple[Boolean, ...]
    givens: tuple[Boolean, ...]


@dataclass(frozen=True)
class Assumption(Displayed):
    """A step in prose that the kernel cannot check. A gap is one that is known to be flawed."""

    name: str
    text: str
    is_gap: bool = False


@dataclass(frozen=True)
class Inference(Displayed):
    """What an assumption yields, once its premises are proved.

    The premises must hold for all values of some new symbols in the ranges `for_all`. The
    inference is valid for any function in the place of those in `each`. If the conclusions do not
    mention such a function, the premises must hold for an arbitrary member of its class.
    """

    conclusions: Sequence[Boolean]
    premises: Sequence[Boolean] = ()
    _: KW_ONLY
    for_all: Sequence[Boolean] = ()
    each: Sequence[Functions] = ()


@dataclass(frozen=True)
class Appeal(Displayed):
    """An assumption applied to arguments. The facts among them serve to prove its premises."""

    assumption: Assumption
    inference: Inference
    facts: tuple[Fact, ...]


def assumption(
    name: str, *, gap: bool = False
) -> Callable[[Callable[Parameters, Inference | Boolean]], Callable[Parameters, Appeal]]:
    """Declare a named assumption: its docstring says it in words, and it returns the relation."""

    def declare(schema: Callable[Parameters, Inference | Boolean]) -> Callable[Parameters, Appeal]:
        declared = Assumption(name, " ".join((inspect.getdoc(schema) or name).split()), gap)

        @wraps(schema)
        def appeal(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Appeal:
            found = schema(*args, **kwargs)
            inference = found if isinstance(found, Inference) else Inference([found])
            facts = tuple(arg for arg in (*args, *kwargs.values()) if isinstance(arg, Fact))
            return Appeal(declared, inference, facts)

        return appeal

    return declare


@dataclass(frozen=True)
class Comparison:
    """A derived bound beside the stated one, under the hypotheses of one case."""

    derived: sympy.Expr
    stated: sympy.Expr
    givens: tuple[Boolean, ...]


@dataclass(frozen=True, repr=False)
class Step(Displayed):
    """One line of a derivation. It is proved if all its obligations are and nothing is unmet."""

    action: str
    yields: tuple[Fact, ...] = ()
    obligations: tuple[Obligation, ...] = ()
    unmet: tuple[Boolean, ...] = ()  # conditions on classes that the hypotheses do not give
    assumption: Assumption | None = None
    comparison: Comparison | None = None
    case: str = ""
    place: str = field(default="", compare=False)  # file:line
