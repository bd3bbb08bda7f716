"""The commands and environments of LaTeX that the reader knows by name."""


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


# Displays whose rows share one number, and those with a number for each row.
SINGLE_DISPLAYS = frozenset({"equation", "displaymath", "multline", "dmath"})
DISPLAYS = SINGLE_DISPLAYS | {
    *("align", "alignat", "flalign", "xalignat", "xxalignat", "gather", "eqnarray"),
    *("IEEEeqnarray", "subeqnarray", "empheq"),
}
DISPLAYS_WITH_ARGUMENT = frozenset({"alignat", "xalignat", "xxalignat", "IEEEeqnarray", "empheq"})
PICTURES = frozenset({"tikzpicture", "pgfpicture", "picture", "pspicture", "thebibliography"})

SECTIONS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection")
REFERENCES = commands("ref eqref cref Cref autoref vref labelcref")
CITATIONS = commands("cite citep citet citealp citealt citeauthor citeyear parencite textcite")
TEXTS = commands("text textrm textup textit textnormal textsf texttt textsc textbf emph mbox hbox")

# Classes redefine these for their looks, and the reader needs them as they are.
STRUCTURE = (
    commands("begin end label tag item footnote caption paragraph par input include ensuremath \\")
    | commands("left right frac newtheorem intertext color textcolor")
    | {*SECTIONS, *REFERENCES, *CITATIONS, r"\text"}
)

# How many arguments a command of mathematics takes.
ARITY = dict.fromkeys(commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom"), 2)
ARITY |= dict.fromkeys(
    commands("hat widehat bar overline underline tilde widetilde vec dot ddot check breve")
    | commands("mathbb mathbf mathcal mathrm mathsf mathit mathfrak mathscr mathtt mathbbm mathds")
    | commands("bm boldsymbol pmb"),
    1,
)

# The commands for which a macro without braces is still one whole argument.
WHOLE_ARGUMENTS = (
    ARITY
    | dict.fromkeys(commands("overset underset stackrel textcolor"), 2)
    | dict.fromkeys(TEXTS | commands("underbrace overbrace boxed mathop mathrel"), 1)
)

# A macro that uses one of these is a program for typesetting, which is not followed.
LOW_LEVEL = commands(
    "futurelet afterassignment aftergroup catcode setbox mathpalette advance loop halign ialign "
    "ooalign uppercase lowercase the write noexpand string meaning numexpr"
)


def environment(text: str) -> str:
    r"""The name in a token such as `\begin{align*}`, without the star."""
    return text[text.index("{") + 1 : -1].rstrip("*")


def begins(text: str) -> bool:
    return text.startswith("\\begin{")


def ends(text: str) -> bool:
    return text.startswith("\\end{")
