import pytest

from symbounds.papers.tex import read_document


@pytest.fixture
def read(tmp_path):
    """Reads a paper that has the given source, beside the given files."""

    def read(source, files=(), **options):
        for name, text in {"paper/main.tex": source, **dict(files)}.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_document(tmp_path / "paper/main.tex", **options)

    return read


@pytest.fixture
def outline(read):
    """The clauses of a paper, as `<lead> side [sign] side`, with no spaces in the sides."""

    def outline(source, files=(), **options):
        lines = []
        for piece in read(source, files, **options).pieces:
            lines += [f"!{piece.problem}"] * bool(piece.problem)
            for clause in piece.clauses:
                sides = [side.replace(" ", "") for side in clause.sides]
                links = zip(clause.signs, sides[1:], strict=True)
                text = sides[0] + "".join(f" [{sign.latex}] {side}" for sign, side in links)
                lines.append(f"<{clause.lead}> {text}" if clause.lead else text)
        return " ;; ".join(lines)

    return outline
