"""Small linear programs over the rationals, for comparing exponents. Untrusted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from flint import fmpq

Key = TypeVar("Key")


def combination(
    vectors: Sequence[Mapping[Key, fmpq]], target: Mapping[Key, fmpq]
) -> dict[int, fmpq] | None:
    """Positive weights, by place, with which some of the vectors add up to the target.

    This is the first phase of the simplex method. Bland's rule keeps it from cycling.
    """
    zero, width = fmpq(0), len(vectors)
    rows = []
    for key in dict.fromkeys(key for vector in (target, *vectors) for key in vector):
        row = [vector.get(key, zero) for vector in (*vectors, target)]
        rows.append([-entry for entry in row] if row[-1] < 0 else row)
    basis = [width + i for i in range(len(rows))]
    gains = [sum((row[j] for row in rows), zero) for j in range(width + 1)]
    while gains[-1]:
        column = next((j for j in range(width) if gains[j] > 0), None)
        if column is None:
            return None
        limits = [(r[-1] / r[column], basis[i], i) for i, r in enumerate(rows) if r[column] > 0]
        place = min(limits)[2]
        pivot = [entry / rows[place][column] for entry in rows[place]]
        *rows, gains = (
            [x - row[column] * y for x, y in zip(row, pivot, strict=True)] if row[column] else row
            for row in (*rows, gains)
        )
        rows[place], basis[place] = pivot, column
    return {j: row[-1] for j, row in zip(basis, rows, strict=True) if j < width and row[-1]}


def direction(
    keys: Sequence[Key], limits: Sequence[Mapping[Key, fmpq]], target: Mapping[Key, fmpq]
) -> dict[Key, fmpq] | None:
    """A point, at least 1 in each key, where no limit is positive and the target is at least 1."""
    forms = [*limits, {key: -value for key, value in target.items()}]
    columns = [{i: form.get(key, fmpq(0)) for i, form in enumerate(forms)} for key in keys]
    bounds = {
        i: -sum((column[i] for column in columns), fmpq(int(i == len(limits))))
        for i in range(len(forms))
    }
    found = combination([*columns, *({i: fmpq(1)} for i in bounds)], bounds)
    return None if found is None else {key: 1 + found.get(j, fmpq(0)) for j, key in enumerate(keys)}
