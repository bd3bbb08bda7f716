"""The commands that only change how a formula looks."""

import re

from symbounds.papers.tex.tokens import DIRECTIVE, Stream, Unreadable
from symbounds.papers.tex.vocabulary import commands

DROPPED = commands(
    "nonumber notag displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits qedhere "
    "qed allowbreak nobreak mathstrut strut footnotemark tiny scriptsize footnotesize small "
    "normalsize large Large delimsize hline normalcolor normalfont selectfont upshape centering "
    "blacksquare numberthis negthinspace negmedspace negthickspace displaylimits noindent "
    "IEEEnonumber IEEEyesnumber IEEEyessubnumber IEEEnosubnumber IEEEeqnarraynumspace IEEEQEDhere "
    "smallskip medskip bigskip leavevmode ignorespaces unskip"
) | {DIRECTIVE}
WITH_OPTION = commands("displaybreak allowdisplaybreaks pagebreak linebreak MoveEqLeft")
# Commands that show nothing, with the number of their arguments.
UNSEEN = dict.fromkeys(
    commands("color vspace vphantom footnote index noalign stepcounter refstepcounter tikzmark")
    | commands("raisetag marginpar"),
    1,
) | dict.fromkeys(commands("addtocounter setcounter setlength addtolength fontsize"), 2)
SPACES = commands("hspace mspace phantom hphantom")
# TeX's own commands, whose length has no braces.
SKIPS = commands("hskip mskip kern mkern")
SETTINGS = commands(
    "thinmuskip medmuskip thickmuskip arraycolsep jot abovedisplayskip belowdisplayskip "
    "abovedisplayshortskip belowdisplayshortskip nulldelimiterspace scriptspace vskip"
)
# Commands that show their last argument, with the number of arguments before it.
WRAPPERS = {
    name: count
    for count, names in enumerate(
        [
            "boxed Aboxed smash lefteqn shoveleft shoveright mathclap mathllap mathrlap cramped "
            "mathrel mathbin mathord mathopen mathclose mathinner mathpunct cancel bcancel xcancel "
            "fbox hl mathmakebox mathsmaller mathlarger medmath hiderel tcbhighmath smashoperator",
            "textcolor mathcolor colorbox cancelto scalebox raisebox adjustbox",
            "fcolorbox resizebox multicolumn IEEEeqnarraymulticol",
            "mathchoice",
        ]
    )
    for name in commands(names)
}
_SMALL = re.compile(r"-|\d?\.?\d(?:pt|mu)|0?\.[0-4]\d*em")
_LONGEST_LENGTH = 12  # tokens


def space(length: str) -> str:
    return r"\," if _SMALL.match(length) else r"\quad"


def take_length(stream: Stream) -> str:
    r"""Reads the `-2pt` of `\kern-2pt`."""
    length = ""
    stream.take("=")
    while len(length) < _LONGEST_LENGTH and stream.peek() in tuple("-+.0123456789"):
        length += stream.single().text
    if not stream.peek().startswith(("pt", "mu", "em", "ex", "mm", "cm", "in")):
        raise Unreadable("a length has no unit")
    return length + stream.single().text + stream.single().text
