"""Feeds the document reader random and damaged LaTeX. It must neither crash nor hang.

python tests/benchmarks/fuzz_documents.py [--runs N] [--seed N] [PAPER.tex]...

Excerpts of the named files are damaged too. A failing input is printed with its traceback.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from symbounds import InputError
from symbounds.papers.tex import read_document

LIMIT = 10  # seconds of CPU for one input
FORMULA = r"""
    a b x 1 2 000 + - = = < > , . : ; ( ) [ ] { { } } {} ^ _ & && \\ \\ | ' ~ * é ≤ \le \ge \not \quad \;
    \left( \right) \left. \right. \left \big \{ \} \frac \sqrt \hat \mathrm \text \text{for} \text{(by)}
    \text{(if$x>0$)} \text{$} \text{and$$} \mathrm{if} s.t. for \tag \label \intertext \overset \underset
    \underbrace \color \textcolor \boxed \operatorname \mathop \forall \implies \land \vdots \eqref \hspace
    \xrightarrow \because \begin{aligned} \end{aligned} \begin{cases} \end{cases} \begin{array} \end{array}
    \kern \hskip pt \jot \buildrel \over \cancel \multicolumn \bigl \mbox \ensuremath \begin{multlined} [t]
""".split()  # noqa: E501, SIM905
DOCUMENT = r"""
    $ $ $$ \[ \] \( \) \ # #1 #2 % \a \a \b \b {\a} {e} [1] [2] {main} {part} \def \edef \let \newcommand
    \newenvironment \NewEnviron \NewDocumentCommand {som} \DeclareMathOperator \DeclarePairedDelimiterX
    \newtheorem \global \csname \endcsname \expandafter \ensuremath \iffalse \iftrue \ifx \if \ifnum \ifpdf
    \else \fi \newif \unless \ifthenelse \iftoggle \@ifstar \@ifnextchar \IfValueT \input \subfile \import
    \usepackage \endinput \InputIfFileExists \begin \end \begin{align} \end{align} \begin{alignat}
    \begin{e} \end{e} \begin{document} \end{document} \begin{comment} \begin{tikzpicture} \verb \item
    \section \footnote \cite \begingroup \endgroup \bgroup \egroup \newcommandx [1=a] {d()} {t*b} {R<>}
    \NewDocumentEnvironment \start@align \endalign \usepackage{physics,cases} \qty \abs \begin{numcases}
    \newcolumntype \begin{tabular} \proof
""".split()  # noqa: E501, SIM905
BLANKS = [" ", " ", "\n", "\n\n"]
DIRECTIVES = ["given", "let", "always integer", "use", "log base", "habit", "skip"]


def soup(rng, words, most):
    chosen = rng.choices(words + BLANKS * 3, k=rng.randint(0, most))
    return "".join(word + " " * (word[0] == "\\" and word[-1].isalpha()) for word in chosen)


def balanced(rng, depth=0):
    """A formula that gets past the check of its braces."""
    words = [word for word in FORMULA if word not in "{}"]
    text = ""
    for _ in range(rng.randint(1, 4)):
        text += soup(rng, words, 6)
        if depth < 2 and rng.random() < 0.4:
            text += f"{{{balanced(rng, depth + 1)}}}"
    return text


def sample(rng, papers):
    kind = rng.randrange(5 if papers else 4)
    if kind == 0:
        return soup(rng, FORMULA + DOCUMENT * 3, 60)
    if kind in (1, 2):
        return rf"\begin{{align}}{balanced(rng)}\end{{align}} ${balanced(rng, 2)}$"
    if kind == 3:
        return f"% symbounds: {rng.choice(DIRECTIVES)} {soup(rng, FORMULA + DOCUMENT, 8)}\n\\[x\\]"
    text = rng.choice(papers)
    start = rng.randrange(len(text))
    text = text[start : start + 1500]
    for _ in range(rng.randint(1, 8)):
        at = rng.randint(0, len(text))
        text = text[:at] + soup(rng, FORMULA + DOCUMENT, 2) + text[at + rng.randint(0, 6) :]
    return text


def hang(number, frame):
    raise TimeoutError(f"no answer in {LIMIT} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="*", type=Path)
    parser.add_argument("--runs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    papers = [path.read_text(errors="replace") for path in options.papers]
    rng, failures, slowest = random.Random(options.seed), {}, 0.0
    signal.signal(signal.SIGVTALRM, hang)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.runs):
            source, part = sample(rng, papers), soup(rng, FORMULA + DOCUMENT, 12)
            for name, text in {"main.tex": source, "part.tex": part, "part.sty": part}.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            signal.setitimer(signal.ITIMER_VIRTUAL, LIMIT)
            start = time.process_time()
            try:
                for piece in read_document(Path(folder, "main.tex")).pieces:
                    assert all(len(c.sides) == len(c.signs) + 1 for c in piece.clauses)
            except InputError:
                pass
            except Exception as error:
                where = traceback.extract_tb(error.__traceback__)[-1]
                report = f"{source!r} with {part!r}\n{traceback.format_exc(-2)}"
                failures[str(where)] = min(report, failures.get(str(where), report), key=len)
            slowest = max(slowest, time.process_time() - start)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(*failures.values(), sep="\n")
    print(f"{options.runs} inputs, {len(failures)} kinds of failure, slowest {slowest:.2f} s")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
