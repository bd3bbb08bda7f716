"""The author's macros, and TeX's conditionals."""

import pytest


@pytest.mark.parametrize(
    ("source", "side"),
    [
        (r"\newcommand{\h}[1]{\frac{#1}{2}} $\h x$", r"\frac{x}{2}"),
        (r"\newcommand*\p[2][2]{#2^#1} $\p{x} + \p[3]{y}$", "x^2+y^3"),
        (r"\newcommand{\a}{x}\renewcommand{\a}{y}\providecommand{\a}{z} $\a$", "y"),
        (r"\def\p#1#2{#2#1} $\p ab$", "ba"),
        (
            r"\foreach \x in {A,...,D,Z}"
            r"{\expandafter\xdef\csname c\x\endcsname{\noexpand\mathcal{\x}}} $\cC\cZ\cE$",
            r"\mathcal{C}\mathcal{Z}\cE",
        ),
        (r"\foreach \x in {a,b}{$\x$}", r"\x"),
        (r"\def\mk#1{\csdef{s#1}{2#1}}\forcsvlist{\mk}{F, G} $\sF+\sG$", "2F+2G"),
        (r"\def\a{x}\edef\b{\noexpand\a}\def\a{y} $\b$", "y"),
        (
            r"\NewDocumentCommand\f{e{_^}}{\IfValueT{#1}{#1}+\IfValueT{#2}{#2}} $\f^a_b \f^c$",
            "b+a+c",
        ),
        (r"$$\eqalign{a &= b \cr &< c \raisetag{2pt} \cr}$$", "a [=] b [<] c"),
        (r"\def\p(#1,#2){#1-#2} $\p(a,{b,c})$", "a-b,c"),
        (r"\def\a{x}\let\b=\a\def\a{y} $\a\b$", "yx"),
        (r"\def\a{x}\edef\a{\a+1} $\a$", "x+1"),
        (r"\let\e\epsilon\let\epsilon\varepsilon\let\varepsilon\e $\varepsilon$", r"\epsilon"),
        (r"\let\old\ln\renewcommand{\ln}{\old_2} $\ln x$", r"\ln_2x"),
        (r"\def\a{x+1}\def\b{y+1} $\frac\a\b$", r"\frac{x+1}{y+1}"),
        (r"\DeclareMathOperator*{\tr}{tr} $\tr A$", r"\operatorname{tr}A"),
        (r"\DeclareMathOperator{\E}{\mathbb{E}} $\underset{x}\E y$", r"\mathbb{E}_{x}y"),
        (
            r"\DeclarePairedDelimiter\abs{|}{|} $\abs*{x}\abs[\big]{y}$",
            r"\left|x\right|\left|y\right|",
        ),
        (r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1,#2} $\ip{x}{y}$", r"\left(x,y\right)"),
        (
            r"\DeclarePairedDelimiter\abs{|}{|}\let\old\abs\def\abs{\@ifstar{\old}{\old*}}$\abs{x}$",
            r"\left|x\right|",
        ),
        (r"\NewDocumentCommand\f{s o m}{#3\IfValueT{#2}{_#2}} $\f{x}+\f*[i]{y}$", "x+y_i"),
        (r"\newcommand{\e}{\ensuremath{\epsilon}\xspace} $2\e$", r"2\epsilon"),
        (r"\newcommand{\e}{\ensuremath{\epsilon}} an \e\ here", r"\epsilon"),
        (r"\def\e{\ifmmode x\else $y$\fi} $\e$", "x"),
        (r"\newcommand{\red}[1]{{\color{red}#1}} $a \red{+ b}$", "a+b"),
        (r"\def\({\left(}\def\){\right)} $\(x\)$", r"\left(x\right)"),
        (r"\def\a{x}{\def\a{y}}\begin{proof}\def\a{z}\end{proof} $\a$", "x"),
        (r"\def\a{x}{\gdef\a{y}} $\a$", "y"),
        (r"\def\mk#1#2{\def#1##1{##1#2}}\mk\a y $\a x$", "xy"),
        (
            r"\def\all#1{\ifx\all#1\else\one{#1}\expandafter\all\fi}"
            r"\def\one#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\all ABC\all $\cB$",
            r"\mathcal{B}",
        ),
        (r"\def\n{0}\ifnum\n=1 \def\a{x}\else\def\a{y}\fi $\a$", "y"),
        (r"\newif\iflong\longtrue\iflong\def\a{x}\else\def\a{y}\fi $\a$", "x"),
        (r"\newtoggle{t}\toggletrue{t}\iftoggle{t}{$x$}{$y$}", "x"),
        (r"\newboolean{t}\ifthenelse{\boolean{t}}{$x$}{$y$}", "y"),
        (r"\def\f#1{x\ifx\relax#1\relax\else_#1\fi} $\f{}+\f\mu$", r"x+x_\mu"),
        (r"\def\f#1{\if\relax\detokenize{#1}\relax x\else y\fi} $\f{}+\f1$", "x+y"),
        (r"\ifx\a\undefined\def\a{x}\fi\expandafter\ifx\csname b\endcsname\relax $\a$\fi", "x"),
        (r"$\ifdim\w>1pt x\else y\fi$", "!it has a conditional that is not followed"),
        # Neither definition is trusted where the choice cannot be followed.
        (r"\ifpdf\def\a{x}\else\def\a{y}\fi $\a$", r"\a"),
        (r"\def\a{\futurelet\next\@a} $\a$", r"\a"),
    ],
)
def test_expansion(outline, source, side):
    assert outline(source) == side


@pytest.mark.parametrize(
    "source",
    [
        "\\newcommand{\\al}[1]{\\begin{align}#1\\end{align}}\\al{a\n&\\le b}",
        "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\\be a\n\\le b \\ee",
        "\\def\\ba#1\\ea{\\begin{align}#1\\end{align}}\\ba a\n\\le b \\ea",
        "\\def\\[#1\\]{\\begin{align}#1\\end{align}}\\[ a\n\\le b \\]",
        "\\newenvironment{eq}{\\[}{\\]}\\begin{eq} a\n\\le b \\end{eq}",
        "\\newenvironment{eq}{\\equation\\aligned}{\\endaligned\\endequation}"
        "\\begin{eq}a\n\\le b\\end{eq}",
        "\\NewEnviron{eq}{\\begin{align}\\BODY\\end{align}}\\begin{eq} a\n\\le b \\end{eq}",
        "\\newcommand{\\lei}{\\overset{(i)}{\\le}}\\[ a\n\\lei b \\]",
    ],
)
def test_a_display_made_by_a_macro_keeps_the_line_of_its_sign(read, source):
    [piece] = read(source).pieces
    [clause] = piece.clauses
    assert (piece.display, piece.scopes) == (True, ())
    assert (clause.sides, clause.signs[0].place.line) == (("a", "b"), 2)


@pytest.mark.parametrize(
    "hidden",
    [
        "% $a = b$\n",
        r"\iffalse $a = b$ \ifx\a\b \else $a \iff b$ \fi \fi",
        r"\if0 $a = b$ \fi",
        r"\iftrue\else $a = b$ \fi",
        r"\verb|$a = b$| \verb*+$%+ \lstinline{$a = b$} \url{a%b$}",
        "\\begin{verbatim}\n% symbounds: nonsense\n$a = b$ { \\end{verbatim}",
        r"\begin{lstlisting}[x] $a = b$ \end{lstlisting}",
        r"\begin{comment} \[a = b\] \end{comment}",
        r"\excludecomment{old} \begin{old} \[a = b\] \end{old}",
        r"\begin{tikzpicture} \node at ($(a) + (b)$) {}; \end{tikzpicture}",
        r"\newcommand{\note}[1]{} \note{$a = b$}",
        r"\newcommand{\unused}{\[a = b\]}",
        r"It costs \$5, or 5\% of \$100.",
    ],
)
def test_what_is_not_mathematics(outline, hidden):
    assert outline(f"{hidden} $x < 1$") == "x [<] 1"


def test_local_packages_and_classes_give_only_their_definitions(read):
    files = {
        "paper/conf.cls": r"""\RequirePackage{url,defs}
            \def\section{\@startsection{section}{1}} \def\equation{$$\refstepcounter{equation}}
            \if@twocolumn \def\maketitle{\@maketitle $ } \setbox0\hbox{$x=1$}""",
        "paper/defs.sty": r"\RequirePackage{defs}\newcommand{\half}{1/2}\endinput\def\half{1}",
    }
    paper = read(
        r"""\documentclass[final]{conf}\begin{document}\maketitle\section{One}
        \begin{equation} \half < 1 \end{equation}\end{document} $after = 1$""",
        files,
    )
    [piece] = paper.pieces
    assert (piece.clauses[0].sides, piece.section[1], paper.problems) == (("1/2", "1"), 1, ())


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\a{\a}",
        r"\def\a{x\a\a}",
        r"\def\a{\b}\def\b{\a}",
        r"\def\b#1{\b{#1#1}}\def\a{\b x}",
        r"\def\b#1{#1#1}\def\a{\b\b}",
        r"\def\a{\csname\a\endcsname}",
        r"\def\b#1{#1#1#1#1}\def\a{" + r"\b{" * 20 + "x" + "}" * 21,
        r"\newenvironment{e}{\begin{e}}{}\def\a{\begin{e}}",
    ],
)
def test_a_runaway_macro_is_reported_and_the_rest_is_read(read, definitions):
    paper = read(definitions + "\n\\[ \\a = 1 \\]\n\\[ x < 1 \\]")
    assert paper.problems[0].place.line == 2
    assert "without end" in paper.problems[0].message
    assert "without end" in paper.pieces[0].problem
    assert paper.pieces[1].clauses[0].sides == ("x", "1")


def test_the_commands_of_some_installed_packages_are_known(outline):
    bars = outline(r"\usepackage{amsmath,physics} $\abs{x} \le \norm*{y}$")
    assert bars == r"\left|x\right| [\le] \left\|y\right\|"
    assert outline(r"\usepackage{changes} \replaced{$a < b$}{$b < a$} \deleted{$c$}") == "a [<] b"
    assert outline(r"\usepackage{physics} \renewcommand\abs[1]{(#1)} $\abs{x}$") == "(x)"
    assert outline(r"$\abs{x}$") == r"\abs{x}"
