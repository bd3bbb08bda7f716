"""The kinds of token in a formula: relation signs, connectives, operators, spaces and brackets."""

from collections.abc import Sequence
from functools import lru_cache

from symbounds.papers.tex.tokens import Token
from symbounds.papers.tex.vocabulary import begins, commands, ends

# Each relation in its one spelling, with its other spellings.
_SPELLINGS = {
    "=": "= ==",
    "<": r"< \lt",
    ">": r"> \gt",
    r"\le": r"\le \leq \leqslant \leqq ≤ ⩽ ≦ <=",
    r"\ge": r"\ge \geq \geqslant \geqq ≥ ⩾ ≧ >=",
    r"\ne": r"\ne \neq ≠ \not=",
    ":=": r":= \coloneqq \coloneq \triangleq \defeq \eqdef \colonequals ≔ ≜ \colon= \vcentcolon=",
    "=:": r"=: \eqqcolon \eqcolon \equalscolon =\colon =\vcentcolon",
    r"\in": r"\in ∈",
    r"\ll": r"\ll << ≪",
    r"\gg": r"\gg >> ≫",
    r"\approx": r"\approx ≈",
    r"\lesssim": r"\lesssim ≲",
    r"\gtrsim": r"\gtrsim ≳",
    r"\to": r"\to \rightarrow \longrightarrow →",
    r"\gets": r"\gets \leftarrow \longleftarrow ←",
}
SIGNS = {other: sign for sign, others in _SPELLINGS.items() for other in others.split()}
SIGNS |= {
    sign: sign
    for sign in commands(
        "sim simeq cong equiv asymp propto doteq approxeq lessapprox gtrapprox notin ni mapsto "
        "subset subseteq subsetneq supset supseteq supsetneq prec preceq succ succeq preccurlyeq "
        "succcurlyeq nleq ngeq nless ngtr lneq gneq lll ggg lessgtr gtrless leadsto "
        "rightsquigarrow downarrow uparrow searrow nearrow"
    )
}
SIGNS |= {rf"\not{other}": rf"\not{sign}" for other, sign in SIGNS.items() if other != "="}

CONNECTIVES = {
    **dict.fromkeys(commands("implies Rightarrow Longrightarrow therefore") | {"⇒"}, r"\implies"),
    **dict.fromkeys(commands("impliedby Leftarrow Longleftarrow"), r"\impliedby"),
    **dict.fromkeys(commands("iff Leftrightarrow Longleftrightarrow") | {"⇔"}, r"\iff"),
    **dict.fromkeys((r"\forall", "∀"), r"\forall"),
    **dict.fromkeys((r"\exists", "∃"), r"\exists"),
    r"\nexists": r"\nexists",
}
PUNCTUATION = frozenset({",", ";", ":", ".", r"\colon"})
OPERATORS = commands("cdot times pm mp div circ otimes odot cup cap") | {*"+-−*/×·"}
WIDE = commands("quad qquad hfill")
THIN = commands(", ; : > ! enspace thinspace medspace thickspace") | {"\\ ", "~"}
ROW, CELL = "\\\\", "&"
BLANKS = WIDE | THIN | {" ", CELL}

_OPENERS = commands("{ langle lfloor lceil lbrace lbrack llbracket") | {*"{([⟨⌊⌈"}
_CLOSERS = commands("} rangle rfloor rceil rbrace rbrack rrbracket") | {*"})]⟩⌋⌉"}


def nesting(tokens: Sequence[Token]) -> list[int]:
    return [depth_change(token.text) for token in tokens]


@lru_cache(maxsize=4096)
def depth_change(text: str) -> int:
    """1 for what opens a bracket, group or environment, and -1 for what closes one."""
    if is_sized(text):
        return 1 if text.startswith(r"\left") else -1
    return (text in _OPENERS or begins(text)) - (text in _CLOSERS or ends(text))


def is_sized(text: str) -> bool:
    r"""Whether it is `\left` or `\right` with its bracket, which `tidy` makes one token."""
    bracket = text.removeprefix("\\left").removeprefix("\\right")
    return bracket != text and not bracket[:1].isalpha()
