"""What a step may rest on, and when it earns a warning."""

import pytest

from symbounds.errors import InputError

CHECKED = ("proved", "holds-if")


def needs(step):
    return [(hypothesis.origin, hypothesis.text) for hypothesis in step.hypotheses]


def test_only_claims_are_counted(check):
    report = check(
        r"Let $B = M + C$ and suppose $n \ge 2$. We want to show $B \le n$."
        r" Then \[ z^2 \le z, \quad \forall 0 \le z \le 1. \]"
    )
    reasons = [step.reason for step in report.steps]
    assert reasons == ["a definition", "a premise", "a goal", None, "a range", "a range"]
    assert (report.claims, report.counts, report.exit_status) == (1, {"holds-if": 1}, 0)


def test_only_the_conditions_needed_are_listed_with_a_point_that_breaks_the_step(last):
    step = last(r"Let $k \ge 5$. For $d \ge 2$, we have \[ 2d + k \le d^2 + k. \]")
    assert (step.verdict, needs(step)) == ("holds-if", [("condition", "d >= 2")])
    assert 0 < eval(step.witness["d"]) < 2


def test_a_step_follows_from_a_definition_and_an_earlier_step(last):
    step = last(
        "Define $h(u) = u^2 + 1$. We know that\n"
        r"\[ \mathbb{E}[X] \le h(a). \]"
        "\n"
        r"Hence \[ 2\mathbb{E}[X] - 2 \le 2a^2. \]"
    )
    assert {(h.origin, h.line) for h in step.hypotheses} == {("definition", 1), ("step", 2)}


def test_positivity_is_suggested(last):
    step = last(r"Thus \[ \sqrt{a} \sqrt{b} = \sqrt{ab}. \]")
    assert (step.verdict, {origin for origin, _ in needs(step)}) == ("holds-if", {"suggested"})


def test_a_proof_has_the_premises_of_its_theorem(last):
    step = last(
        r"\begin{lemma}\label{a} Let $x \ge 3$. Then $u \le v$. \end{lemma}"
        r"\begin{lemma} Let $x \le 0$. Then $v \le w$. \end{lemma}"
        r"\begin{proof}[Proof of Lemma \ref{a}] We have \[ x^2 \ge 3x. \] \end{proof}"
    )
    assert needs(step) == [("condition", "x >= 3")]


@pytest.mark.parametrize(
    "body",
    [
        r"Let $c = 2$. Later, let $c = 3$. Then \[ c^2 = 4. \]",
        r"Let $c = 2$. Later, let $c = \lim_n a_n$. Then \[ c^2 = 4. \]",
        r"Let $c = 2$. We get \[ u \le c. \] Now let $c = 1$. Then \[ 2u \le 2. \]",
        r"Let $x = 2$. Now fix any $x > 0$. Then \[ x^2 = 4. \]",
        r"\begin{lemma} Let $x \ge 3$. \end{lemma} \begin{lemma} We have $x^2 \ge 9$. \end{lemma}",
        r"If $x \ge 3$, we are done. Otherwise we have \[ x^2 \ge 9. \]",
        r"\begin{itemize}\item Suppose $x \ge 3$. \item We have $x^2 \ge 9$. \end{itemize}",
        r"Let $x > 2$ and $x < 1$. Then \[ x^2 \ge 4. \]",
        r"We want to show \[ u \le v. \] We have \[ 2u \le 2v. \]",
        r"We know \[ u \le v. \] That is, \[ v \ge u. \]",
        r"\begin{theorem} We have $u \le v$. \end{theorem}"
        r"\begin{proof} Thus \[ u - 1 \le v - 1. \] \end{proof}",
        r"We have \[ u \le v. \] To see this, note that \[ u - v \le 0. \]",
        r"We have \[ u + 1 \le v + 1, \] since $u \le v$.",
        r"We have \[ u + z = u, \] with equality only if $z = 0$. ",
        r"Let $w = 0$. Then \[ \sup_w (w + f(w)) = \sup_w f(w). \]",
        r"With high probability, $X \le 1$. Hence \[ \mathbb{E}[X] \le 1. \]",
        r"We have \[ 2(a + b) = 2a + b. \] Hence \[ 4(a + b) = 4a + 2b. \]",
        r"For all $x \in \mathbb{R}$, we have \[ \sqrt{x^2} = x. \]",
        r"Suppose $x \ge 3$. That is easy. Otherwise we have \[ x^2 \ge 9. \]",
        r"Apply the update, starting from $t = 0$, to get \[ 2^t \le 1 + t. \]",
        r"Thus $x > 0$.",
    ],
)
def test_nothing_is_proved_from_what_is_not_in_force(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "formula",
    [
        r"(a + b)^2 = a^2 + ab + b^2",
        r"1 + x \ge e^x",
        r"\frac{2}{n} \mathbb{E}[X] + \frac{1}{n} \mathbb{E}[X] = \frac{4}{n} \mathbb{E}[X]",
        r"\|x - y\|_2^2 = \|x\|_2^2 - 3\langle x, y \rangle + \|y\|_2^2",
    ],
)
def test_a_slip_is_suspect_but_does_not_fail_the_run(check, formula):
    report = check(rf"We have \[ {formula} \]")
    assert (report.counts, report.exit_status) == ({"suspect": 1}, 0)
    assert report.steps[0].witness


