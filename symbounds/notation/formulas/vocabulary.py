"""What each LaTeX command and each pasted sign is. A new spelling is a new entry here."""

from symbounds.notation.names import GREEK


def _table(rows: dict[str, str]) -> dict[str, str]:
    """From each meaning and its spellings, the usual one first, to each spelling's meaning."""
    return {spelling: meaning for meaning, row in rows.items() for spelling in row.split()}


def _commands(names: str) -> dict[str, str]:
    return {f"\\{name}": name for name in names.split()}


_GREEK = {name.replace("amda", "ambda"): name for name in GREEK.values()}
LETTERS = {f"\\{typed}": name for typed, name in _GREEK.items()} | GREEK
LETTERS |= _commands("ell varphi vartheta varrho varsigma varkappa varpi hbar")
LETTERS |= _commands(" ".join(("var" if name.istitle() else "up") + name for name in _GREEK))
LETTERS |= {r"\varepsilon": "epsilon", r"\uppi": "pi", "ℓ": "ell", "∆": "Delta"}
LETTERS |= {"ϑ": "vartheta", "ϱ": "varrho", "ϖ": "varpi", "ϰ": "varkappa", "ς": "varsigma"}
LETTERS |= {"ℯ": "e", "ⅇ": "e"}

FUNCTIONS = _commands(
    "log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan min max "
    "sup inf lim limsup liminf arg argmin argmax det dim ker deg gcd Pr "
    "sum prod int iint oint bigcup bigcap bigoplus bigotimes"
) | {"∑": "sum", "∏": "prod", "∫": "int", "√": "sqrt", r"\surd": "sqrt"}
# Functions that are also known without a backslash, as text and PDF files have them.
PLAIN_FUNCTIONS = {name: name for name in ("sqrt", "abs", "floor", "ceil", "factorial", "binomial")}
PLAIN_FUNCTIONS |= {name: name for name in FUNCTIONS.values()} | {"atan": "arctan"}

SYMBOLS = _commands("infty nabla partial top dagger prime emptyset neg triangle square sharp")
SYMBOLS |= _table(
    {
        "dots": r"\dots \ldots \cdots \dotsc \dotsb \dotsm \hdots \vdots \ddots ... … ⋯",
        "top": r"\intercal ⊤",
        "emptyset": r"\varnothing ∅",
        "infty": "∞",
        "nabla": "∇",
        "partial": "∂",
        "bot": r"\bot",
        "bullet": r"\bullet",
        "++": "++",
        "#": r"\#",
        "%": r"\%",
    }
)

RELATIONS = _table(
    {
        "<": r"< \lt \lneq \lneqq",
        "<=": r"\le \leq \leqslant \leqq <= ≤ ⩽ ≦",
        "=": "= ==",
        "!=": r"\ne \neq != ≠",
        ">=": r"\ge \geq \geqslant \geqq >= ≥ ⩾ ≧",
        ">": r"> \gt \gneq \gneqq",
        ":=": r":= \coloneqq \coloneq \triangleq ≔ ≜",
        "=:": r"=: \eqqcolon",
        "not<": r"\nless ≮",
        "not<=": r"\nleq \nleqslant ≰",
        "not>": r"\ngtr ≯",
        "not>=": r"\ngeq \ngeqslant ≱",
        "in": r"\in ∈",
        "notin": r"\notin ∉",
        "lesssim": r"\lesssim \lessapprox ≲",
        "gtrsim": r"\gtrsim \gtrapprox ≳",
        "approx": r"\approx ≈",
        "sim": r"\sim ∼",
        "preceq": r"\preceq \preccurlyeq ⪯",
        "succeq": r"\succeq \succcurlyeq ⪰",
        "to": r"\to \rightarrow \longrightarrow →",
        "gets": r"\gets \leftarrow ←",
        "subseteq": r"\subseteq ⊆",
        "subset": r"\subset ⊂",
        "ll": r"\ll ≪",
        "gg": r"\gg ≫",
        "equiv": r"\equiv ≡",
    }
) | _commands(
    "simeq cong asymp propto doteq prec succ supset supseteq subsetneq ni mapsto perp "
    "uparrow downarrow nearrow searrow leftrightarrow rightsquigarrow"
)

ADDITIONS = _table({"+": "+", "-": "- − – — ‐ ‑", "pm": r"\pm ±", "mp": r"\mp ∓"})
SET_OPERATIONS = _commands("cup cap setminus oplus") | {r"\backslash": "setminus", "∖": "setminus"}
PRODUCTS = _table({"*": r"\cdot \times \cdotp * \ast \star · ⋅ × ∗ ∙ •", "/": r"/ \div ÷ ∕ ⁄"})
PRODUCTS |= _commands("circ otimes odot bmod")
LATTICE = _table({"wedge": r"\wedge \land ∧", "vee": r"\vee \lor ∨"})

SEPARATORS = _table(
    {
        ",": ",",
        ";": ";",
        ".": ".",
        ":": r": \colon",
        "|": r"\mid",
        "||": r"\parallel",
        "text:and": r"\&",
        "quad": r"\quad \qquad \\ & \hfill \cr \newline",
        "forall": r"\forall ∀",
        "exists": r"\exists ∃",
        "implies": r"\implies \Rightarrow \Longrightarrow ⇒ ⟹",
        "impliedby": r"\impliedby \Leftarrow \Longleftarrow",
        "iff": r"\iff \Leftrightarrow \Longleftrightarrow ⇔",
        "because": r"\because",
        "therefore": r"\therefore",
    }
)

