"""How a formula is cut into chains."""

import pytest

CHAIN = r"a [\le] b [=] c"


def align(body, name="align"):
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


@pytest.mark.parametrize(
    "source",
    [
        r"$a \le b = c$",
        r"\(a \leq b = c,\)",
        r"$$a ≤ b = c.$$",
        r"\[a \leqslant b {}={} c \,. \]",
        r"\[a \le b = c \text{.} \qedhere\]",
        r"\[ \boxed{a \le b = c} \]",
        r"\[ {\color{red} a \le b} \mathrel{=} \textcolor[rgb]{1,0,0}{c} \]",
        r"\[ a \overset{(i)}{\le} \underbrace{b}_{=: B \ge 0} \stackrel{\text{(ii)}}= c \]",
        r"\[ a \le b = c \quad \text{(by Jensen)}. \]",
        r"\[ a \le b = c \qquad (\text{since } x \ge 0) \]",
        r"\[ a \le b = c \qquad (*) \]",
        r"\[ a \le b = c \text{ by Lemma 2} \]",
        align(r"a \le b = c", "math"),
        align(r"a \le b = c", "displaymath"),
        align(r"a &\le b \\[2pt] &= c \\", "align*"),
        align(r"a \le& b \nonumber \\* =& c;"),
        align(r"& a \\ &\le b && (x \ge 0) \\ &= c & \text{Jensen}"),
        align(r"a &\le b \\ \intertext{and so} &= c"),
        align(r"a &\le \\ & b = \\ &= c"),
        align(r"a &\le b, \\ &= c \tag{$x = 1$}"),
        align(r"a &\le& b \\ &=& c", "eqnarray*"),
        align(r"\lefteqn{a} \\ &\le& b \\ &=& c", "eqnarray"),
        align(r"{2} a &\le b &\quad& \text{by (1)} \\ &= c", "alignat"),
        align(r"{rCl} a &\le& b \\ &=& c", "IEEEeqnarray"),
        align(r"a &\le b && \\ &= c &&", "flalign"),
        align(r"a \le b \\ = c", "multline"),
        align(r"a \le b \\ = c", "gather"),
        align(align(r"a &\le b \\ &= c", "align*"), "gather"),
        r"\[ \mbox{$a \le b$} = \scalebox{0.9}{$c$} \]",
        align(align(r"a &\le b \\ &= c", "split") + ".", "equation"),
        align(align(r"[t] a &\le b \\ &= c", "aligned"), "equation*"),
        align(align(r"{rcl} a &\le& b \\ &=& c", "array"), "equation*"),
        align(align("a &\\le b % \\le z\n\\\\ &= c"), "subequations"),
    ],
)
def test_one_chain_however_it_is_laid_out(outline, source):
    assert outline(source) == CHAIN


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        # A side over several lines.
        (r"a &\le b \\ &\quad + c \\ &\quad - d \\ &= e", r"a [\le] b+c-d [=] e"),
        (r"a &\le b + \\ & c", r"a [\le] b+c"),
        (r"a &\le b \times \\ &\times c", r"a [\le] b\timesc"),
        (r"a &\le b \\ &\quad - c \le d", r"a [\le] b-c [\le] d"),
        (r"a &\le b \\ &\qquad (1 + c)", r"a [\le] b(1+c)"),
        (r"a &= \left( b \right. \\ &\left. + c \right)", r"a [=] \left(b+c\right)"),
        (r"a &= \Big( b \\ &\quad + c \Big)", r"a [=] \Big(b+c\Big)"),
        # Several chains.
        (r"a &\le b \\ -a &\le c", r"a [\le] b ;; -a [\le] c"),
        (r"& a \le b \\ & -a \le c", r"a [\le] b ;; -a [\le] c"),
        (r"a &= b & c &= d", "a [=] b ;; c [=] d"),
        (r"a &= b & c &= d \\ &= e & &= f", "a [=] b [=] e ;; c [=] d ;;  [=] f"),
        (r"a \le b \qquad c \le d", r"a [\le] b ;; c [\le] d"),
        (r"a \le b \quad\text{and}\quad c \le d", r"a [\le] b ;; <and> c [\le] d"),
        (r"x > 0 \land y > 0", r"x [>] 0 ;; <\land> y [>] 0"),
        (r"x > 0 \Rightarrow a &\le b \\ &= c", rf"x [>] 0 ;; <\implies> {CHAIN}"),
        (r"(a) \quad x \le y", r"(a) ;; x [\le] y"),
        (r"a &\le b \\ &\vdots \\ &\le c", r"a [\le] b ;; \vdots [\le] c"),
        # Ranges.
        (r"a \le b, \forall 0 \le z \le 1", r"a [\le] b ;; <, \forall> 0 [\le] z [\le] 1"),
        (r"a &\le b \quad \forall x > 0 \\ &= c", rf"{CHAIN} ;; <\forall> x [>] 0"),
        (r"a \le b \text{ for all $x, y > 0$.}", r"a [\le] b ;; <for all> x,y [>] 0"),
        (r"a \le b \quad (x > 0)", r"a [\le] b ;; <for> x [>] 0"),
        (r"a \le b \quad \text{(if $x > 0$)}", r"a [\le] b ;; <if> x [>] 0"),
        (r"a \le b \quad for \ x > 0", r"a [\le] b ;; <for> x [>] 0"),
        (r"a \le b, \quad i = 1, \dots, n", r"a [\le] b ;; <,> i [=] 1,\dots,n"),
        (r"a > 0, b, c > 0", "a [>] 0 ;; <,> b,c [>] 0"),
        (r"\forall x > 0 \; f(x) \ge 0", r"<\forall> x [>] 0 ;; f(x) [\ge] 0"),
        (r"\forall x, f(x) \ge 0", r"<\forall> x ;; <,> f(x) [\ge] 0"),
        # What stays whole.
        (r"\Pr[a \le b, c > 0] \le 1", r"\Pr[a\leb,c>0] [\le] 1"),
        (r"x \in (0, 1]", r"x [\in] (0,1]"),
        (r"n \ge 10,000.5", r"n [\ge] 10,000.5"),
        (r"a = <x, y> + 1", r"a [=] \langlex,y\rangle+1"),
        (r"\text{risk} \le 2 \text{Var}(x)", r"\text{risk} [\le] 2\text{Var}(x)"),
        (r"a \le 3 \text{ times } b", r"a [\le] 3\text{times}b"),
        (r"a = b \quad (\text{mod } n)", r"a [=] b\quad(\text{mod}n)"),
        (r"a \le 2 \qquad n", r"a [\le] 2\quadn"),
        (r"a = 2 \underbrace{b + c}_{d}", "a [=] 2{b+c}"),
        (r"a = x^{\color{red} 2n} y^\textcolor{red}{2m}", "a [=] x^{2n}y^{2m}"),
        (r"a = {\color{red} 1 \over n}", r"a [=] {1\overn}"),
        (
            r"f = \begin{cases} 1 & x > 0 \\ 0 \end{cases}",
            r"f [=] \begin{cases}1&x>0\\0\end{cases}",
        ),
        # Signs.
        (r"a :=b =: c \overset{\text{def}}{=} d", "a [:=] b [=:] c [:=] d"),
        (r"a \not= b \not\leq c << d", r"a [\ne] b [\not\le] c [\ll] d"),
        # A bracket that is never closed spoils one side.
        (r"a &\le (b \\ &= c \\ &= d", r"a [\le] (b [=] c [=] d"),
    ],
)
def test_cuts(outline, body, expected):
    assert outline(align(body)) == expected