def test_a_wrong_step_does_not_hide_the_next(check):
    report = check(r"We have \[ 2(a + b) = 2a + b. \] Also \[ (a + b)^2 = a^2 + b^2. \]")
    assert report.counts == {"suspect": 2}


def test_a_chain_goes_on_in_the_next_display(last):
    step = last(
        r"We have \[ u \le \frac{a}{b} + \frac{c}{b}, \] which is \[ = \frac{a + 2c}{b}. \]"
    )
    assert (step.verdict, step.reading) == ("suspect", "a/b + c/b = (a + 2*c)/b")


@pytest.mark.parametrize(
    "body",
    [
        r"We have \[ \mathbb{E}[X] \le 2\mathbb{E}[Y]. \]",
        r"We have \[ \Pr[A] \le 2 e^{-n}. \]",
        r"We have \[ m \le C n. \]",
        r"Setting the derivative to zero gives \[ 2x = x^2. \]",
        r"Let $x \in \{-1, 1\}$. Then \[ x^3 = x. \]",
        r"For sufficiently large $n$, we have \[ 10 n \le n^2. \]",
        r"Suppose for contradiction that $a < 2b$. Then \[ a - 2b \ge 0. \]",
        r"It is not true that $(a + b)^2 = a^2 + b^2$.",
    ],
)
def test_no_warning_where_the_paper_may_know_more(check, body):
    assert "suspect" not in check(body).counts


@pytest.mark.parametrize(
    ("directive", "formula", "verdict", "status"),
    [
        ("given x > -1", r"\ln(1 + x) \le x", "proved", 0),
        ("given x > -2", r"\ln(1 + x) \le x", "ill-defined", 1),
        ("given x > 1, x < 0", "x = 5", "ill-defined", 1),
        ("integer n", r"n \le n^2", "proved", 0),
        ("given n > 0", r"n \le n^2", "refuted", 1),
        ("given a > 0", r"z^2 \le z + a, \quad \forall 0 \le z \le 1", "proved", 0),
        ("let h(u) = u^2, B = a + 1", r"h(B) = a^2 + 2a + 1", "proved", 0),
        ("log base 2", r"\log 8 = 3", "proved", 0),
        ("function p", r"p(1 - p) \le 1/4", "unknown", 3),
        ("given c > 1", r"c \|w\| \le \|w\|", "refuted", 1),
        ("given c > 1", r"\|w\|_1 \le c \|v\|_2", "unknown", 3),
        ("given c > 1", r"\sum_{i=1}^n a_i^2 \le \sum_{i=1}^n c\, a_i^2", "proved", 0),
        ("given x > 0", r"x^0 + x^1 + x^2 \ge 3x", "proved", 0),
        (r"given \Delta > 0", r"2\Delta n \le \Delta^2 + n^2", "proved", 0),
        ("given X < 0", "|X| = -X", "proved", 0),
        ("given x > 0", "x/2x = 1/2", "unknown", 3),
        ("given c > 1", r"D(p, q) \le c\, D(p, q)", "unknown", 3),
        ("given x > 0", r"\sum_{i=1}^2 x^i = x + x^3", "refuted", 1),
        ("skip", "1 = 2", "skipped", 0),
    ],
)
def test_a_directed_display_gets_the_verdicts_of_prove(check, directive, formula, verdict, status):
    report = check(f"% symbounds: {directive}\n\\[ {formula} \\]")
    assert (report.steps[0].verdict, report.exit_status) == (verdict, status)


def test_use_makes_a_labelled_step_a_hypothesis(last):
    first = r"\begin{equation} u \le v \le w \label{a} \end{equation}"
    assert last(first + "\n% symbounds: use a\n" + r"\[ 2u \le 2w \]").verdict == "proved"


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("use missing", "no displayed relation has the label 'missing'"),
        ("use own", "a display cannot use itself"),
        (r"given x > \foo", "cannot read"),
        ("let x = x + 1", "defines a name by itself"),
    ],
)
def test_a_directive_that_cannot_be_used_names_its_line(check, directive, message):
    with pytest.raises(InputError, match=f"paper.tex:2: .*{message}"):
        check(
            f"\n% symbounds: {directive}\n" + r"\begin{equation} x = 1 \label{own} \end{equation}"
        )
