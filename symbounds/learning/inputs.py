"""Checks of the arguments that the learners share. Each error names its cause."""

import math
from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symbounds.errors import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Booleans = NDArray[np.bool_]
Seed = int | np.random.Generator | None


def numbers(name: str, value: ArrayLike) -> Floats:
    """An array of finite real numbers, with at least one entry."""
    try:
        given = np.asarray(value)
        if given.dtype.kind not in "biufO":
            raise TypeError(f"its entries have type {given.dtype}")
        if given.dtype.kind == "O" and any(isinstance(x, str | bytes) for x in given.flat):
            raise TypeError("it holds text")
        array = given.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if array.size == 0:
        raise InputError(f"{name} is empty: its shape is {array.shape}")
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        what = "NaN" if np.isnan(np.atleast_1d(array)[tuple(place)]) else "an infinite value"
        raise InputError(f"{name} contains {what} at index {place}")
    return array


def table(name: str, value: ArrayLike, columns: int | None = None) -> Floats:
    array = numbers(name, value)
    if array.ndim != 2:
        raise InputError(f"{name} must be 2-dimensional, but its shape is {array.shape}")
    if columns is not None and array.shape[1] != columns:
        raise InputError(f"{name} must have {columns} columns, but its shape is {array.shape}")
    return array


def vector(name: str, value: ArrayLike, length: int | None, *, batched: bool = False) -> Floats:
    """One number for each of `length` points; if `batched`, for each of many trials as well."""
    array = numbers(name, value)
    if array.ndim == 0 or (array.ndim > 1 and not batched):
        raise InputError(f"{name} must be 1-dimensional, but its shape is {array.shape}")
    if length is not None and array.shape[-1] != length:
        raise InputError(f"{name} must have length {length}, but its shape is {array.shape}")
    return array


def shares(
    name: str, value: ArrayLike | None, length: int | None, *, batched: bool = False
) -> Floats:
    """Counts or probabilities, scaled to add up to 1. By default they are equal."""
    if value is None and length is not None:
        return np.full(length, 1 / length)
    array = vector(name, np.nan if value is None else value, length, batched=batched)
    total = array.sum(axis=-1, keepdims=True)
    if (array < 0).any() or (total == 0).any():
        raise InputError(f"{name} must be non-negative, and not all zero")
    return array / total


def whole(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def positive(name: str, value: Any, most: float = math.inf) -> float:
    if not isinstance(value, Real) or not 0 < float(value) <= most or math.isinf(value):
        limit = f" of at most {most:g}" if most < math.inf else ""
        raise InputError(f"{name} must be a finite positive number{limit}, not {value!r}")
    return float(value)


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise InputError(f"rng must be a seed, a NumPy generator or None, not {rng!r}") from None


def roughly(count: int) -> str:
    """A count to two digits. It may be far too large for a float."""
    if count < 10**6:
        return f"{count:,}"
    power = math.log10(count)
    return f"{10 ** (power % 1):.1f}e{int(power)}"


def refuse(task: str, cost: str, limit: str, advice: str) -> NoReturn:
    raise InputError(
        f"{task} is too large to enumerate: the estimated cost is {cost}, "
        f"and the limit is {limit}. {advice}."
    )
