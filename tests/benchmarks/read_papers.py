"""Times the reading of papers, before any proof, beside pylatexenc's parser if it is installed.

    python tests/benchmarks/read_papers.py [PAPER.tex]...

A formula that recurs is parsed once, so each line says how much of the mathematics is a repeat.
pylatexenc only builds a tree of the source: it expands no macro and reads no formula.
"""

import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from symbounds.notation.formulas import Habits, parse_latex
from symbounds.papers.context.paper import Paper
from symbounds.papers.tex import read_document

PREAMBLE = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\newcommand{\al}[1]{\begin{align}#1\end{align}}
\newcommand{\half}[2][2]{\frac{#2}{#1}}
\DeclarePairedDelimiter{\abs}{\lvert}{\rvert}
\begin{document}
"""
PARAGRAPH = r"""
Fix $n \ge NUMBER$ and $0 < \eps < 1$. By \eqref{eq:NUMBER}, the \emph{excess} term satisfies
\al{
  \abs*{x_{NUMBER}} \exp\left(-2n \Big(\half{\eps}\Big)^2\right)
    &= \abs{x_{NUMBER}} e^{-n\eps^2/2} && \text{(as $n \ge 1$)} \nonumber \\
    &\overset{(a)}{\le} \underbrace{\sqrt{\half[n]{\ln NUMBER}}}_{=: r} \\
    &\quad + NUMBER \eps, \quad \forall \eps > 0. \label{eq:NUMBER}
}
"""


def paper(displays):
    body = "".join(PARAGRAPH.replace("NUMBER", str(n + 2)) for n in range(displays))
    return PREAMBLE + body + r"\end{document}"


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def parse_with_peer(sources):
    from pylatexenc.latexwalker import LatexWalker

    for source in sources:
        LatexWalker(source).get_latex_nodes()


def repeated_share(document):
    """Of the characters in the sides of relations, the share in a side that was seen before."""
    sides = [side for piece in document.pieces for clause in piece.clauses for side in clause.sides]
    return 1 - sum(map(len, set(sides))) / sum(map(len, sides))


def measure(path, with_peer=True):
    parse_latex.cache_clear()
    document, cutting = timed(read_document, path)
    seconds = cutting + timed(Paper, document, Habits())[1]
    displays = sum(piece.display for piece in document.pieces)
    line = (
        f"{displays:5} displays, {len(document.pieces) - displays:5} inline "
        f"({repeated_share(document):.0%} repeats): {seconds:.2f} s of CPU, {cutting:.2f} s to cut"
    )
    if with_peer and find_spec("pylatexenc"):
        files = {piece.place.file for piece in document.pieces}
        sources = [Path(file).read_text(errors="replace") for file in files]
        peer = timed(parse_with_peer, sources)[1]
        line += f"; {seconds / peer:.2f} and {cutting / peer:.2f} of pylatexenc's time"
    print(line)
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "paper.tex"), []
        path.write_text(paper(1))
        Paper(read_document(path), Habits())  # loads the grammar
        for displays in (500, 5000):
            path.write_text(paper(displays))
            times.append(measure(path, with_peer=displays == 500))
    print(f"ten times the paper takes {times[1] / times[0]:.1f} times as long")
    for name in sys.argv[1:]:
        print(name)
        measure(name)


if __name__ == "__main__":
    main()
