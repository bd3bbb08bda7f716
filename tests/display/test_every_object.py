"""Whatever the public API hands out can be shown, and shows the same each time."""

import inspect
import re
import typing
from collections.abc import Mapping

import pytest
import sympy
from IPython.core.formatters import DisplayFormatter

from symbounds import calculus, learning
from symbounds.calculus.inference.scope import Scope
from symbounds.displayed import Displayed
from symbounds.montecarlo import Lab, experiment
from symbounds.papers.tex.document import Place, Problem

from ..surface import MODULES, documented, names
from .rendering import OUR_TAGS, Page, is_balanced

PUBLIC = {name: thing for module in MODULES for name, thing in names(module).items()}
# These live only within a derivation or a design, or are shown by their own library.
NEED_NO_VIEW = (Scope, Lab, Exception, tuple, sympy.Basic)


def lacks_view(kind):
    is_ours = inspect.isclass(kind) and kind.__module__.startswith("symbounds")
    is_estimator = is_ours and hasattr(kind, "fit")
    return is_ours and not is_estimator and not issubclass(kind, (Displayed, *NEED_NO_VIEW))


def kinds_in(annotation):
    yield annotation
    for argument in typing.get_args(annotation):
        for inner in argument if isinstance(argument, list) else [argument]:
            yield from kinds_in(inner)


def handed_out(thing):
    """A class itself, or the classes that a function says it returns."""
    if not inspect.isfunction(thing):
        return [thing]
    returned = thing.__annotations__["return"]
    # Some names are imported only for the type checker.
    scope = PUBLIC | inspect.unwrap(thing).__globals__
    return list(kinds_in(eval(returned, scope) if isinstance(returned, str) else returned))


def test_every_public_class_and_returned_type_has_a_view():
    kinds = [kind for thing in PUBLIC.values() for kind in handed_out(thing)]
    assert calculus.Entry in kinds and learning.BitNetworks in kinds
    assert [kind for kind in kinds if lacks_view(kind)] == []


def test_a_new_class_without_a_view_is_noticed():
    new = type("New", (), {"__module__": "symbounds.new"})

    def make() -> list[new | None]: ...

    assert [kind for kind in handed_out(make) if lacks_view(kind)] == [new]
    with pytest.raises(NotImplementedError, match="New has no view"):
        type("New", (Displayed,), {})()._repr_markdown_()


def members(value):
    if isinstance(value, Mapping) and not isinstance(value, Displayed):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [member for item in value for member in members(item)]
    return [value] if type(value).__module__.startswith("symbounds") else []


@pytest.fixture(scope="module")
def everything(samples):
    """The samples, all that their documented attributes hold, and what only authors handle."""
    found = [thing for some in samples.values() for thing in some if not inspect.isclass(thing)]
    for owner, attributes, _ in documented():
        things = [thing for thing in samples[owner] if not inspect.isclass(thing)]
        found += members([getattr(t, a) for t in things for a in attributes if "(" not in a])
    x = calculus.m
    found += [
        calculus.repair("A slip.", given=[x > 0], rule=lambda: 0, weight=2),
        calculus.choice("A weight", [x > 0]),
        calculus.assumption("named")(lambda: calculus.Inference([x > 0], [x > 1]))(),
        experiment("lee1996:lem-3.1")(lambda lab: None),
        learning.splitting([[0], [1]], 1),
        learning.CoinReduction([1, 0], [0, 1], [0, 0], 0.5),
        *learning.monomials(1),
        Problem(Place("a.tex", 1), "cannot read b.tex"),
    ]
    return list({id(thing): thing for thing in found}.values())


def test_all_that_the_reference_lists_has_a_view(everything):
    assert {type(thing) for thing in everything if lacks_view(type(thing))} == set()


def test_each_view_is_well_formed_short_and_the_same_each_time(everything, capfd):
    formatter = DisplayFormatter()
    formatter.ipython_display_formatter.enabled = False
    for thing in (thing for thing in everything if isinstance(thing, Displayed)):
        forms, _ = formatter.format(thing, exclude=["image/png"])
        markdown, plain = thing._repr_markdown_(), repr(thing)
        assert (forms["text/markdown"], forms["text/plain"]) == (markdown, plain)
        page = Page(markdown)
        assert page.text.strip() and page.tags <= OUR_TAGS and "**" not in page.text, markdown
        assert all(map(is_balanced, [*page.formulas, forms.get("text/latex", "")])), markdown
        assert 0 < len(plain) < 700 and plain.count("\n") < 14, plain
        assert not re.search(r"0x[0-9a-f]{6}|seconds=|\d s\b|array\(", markdown + plain), plain
    assert capfd.readouterr() == ("", "")


def test_formulas_show_themselves(everything):
    formulas = [thing for thing in everything if isinstance(thing, sympy.Basic)]
    assert len(formulas) > 5
    assert all(is_balanced(formula._repr_latex_()) for formula in formulas)
