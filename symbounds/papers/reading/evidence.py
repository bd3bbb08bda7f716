"""What the paper shows about each name, and where. Names are reused, so the nearest use counts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from symbounds.papers.tex.document import Piece


class Evidence:
    """Places are indices into the paper's pieces."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._chapters = [piece.section[:1] for piece in pieces]
        self._places: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._sorted: dict[tuple[str, str], list[int]] = {}

    def add(self, name: str, role: str, place: int) -> None:
        self._places[name, role].add(place)
        self._sorted.pop((name, role), None)

    def distance(self, name: str, role: str, place: int) -> int | None:
        """How many formulas away the chapter shows `name` in `role`. Later ones count double."""
        if (name, role) not in self._sorted:
            self._sorted[name, role] = sorted(self._places.get((name, role), ()))
        places = self._sorted[name, role]
        after = bisect_left(places, place)
        distances = [
            max(place - other, 2 * (other - place))
            for other in places[max(after - 1, 0) : after + 1]
            if self._chapters[other] == self._chapters[place]
        ]
        return min(distances, default=None)

    def shows(self, name: str, role: str, place: int) -> bool:
        return self.distance(name, role, place) is not None

    def nearest(self, name: str, roles: Sequence[str], place: int) -> str | None:
        """The role that is shown nearest to `place`; of equally near ones, the first."""
        found = {role: d for role in roles if (d := self.distance(name, role, place)) is not None}
        return min(found, key=found.__getitem__, default=None)
