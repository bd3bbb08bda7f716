"""The hooks through which a notebook shows an object. The views are in `display/notebook`.

This is the one module that imports from a higher layer, and only once something is shown.
"""

from types import ModuleType
from typing import Any


def _notebook() -> ModuleType:
    from symbounds.display import notebook

    return notebook


class Displayed:
    """Shown as Markdown. Unless it has a `repr` of its own, that is the first line of its view."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A dataclass leaves alone a `repr` that it finds in the class itself.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def _repr_markdown_(self) -> str:
        return str(_notebook().as_markdown(self))

    def _plot(self, **options: Any) -> Any:
        return _notebook().plot(self, **options)

    def __repr__(self) -> str:
        return str(_notebook().headline(self))


class Typeset(Displayed):
    """Also shown as LaTeX. Some viewers prefer that, so it says all that the Markdown does."""

    def _repr_latex_(self) -> str:
        return str(_notebook().as_latex(self))


class Illustrated(Displayed):
    """Shown with its plot. A viewer picks one form of an output, so these are two outputs."""

    def _repr_png_(self) -> bytes | None:
        image: bytes | None = _notebook().as_png(self)
        return image

    def _ipython_display_(self) -> None:
        _notebook().publish(self)
