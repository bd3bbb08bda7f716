"""The words that say how firmly a relation is claimed, and on what grounds."""

from __future__ import annotations

import re

from symbounds.papers.context.cues import masked

_CHANCE = re.compile(
    r"with (?:\w+ )?prob|w\.(?:h\.)?p\.|\b(?:on|under) (?:\w+ ){1,2}event|conditioned on"
    r"|\bwhp\b|\b(?:on|under|(?:assume|suppose)(?: that)?(?: the event)?) "
    r"\$(?:\\mathcal ?\{?)?(?-i:[EG])[^$=<>(]*\$(?:,| holds| occurs)|\bholds on (?:\$|the event)",
    re.IGNORECASE,
)
_DENIAL = re.compile(
    r"\b(?:not|never|cannot|false|fails?|wrong|incorrect|contradict\w*|naively|mistake|common error"
    r"|hope|tempting|only (?:for|if|when))\b|n't|\?",
    re.IGNORECASE,
)
_EVENTUALLY = re.compile(
    r"sufficiently|(?:large|small) enough|eventually|for (?:large|small|some)|suitabl|exists?\b"
    r"|\bup to\b|absorb|§ (?:is |being )?(?:very )?(?:large|small)\b(?! ?er)|\bignor(?:e|ing)\b"
    r"|\bneglect|\broughly|heuristic|informally|lower.order",
    re.IGNORECASE,
)
_SOLVING = re.compile(
    r"\b(?:solv|solution|equat(?:e|ing)|roots?\b|zero|satisf|stationar|critical"
    r"|first.order|fixed point|so that|if\b)",
    re.IGNORECASE,
)
_SETTING = re.compile(r"\b(?:setting|gives|yields|impl|balanc|optim)", re.IGNORECASE)
_REWRITING = re.compile(
    r"\b(?:rearrang|equivalently|that is\b|i\.e\.|in other words|solving for|squaring|dividing"
    r"|multiplying|simplif)",
    re.IGNORECASE,
)
_CONCLUDING = re.compile(
    r"\b(?:choos|setting|taking|plugging|substitut|picking|hence|thus|therefore|so\b"
    r"|(?:since|because|as) §)",
    re.I,
)
_MORE_NEEDED = re.compile(
    r"\\ref|\[citation|\b(?:by(?! §)|using|combin|together|also|similar|rescal|replac)", re.I
)
_BY_A_CONDITION = re.compile(
    r"\b(?:by|from|under|using|due to|given) (?:(?:the|our|this) )?"
    r"(?:choices?|assumptions?|conditions?|hypothes[ie]s|constraints?)\b|^\W*by \W?\\ref",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:some|large|small|sufficiently|suitable|up to|except|infinitely)\b|\\n?exists"
)
_ALTERNATIVE = re.compile(r"\b(?:or|unless)\b(?! equivalently)|\\lor\b|\\vee\b")


def is_loose(after: str) -> bool:
    """Whether the words after a relation make it one of laws or means, not of values."""
    return bool(re.match(r"[ (]*in (?:distribution|law|expectation|probability|mean)\b", after))


def cites(words: str) -> bool:
    return "\\ref{" in words


def cites_a_condition(*prose: str) -> bool:
    """As "by our choice of η" does, which limits the values that a step is meant for."""
    return any(_BY_A_CONDITION.search(masked(text)) for text in prose)


def is_by_chance(*prose: str) -> bool:
    return any(_CHANCE.search(text) for text in prose)


def split_at_chance(prose: str) -> tuple[str, str]:
    """The words up to the last "with probability", and those after it."""
    at = max((match.end() for match in _CHANCE.finditer(prose)), default=0)
    return prose[:at], prose[at:]


def is_denied(before: str, after: str) -> bool:
    """Whether the sentence may say that its formula is false."""
    clause = re.split(r"[,;]", masked(before))[-1] + " " + re.split(r"[,;]", masked(after))[0]
    return bool(_DENIAL.search(clause))


def is_about_solving(before: str, after: str, chosen: bool) -> bool:
    """Whether the sentence may take its equation as one to solve.

    "Setting x = 1 gives" does not, if it has `chosen` the value of a name in the equation.
    """
    words = f"{masked(before)} {masked(after)}"
    named = re.search(r"\bthe (?:line|equation):?$", masked(before), re.IGNORECASE)
    return bool(named or _SOLVING.search(words) or (not chosen and _SETTING.search(words)))


def is_of_some(before: str, after: str) -> bool:
    """Whether the sentence may state its formula for one index only."""
    return bool(
        re.search(r"\bexists?\b|\bfor some\b|\bthere is an? §", masked(before + after), re.I)
    )


def is_asymptotic(before: str, after: str) -> bool:
    """Whether the sentence may claim its formula only for some values, which it does not give."""
    words = f"{masked(before)} {masked(after)}"
    return bool(_EVENTUALLY.search(words) or re.search(r"\\(?:gg|ll)\b", before + after))


def consequence(before: str) -> str:
    """Whether the words say that a formula is the last one "rewritten", or "concluded" from it."""
    words = masked(before.rpartition("$$")[2])
    if _MORE_NEEDED.search(words):
        return ""
    return (
        "rewritten" if _REWRITING.search(words) else "concluded" * bool(_CONCLUDING.search(words))
    )


def is_hedged(words: str) -> bool:
    """Whether the words within a formula claim it only for some values."""
    return bool(_HEDGE.search(words))


def offers_a_choice(words: str) -> bool:
    return bool(_ALTERNATIVE.search(words))