OPENING = _table(
    {
        "(": r"( \lparen",
        "[": r"[ \lbrack",
        "{": r"\{ \lbrace",
        "<": r"\langle ⟨ 〈",
        "floor": r"\lfloor ⌊",
        "ceil": r"\lceil ⌈",
        "[[": r"\llbracket ⟦",
        "|": r"\lvert",
        "||": r"\lVert",
    }
)
CLOSING = _table(
    {
        "(": r") \rparen",
        "[": r"] \rbrack",
        "{": r"\} \rbrace",
        "<": r"\rangle ⟩ 〉",
        "floor": r"\rfloor ⌋",
        "ceil": r"\rceil ⌉",
        "[[": r"\rrbracket ⟧",
        "|": r"\rvert",
        "||": r"\rVert",
    }
)
BARS = _table({"|": r"| \vert ∣", "||": r"\| \Vert ‖ ∥"})
# A bracket's name, by its opening and closing signs.
BRACKETS = {
    ("(", "("): "()",
    ("[", "["): "[]",
    ("[", "("): "[)",
    ("(", "["): "(]",
    ("[[", "[["): "[[]]",
    ("{", "{"): "{}",
    ("<", "<"): "<>",
    ("|", "|"): "||",
    ("||", "||"): "norm",
    ("floor", "floor"): "floor",
    ("ceil", "ceil"): "ceil",
}
SIZES = {rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")}
SIZES |= {r"\left", r"\right", r"\middle", r"\mleft", r"\mright"}

FRACTIONS = _table(
    {
        "frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
        "binom": r"\binom \dbinom \tbinom",
    }
)
INFIX_FRACTIONS = {r"\over": "frac", r"\choose": "binom"}
ACCENTS = _commands("hat bar tilde vec dot ddot check breve acute grave underline mathring")
ACCENTS |= {r"\widehat": "hat", r"\overline": "bar", r"\widetilde": "tilde", r"\Vec": "vec"}
COMBINING_ACCENTS = _table(
    {"hat": "\u0302 ˆ", "tilde": "\u0303 ˜", "bar": "\u0304 \u0305 ¯", "dot": "\u0307"}
)
FONTS = _table(
    {
        "mathbb": r"\mathbb \mathbbm \mathds \Bbb",
        "mathcal": r"\mathcal \cal",
        "mathbf": r"\mathbf \boldsymbol \bm \pmb \bf \textbf",
        "mathrm": r"\mathrm \operatorname \rm \text \textrm \textup \textnormal \mbox \hbox",
        "mathit": r"\mathit \mathnormal \it \textit \emph",
        "mathsf": r"\mathsf \sf \textsf \textsc",
        "mathtt": r"\mathtt \tt \texttt",
        "mathfrak": r"\mathfrak",
        "mathscr": r"\mathscr",
    }
)
FONT_SWITCHES = {r"\cal", r"\bf", r"\rm", r"\it", r"\sf", r"\tt"}
TEXT_FONTS = {name for name in FONTS if name.startswith(r"\text") or name.endswith("box")}
TEXT_FONTS |= {r"\emph"}
# Words in the Unicode name of a styled letter, such as ℝ.
UNICODE_FONTS = {"DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "BOLD": "mathbf"}
UNICODE_FONTS |= {"FRAKTUR": "mathfrak", "BLACK-LETTER": "mathfrak"}

# Commands that change only the look, with the number of arguments that go with them.
IGNORED = dict.fromkeys(
    [
        *(r"\,", r"\;", r"\:", r"\!", r"\>", "\\ ", "\\\n", "\\\r", "\\\t", r"\/", "~", "$"),
        *(r"\(", r"\)", r"\[", r"\]"),
        *_commands(
            "thinspace medspace thickspace negthinspace enspace enskip space displaystyle "
            "textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag allowbreak "
            "nobreak displaybreak relax strut mathstrut qed qedhere tiny small footnotesize "
            "scriptsize normalsize large Large huge mathop mathrel mathbin mathord mathopen "
            "mathclose mathinner mathpunct mathclap mathllap mathrlap ensuremath boxed smash "
            "substack lefteqn shoveleft shoveright MoveEqLeft"
        ),
    ],
    0,
)
IGNORED |= dict.fromkeys(
    _commands("label tag color textcolor hspace vspace mspace phantom hphantom vphantom")
    | _commands("leftroot uproot"),
    1,
)
# Environments that only lay a formula out.
LAYOUTS = {"aligned", "split", "gathered", "multlined", "equation", "align", "gather"}
LAYOUTS |= {"alignat", "alignedat", "flalign", "multline", "eqnarray", "displaymath", "math"}

# Words that start a remark or a condition, and so are never a quantity.
_CONNECTIVES = """and or for if where with when whenever while as since because so then by on in at
of to is are such s.t. s.t st subject otherwise o.w. else iff hence thus i.e. w.p. w.h.p. a.s. a.e.
given provided unless using from that which but over"""
CONNECTIVES = frozenset(_CONNECTIVES.split())
