"""A paper's own LaTeX. It is typeset only if it is plain mathematics that every viewer knows.

Anything else could define a macro, style the page or make a link, so it is shown as code.
"""

import re

from symbounds.display.notebook.blocks import Code, Math

_GREEK = """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu
nu xi pi rho varrho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma
Upsilon Phi Psi Omega"""
_SIGNS = """le leq ge geq ne neq leqslant geqslant ll gg approx sim simeq equiv propto lesssim
gtrsim asymp prec succ preceq succeq triangleq in notin subset subseteq supset supseteq to mapsto
rightarrow Rightarrow iff implies cdot times pm mp div circ ast star odot otimes oplus cup cap
setminus wedge vee land lor neg mid perp top forall exists infty partial nabla ell emptyset prime
dagger dots ldots cdots colon quad qquad sum prod int bigcup bigcap ln log exp sin cos tan sinh cosh
tanh arctan min max inf sup lim liminf limsup arg det dim Pr"""
_FENCES = "langle rangle lfloor rfloor lceil rceil vert Vert lvert rvert lVert rVert { } |"
_ALONE = {f"\\{name}" for name in f"{_GREEK} {_SIGNS} {_FENCES} , ; :".split()} | {"\\ ", r"\!"}
_DELIMITERS = {f"\\{name}" for name in _FENCES.split()} | set("()[]|./")
_SIZES = {f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")}
_OF_ONE = """sqrt hat widehat bar overline underline tilde widetilde vec dot mathbb mathbf mathcal
mathrm mathsf mathit mathfrak boldsymbol operatorname"""
_ARGUMENTS = {f"\\{name}": 1 for name in _OF_ONE.split()}
_ARGUMENTS |= {f"\\{name}": 2 for name in ("frac", "tfrac", "dfrac", "binom")}
_WORDS = r"\\text\{[A-Za-z0-9 .,()-]*\}"
_TOKEN = re.compile(rf"{_WORDS}|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_ORDINARY = re.compile(rf"{_WORDS}|[A-Za-z0-9+*/=<>()\[\]|.,;:!-]")
_LONGEST, _DEEPEST = 600, 20


def excerpt(source: str) -> Math | Code:
    tokens = _TOKEN.findall(source)[::-1]
    is_plain = bool(tokens) and len(source) <= _LONGEST and _sequence(tokens, None, 0)
    is_plain &= not re.search(r"'\s+['^]", source)  # To KaTeX, these are two superscripts.
    return Math(" ".join(source.split())) if is_plain else Code(source)


def _sequence(tokens: list[str], end: str | None, depth: int) -> bool:
    """Takes tokens, from the back of the list, up to `end`. False if they are not well formed."""
    scripts: list[str] = []
    while tokens and tokens[-1] != end:
        if tokens[-1] in ("^", "_", "'"):
            mark = tokens.pop()
            if mark.replace("'", "^") in scripts:  # as in x^a^b
                return False
            scripts.append(mark)
            if mark != "'" and not _argument(tokens, depth, is_script=True):
                return False
            if mark == "_" and "'" in scripts:
                scripts.append("^")
        elif _atom(tokens, depth):
            scripts = []
        else:
            return False
    return end is None or bool(tokens and tokens.pop())


def _argument(tokens: list[str], depth: int, is_script: bool = False) -> bool:
    first = tokens[-1] if tokens else ""
    is_single = first == "{" or first.isalnum()
    is_single |= first[1:] in (*_GREEK.split(), "infty", "top", "star", "ast", "prime", "ell")
    is_single |= is_script and first.startswith(("*", "+", "-", r"\math"))
    return is_single and _atom(tokens, depth + 1)


def _atom(tokens: list[str], depth: int) -> bool:
    def delimiter() -> bool:
        return bool(tokens) and tokens.pop() in _DELIMITERS

    token = tokens.pop()
    if depth > _DEEPEST:
        return False
    if token == "{":
        return _sequence(tokens, "}", depth + 1)
    if token == r"\left":
        return delimiter() and _sequence(tokens, r"\right", depth + 1) and delimiter()
    if token in _SIZES:
        return delimiter()
    if (
        token == r"\sqrt"
        and tokens[-1:] == ["["]
        and tokens[-3:-2] == ["]"]
        and tokens[-2].isalnum()
    ):
        del tokens[-3:]
    if token in _ARGUMENTS:
        return all(_argument(tokens, depth) for _ in range(_ARGUMENTS[token]))
    return token in _ALONE or bool(_ORDINARY.fullmatch(token))
