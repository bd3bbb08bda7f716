"""What the paper shows about each name, and where. Names are reused, so the nearest use counts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from symbounds.papers.tex.document import Piece


class Evidence:
    """Places are indices into the paper's pieces."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._chapters = [piece.section[:1] for piece in pieces]
        self._places: dict[tuple[str, str], list[int]] = defaultdict(list)  # each in order

    def add(self, name: str, role: str, place: int) -> None:
        places = self._places[name, role]
        after = bisect_left(places, place)
        if after == len(places) or places[after] != place:
            places.insert(after, place)

    def distance(self, name: str, role: str, place: int) -> int | None:
        """How many formulas away the chapter shows `name` in `role`. Later ones count double."""
        places = self._places.get((name, role))
        if not places:
            return None
        after = bisect_left(places, place)
        if after < len(places) and places[after] == place:
            return 0
        distances = [
            max(place - other, 2 * (other - place))
            for other in places[max(after - 1, 0) : after + 1]
            if self._chapters[other] == self._chapters[place]
        ]
        return min(distances, default=None)

    def shows(self, name: str, role: str, place: int) -> bool:
        return (name, role) in self._places and self.distance(name, role, place) is not None

    def nearest(self, name: str, roles: Sequence[str], place: int) -> str | None:
        """The role that is shown nearest to `place`; of equally near ones, the first."""
        best, least = None, 0
        for role in roles:
            distance = self.distance(name, role, place) if (name, role) in self._places else None
            if distance is not None and (best is None or distance < least):
                best, least = role, distance
        return best
