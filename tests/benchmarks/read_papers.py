"""Times the reading of papers, before any proof, beside pylatexenc's tokenizer if it is installed.

python tests/benchmarks/read_papers.py [PAPER.tex]...
"""

import sys
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from symbounds.notation.formulas import Habits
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


def tokenize_with_peer(source):
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

    walker, position = LatexWalker(source), 0
    with suppress(LatexWalkerEndOfStream):
        while True:
            token = walker.get_token(position, environments=False)
            position = token.pos + token.len


def measure(path, with_peer=False):
    document, seconds = timed(read_document, path)
    displays = sum(piece.display for piece in document.pieces)
    line = (
        f"{displays:5} displays, {len(document.pieces) - displays:5} inline: {seconds:.2f} s of CPU"
    )
    if find_spec("pylatexenc") and with_peer:
        files = {piece.place.file for piece in document.pieces}
        source = "".join(Path(file).read_text(errors="replace") for file in sorted(files))
        line += f", {seconds / timed(tokenize_with_peer, source)[1]:.2f} of pylatexenc's tokenizing"
    parsing = timed(Paper, document, Habits())[1]
    print(f"{line}; {seconds + parsing:.2f} s with the formulas read too")
    return seconds + parsing


def main():
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "paper.tex"), []
        path.write_text(paper(1))
        Paper(read_document(path), Habits())  # loads the grammar
        for displays in (500, 5000):
            path.write_text(paper(displays))
            times.append(measure(path))
    print(f"ten times the paper takes {times[1] / times[0]:.1f} times as long")
    for name in sys.argv[1:]:
        print(name)
        measure(name, with_peer=True)


if __name__ == "__main__":
    main()
