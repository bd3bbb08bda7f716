"""What looks like arithmetic or like a claim, and is none."""

import pytest


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        (r"We have \[ \Gamma(n+1) = \Gamma n + \Gamma \]", r"function \Gamma"),
        (r"We have $2Q \le 1$ and \[ Q(1-x) + Q(1+x) = Q(2-x) + Q(x+0) \]", "function Q"),
        (r"Let $A \subseteq B$. Then \[ A + A = 2A \]", "may be a set"),
        (r"Let $A$ be a convex set. Then \[ v(A - A) = v(0) \]", "may be a set"),
        (r"We have \[ \mathcal{F} - \mathcal{F} = 0 \]", "may be a set"),
        (r"We have \[ 2[n/2] = n \]", r"\lfloor"),
        (r"We have \[ \{x\} + \lfloor x \rfloor = x \]", r"\lfloor"),
        (r"Write $[x]$ for the integer part. Then \[ 2[a + b] = 2a + 2b \]", r"\lfloor"),
        (r"Fix a policy. Then \[ \pi \ge 3 \]", r"\mathrm{\pi}"),
        (r"We have $V^\pi \le 1$. Then \[ \pi x \le x \]", r"\mathrm{\pi}"),
        (r"We have $\pi(i) \le n$. Then \[ \pi \ge 3 \]", r"\mathrm{\pi}"),
    ],
)
def test_a_step_in_doubt_is_skipped_with_advice(last, body, advice):
    step = last(body)
    assert step.verdict == "skipped"
    assert advice in " ".join(step.notes)


@pytest.mark.parametrize(
    "body",
    [
        "% symbounds: given \\Phi \\in \\mathbb{R}\n\\[ \\Phi(1-x) = \\Phi - \\Phi x \\]",
        r"We have \[ 2[a + b] + [x]_+ \ge 2a + 2b + x \]",
        r"We have \[ \pi \ge 3 \]",
        r"We have $\Phi^\top \Phi v = u$. So \[ \Phi(v - w) = \Phi v - \Phi w \]",
        r"We have \[ \pi(1 - \pi) \le 1/4 \]",
        r"We have $V^\pi \le 1$. Then \[ \pi^2/6 \le 2 \]",
        r"We have $V^\pi \le 1$. Then \[ \mathrm{\pi} \ge 3 \]",
    ],
)
def test_plain_arithmetic_is_still_read(last, body):
    assert last(body).verdict == "proved"


SEQUENCE, FUNCTION = r"Let $a_t = 2t$ for $t \ge 1$.", r"For $x \ge 0$, let $f(x) = x$."


@pytest.mark.parametrize(
    ("definition", "formula"),
    [
        (SEQUENCE, "a_0 = 0"),
        (SEQUENCE, r"\sum_{t=0}^T a_t = \sum_{t=0}^T 2t"),
        (FUNCTION, "f(-1) = 1"),
        (FUNCTION, "f(-y^2 - 1) = -y^2 - 1"),
        (r"Let $a_t = 2t$ for $t = 1, \dots, T$.", "a_{T+1} = 2T + 2"),
        (r"Let $a_t = 2t$ for odd $t$.", "a_2 = 4"),
        (r"Let $f(x) = x$ if $x \ge 0$ and $f(x) = 0$ otherwise.", "f(2) = 0"),
        (r"Define \[ f(x) = x, \quad x \ge 0. \] Suppose $x < 0$.", "f(x) < 0"),
        (r"Assume $a_i \le 1$ for all $i \in [n]$.", r"\sum_{i=0}^n a_i \le n + 1"),
    ],
)
def test_nothing_is_used_outside_its_range(last, definition, formula):
    assert last(rf"{definition} Then \[ {formula} \]").verdict == "skipped"


@pytest.mark.parametrize(
    ("formula", "needs"),
    [("a_2 = 4", []), (r"\sum_{t=1}^T a_t = \sum_{t=1}^T 2t", []), ("a_s = 2s", ["s >= 1"])],
)
def test_a_definition_is_used_within_its_range(last, formula, needs):
    step = last(rf"{SEQUENCE} Then \[ {formula} \]")
    assert (step.verdict, [h.text for h in step.hypotheses]) == ("holds-if", ["a_t = 2*t", *needs])


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("The region $@$ is convex.", 0),
        (r"The feasible region is given by \[ @ \]", 0),
        (r"The second case is \[ @ \]", 0),
        (r"The constraint becomes \[ @ \]", 0),
        ("The events $@$, $@/2$ are disjoint.", 0),
        ("Note that $@$ is the bad event.", 0),
        (r"\begin{align} \min_x\ & x \\ \text{s.t.}\quad & x + y \le 1 \\ & @ \end{align}", 0),
        (r"In this case \[ @ \]", 1),
        ("On the region $A$, $@$.", 1),
    ],
)
def test_a_relation_that_names_a_thing_is_no_claim(check, text, claims):
    assert check(text.replace("@", r"x^2 + y^2 \le xy")).claims == claims
