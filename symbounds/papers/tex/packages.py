"""What the commands of some installed packages come to, as definitions in LaTeX."""


def _bracket(name: str, left: str, right: str) -> str:
    """A command that takes a star and a size before its argument."""
    sizes = r"t\big t\Big t\bigg t\Bigg"
    return rf"\NewDocumentCommand\{name}{{s o {sizes} m}}{{\left{left}#7\right{right}}}"


def _display(name: str, arguments: str, start: str) -> str:
    """An environment that is a display of which no part is a step."""
    opening, closing = rf"\begin{{equation}}{start}\begin{{cases}}", r"\end{cases}\end{equation}"
    return rf"\NewDocumentEnvironment{{{name}}}{{{arguments}}}{{{opening}}}{{{closing}}}"


_BARS = _bracket("abs", "|", "|") + _bracket("norm", r"\|", r"\|")
_WORDS = ("and", "or", "for", "all", "if", "then", "since", "using", "given", "otherwise")
_PHYSICS = [
    _BARS,
    _bracket("pqty", "(", ")") + _bracket("bqty", "[", "]") + _bracket("vqty", "|", "|"),
    r"\def\qty{\@ifnextchar\bgroup\Bqty{}}" + _bracket("Bqty", r"\{", r"\}"),
    r"\def\dd{\mathrm{d}}\def\tr{\operatorname{tr}}\def\Tr{\operatorname{Tr}}",
    r"\def\flatfrac#1#2{\frac{#1}{#2}}\def\order#1{\mathcal{O}(#1)}\def\qc{,\quad}",
    r"\NewDocumentCommand\qq{sm}{\quad\text{#2}\quad}",
    *(rf"\def\q{word}{{\qq{{{word}}}}}" for word in _WORDS),
]
_PROGRAMS = [f"{goal}{form}" for goal in ("mini", "maxi", "argmini") for form in ("", "*", "!")]

INSTALLED = {
    "physics": "".join(_PHYSICS),
    "commath": _BARS + r"\newcommand\del[2][]{(#2)}\newcommand\sbr[2][]{[#2]}"
    r"\newcommand\cbr[2][]{\{#2\}}\def\dif{\mathrm{d}}",
    "mathtools": r"\def\splitfrac#1#2{#1#2}\let\splitdfrac\splitfrac",
    "breqn": r"\NewDocumentCommand\condition{som}{,\quad\IfBooleanTF{#1}{#3}{\text{#3}}}",
    "cases": _display("numcases", "m", "#1") + _display("subnumcases", "m", "#1"),
    "optidef": "".join(_display(name, "", "") for name in _PROGRAMS),
    # Struck-out text is no part of the paper.
    "changes": r"\newcommand\added[2][]{#2}\newcommand\deleted[2][]{}"
    r"\newcommand\replaced[3][]{#2}",
    "ulem": r"\def\sout#1{}\def\xout#1{}",
    "soul": r"\def\st#1{}",
}
