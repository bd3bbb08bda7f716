"""The Python function behind `new`."""

from __future__ import annotations

import os
from pathlib import Path

from symbounds.errors import InputError

DEFAULT_NAME = "my_paper.py"
_EXAMPLE = '''"""A paper's derivations. Replace these results with your own.

    symbounds check {name}
    symbounds show {name}:thm-2
    symbounds eval {name}:thm-2 size=1000 epsilon=0.1 delta=0.05
    symbounds tighten {name}:thm-2
"""

from sympy import Eq, Rational, exp, log, symbols

from symbounds.calculus import E, E_hat, Exists, Pr, Size, Whole, function_class, m
from symbounds.calculus import choice, cite, lemma, opt, opt_hat, theorem, union_bound

epsilon, delta, share = symbols("epsilon delta share")
F = function_class("F", 0, 1)  # a class of losses with values in [0, 1]
f = F.member("f")  # any fixed one
chosen, best = F.member("chosen"), F.member("best")
setting = [F.being("finite"), epsilon > 0, m >= 1, Whole(m)]


# A result is declared as the paper prints it, and decorates the function that derives it.
@lemma(
    "1",
    "Uniform convergence",
    given=setting,
    states=Pr(Exists(f, abs(E_hat(f) - E(f)) >= epsilon))
    <= 2 * Size(F) * exp(-2 * m * epsilon**2),
)
def uniform_convergence(proof):
    one_function = proof.use(cite("classics:thm-hoeffding"), t=epsilon)
    proof.conclude(proof.assume(union_bound(one_function, f)))


fails = E(chosen) >= opt(F) + epsilon


@theorem(
    "2",
    "Minimising the sample error",
    given=[*setting, 0 < delta, delta < 1, Eq(E_hat(chosen), opt_hat(F)), Eq(E(best), opt(F))],
    states=m >= 5 / epsilon**2 * log(2 * Size(F) / delta),
    guarantees=Pr(fails) <= delta,
    options=[choice("The share of epsilon that a deviation may take", [0 < share, 2 * share <= 1])],
)
def sample_size(proof, share=Rational(1, 3)):
    # The derived bound is never typed: it comes out of the lemma and the share.
    tail = proof.use(uniform_convergence, epsilon=share * epsilon)
    good_sample = proof.unless(tail, at=[chosen, best])
    proof.conclude(proof.solve(good_sample.excludes(fails), m, delta))
'''


def new(path: str | os.PathLike[str] = DEFAULT_NAME) -> Path:
    """Write a small derivation that passes `check`, and return its path. Nothing is overwritten.

    `.py` is added to a name that lacks it, and an existing folder gets `my_paper.py`.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"the path is text or a Path, not {path!r}")
    file = Path(path)
    if os.path.isdir(file) or os.fspath(path).endswith(os.sep):
        file /= DEFAULT_NAME
    if file.suffix not in ("", ".py"):
        raise InputError(f"a derivation is a .py file, which {file} is not")
    file = file.with_suffix(".py")
    # The name stands in a docstring, where it must stay text.
    name = file.name if file.stem.replace("-", "_").isidentifier() else "FILE"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(_EXAMPLE.format(name=name))
    except (OSError, ValueError) as error:
        if os.path.lexists(file):
            raise InputError(f"{file} exists, and is left as it is; give another name") from None
        raise InputError(f"cannot write {file}: {getattr(error, 'strerror', error)}") from None
    return file