def test_a_sign_has_its_line_label_and_remark(read):
    source = r"""\begin{align}
        a
          &\overset{?}{\le} b && \text{(as $x \le 1$)} \label{one} \\
          &= c \nonumber \\
          &\quad + d \label{two} \tag{by \eqref{one}}
        \end{align}"""
    [piece] = read(source).pieces
    found = [(s.place.line, s.over, s.label, s.remark) for s in piece.clauses[0].signs]
    assert found == [(3, "?", "one", r"(as $x \le 1$)"), (4, "", "two", r"by \ref{one}")]
    assert piece.labels == ("one", "two")


def test_words_after_the_last_clause_are_kept(read):
    [piece] = read(r"\[ a \le b \quad \text{almost surely.} \]").pieces
    assert (piece.clauses[0].sides, piece.trail) == (("a", "b"), "almost surely")


def test_a_q_after_a_sign_is_not_part_of_it(outline):
    assert outline(r"\[ p \le q x \ge q \ne q \]") == r"p [\le] qx [\ge] q [\ne] q"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"$a + b$ $\ge c$", r"a+b [\ge] c"),
        (r"$a \le$ $b$ $+ c$", r"a [\le] b+c"),
        (r"$$a = b +$$ $$+ c$$", "a [=] b+c"),
        (r"\[ a \] \[ - b \le c \]", r"a-b [\le] c"),
        (r"\[ a = b \] \[ \times c \]", r"a [=] b\timesc"),
        # These are two formulas.
        (r"\[ a \le b \] \[ -c \le d \]", r"a [\le] b ;; -c [\le] d"),
        (r"\[ a \le b \] \[ \cdots \]", r"a [\le] b ;; \cdots"),
        (r"$a \le b$ and $+c$", r"a [\le] b ;; +c"),
        (r"$x \in R^+$ $y$", r"x [\in] R^+ ;; y"),
    ],
)
def test_a_formula_that_was_broken_in_two_is_one(outline, read, source, expected):
    assert outline(source) == expected
    displays = source.count(r"\[") + source.count("$$") // 2
    assert sum(piece.display for piece in read(source).pieces) == displays


@pytest.mark.parametrize(
    "ending",
    [
        r"\eqno(3)",
        r"\addtocounter{equation}{1}\tag{\theequation}",
        r"\hfill\blacksquare",
        r"\qquad \triangleright \text{Jensen}",
    ],
)
def test_what_follows_a_formula_is_no_factor(outline, ending):
    assert outline(rf"\[ a \le b {ending} \]") == r"a [\le] b"


def test_a_thin_space_sets_off_a_range_but_not_an_event(outline):
    assert outline(r"\[ a \le y \ (y > 1) \]") == r"a [\le] y ;; <for> y [>] 1"
    assert outline(r"\[ a \le 2P\,(y > 1) \]") == r"a [\le] 2P\,(y>1)"
    assert outline(r"\[ a \le \mathbb{P}_n\,(y > 1) \]") == r"a [\le] \mathbb{P}_n\,(y>1)"


def test_one_range_may_serve_two_names(outline):
    assert outline(r"$0 \le a, b < 1$") == r"0 [\le] a,b [<] 1"
    assert outline(r"$2 \le n, x < 1$") == r"2 [\le] n ;; <,> x [<] 1"


@pytest.mark.parametrize(
    "colon",
    [
        r"\mathrel{\mathop:}",
        r"\mathrel{\vcenter{\baselineskip0.5ex \hbox{\scriptsize.}\hbox{\scriptsize.}}}",
    ],
)
def test_a_home_made_colon_defines(outline, colon):
    assert outline(rf"$a {colon}= b$") == "a [:=] b"


def test_boxes_and_sizes_show_what_they_hold(outline):
    source = r"\[ \mathsmaller{a} + \raisebox{1pt}{$b$} \medspace\le \mathmakebox[1cm][l]{c} \]"
    assert outline(source) == r"a+b [\le] c"
