"""What the words before a relation say that it is there for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from symbounds.notation.formulas.vocabulary import LETTERS

MATH = "§"  # stands for each formula of a sentence
_CUES = {
    "goal": r"(?:want|wish|need|like|hope|aim|seek|try|trying|suffices|enough|sufficient|remains"
    r"|goal is|aim is|left) to \w+|(?:we|to) (?:want|need|require|ensure|achieve)|whether"
    r"|in order (?:to|for)|to (?:show|prove|see|establish|verify)|(?:goal|aim) is",
    "announcement": r"(?:will|shall|now|first|next|then|we) (?:show|prove|claim|argue|establish)"
    r"|(?:can|may) (?:be )?(?:show|prove|verify|check)n?|turns out",
    "definition": r"let(?:ting)?|defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|set(?:ting)?(?= §)"
    r"|tak(?:e|ing)(?= §)|choos(?:e|ing)|pick(?:ing)?|put(?:ting)?(?= §)"
    r"|plug(?:ging)?(?: in)?(?= §)"
    r"|substitut(?:e|ing)(?= §)|call(?:ed)?|fix(?:ing)?|consider(?:ing)?"
    r"|where|with(?! (?:high )?prob)|choice of|initiali[sz]\w+|updates?(?: rule)?|construct",
    "premise": r"suppos(?:e|ing)|assum(?:e|es|ed|ing|ptions?)|given(?! by)|such that|s\.t\."
    r"|satisfying|subject to|conditions?|constraints?|hypothesis that|say that|for which",
    "case": r"if|iff|when(?:ever)?|provided|as (?:long|soon) as|unless|case|event|regime|once"
    r"|either|as(?= §)|at(?= §)",
    "range": r"for(?! (?:example|instance|simplicity|convenience|brevity|now|this|the proof"
    r"|(?:the sake of |a )?contradiction))"
    r"|every|each|any",
    "claim": r"then|thus|hence|therefore|so|consequently|have|has|gets?|obtains?|impl(?:y|ies|ying)"
    r"|gives?|giving|yields?|yielding|note|noting|notice|observ(?:e|ing)|follows?|conclude"
    r"|see|know|find|shows?|means|becomes|holds|satisfies|arrive|leads|recall(?:ing)?|clearly"
    r"|it is true|bound(?:ed)?|(?:re)?writ\w+|expand\w*|comput\w+|indeed|in particular|tells us",
    "reason": r"since|because|fact|us(?:e|es|ed|ing)(?: that)?(?= §)|due to|by(?= §)",
}
_ANY_CUE = "|".join(f"(?P<{kind}>{words})" for kind, words in _CUES.items())
_CUE = re.compile(rf"(?<![\w-])(?=\w)(?:{_ANY_CUE})(?![\w-])", re.IGNORECASE)
_CONDITIONS = ("definition", "premise", "case", "range")
_VERBS = ("have", "has", "holds", "satisfies", "bounded", "bound")
_REASON = re.compile(
    r"\b(?:since|because|fact|us(?:e|es|ed|ing)|due to|follows? (?:from|by))\b", re.I
)

_LINKED = r"(?: that)?(?:[^,]*§,? and)?:?$"
_DEFINES = re.compile(
    rf"\b(?:let|set|put|where){_LINKED}"
    r"|\b(?:defin(?:e|es|ed|ing)|denote[sd]?)\b[^,§]*(?:§ (?:as|by):?)?$"
    r"|\blet § be(?: \w+ by)?:?$",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    r"\b(?:suppose|assum(?:e|ing)|such that|subject to|s\.t\.|if|provided|constraints?|event"
    rf"|region){_LINKED}",
    re.IGNORECASE,
)
_CONSTRAINS = re.compile(r"s\. ?t\b|subject to|subj\.|such that", re.IGNORECASE)
_THINGS = (  # that a relation may be the name of
    r"(?:region|domain|interval|range|zone|half-?(?:space|plane|line)|hyperplane|curve|surface|set"
    r"|boundary|ball|dis[ck]|cone|ellipsoid|event|case|regime|scenario|branch|constraint"
    r"|requirement|restriction|criterion|possibility)"
)
_NAMED_BEFORE = re.compile(
    rf"(?P<where>\b(?:[io]n|under|over|for|from|by) )?\b(?:the|an?|our|two|both) (?:[\w-]+ ){{0,2}}"
    rf"{_THINGS}(?:s(?: §,?(?: and| or)?)*|(?: of \w+)?(?: (?:is|becomes|reads))?"
    r"(?: (?:given|defined|described|determined) by)?):?$",
    re.IGNORECASE,
)
_IN_A_CASE = re.compile(
    r"\b[io]n (?:th(?:is|at|e \w+)|which|either|any) (?:case|event|regime)$", re.I
)
_NAMED_AFTER = re.compile(
    rf"(?:is|are|defines?|describes?) (?:called|(?:an?|the|our) (?:\w+ )?{_THINGS}\b"
    r"|(?:violated|active|infeasible|feasible|binding|unlikely|rare)\b)|(?:occurs|happens)\b"
)
_NOT_RELIED_ON = re.compile(
    r"\b(?:prov(?:e|ing)|show|establish|verify|to (?:apply|use|invoke)|unlike(?: in)?|contrast to)"
    r" (?:\w+\.? )?\(?\\ref\{[^{}]*\}",
    re.IGNORECASE,
)
SUFFICES = re.compile(  # "We need A, which holds as soon as B."
    r"[, ]*(?:and )?(?:which|this) (?:holds|is (?:true|satisfied|the case|guaranteed|ensured))"
    r" (?:as (?:long|soon) as|if|when(?:ever)?|provided|once|for)\b"
)
_TO_BE_PROVED = re.compile(r"\b(?:to|now|we|us) (?:prove|show|verify) \(?\\ref\{[^{}]*\}", re.I)
_UNDER = re.compile(r"\b(?:under|by) (?:\w+ ){0,3}(?:assumption|condition)s?$", re.IGNORECASE)
_IMPLIES = re.compile(r"(?:implies|if and only if|iff)(?: that)? §")


@dataclass(frozen=True)
class Cue:
    kind: str = ""  # a key of _CUES, or none
    words: str = ""
    direct: bool = False  # Only formulas and linking words stand between it and the relation.


@lru_cache(maxsize=256)
def masked(prose: str) -> str:
    return " ".join(re.sub(r"\$\$.*?\$\$|\$.*?\$", MATH, prose, flags=re.DOTALL).split())


def governing(before: str, after: str, display: bool) -> Cue:
    """The cue that governs a formula, from the rest of its sentence."""
    words, rest = _without_asides(masked(before)), masked(after)
    if display and _IN_A_CASE.search(words[-40:]):
        return Cue("claim", "then", True)
    cue = _by_the_last_word(f"{words} {MATH}", rest, display)
    if cue.kind == "goal" and SUFFICES.match(rest):
        return Cue("claim", "then", True)
    if cue.direct and cue.kind in _CONDITIONS:
        return cue
    if not display and cue.kind != "reason" and _IMPLIES.match(rest):
        return Cue("case", "if", True)
    named = _NAMED_BEFORE.search(words[-90:])
    if (named and not (display and named["where"])) or (not display and _NAMED_AFTER.match(rest)):
        return Cue("case", "thing", True)
    return cue


def _by_the_last_word(text: str, rest: str, display: bool) -> Cue:
    cues = list(_CUE.finditer(text))
    if not cues:
        return Cue()
    last = cues[-1]
    kind, between = last.lastgroup or "", text[last.end() : -1]
    if display and last[0].lower() in ("as", "at", "by", "use", "using", "fact"):
        return Cue("claim" if kind == "reason" else "", last[0].lower())
    direct = not re.sub(rf"{MATH}|\b(?:and|or|that|all|some|as|by|be)\b|[\s,:]", "", between)
    if "," in between and _UNDER.search(text[: last.end()][-50:]):
        return Cue("claim")
    if last[0].lower() in _VERBS and (ruling := _ruling(cues[:-1], text[: last.start()])):
        return Cue(ruling.lastgroup or "", ruling[0].lower(), direct)
    if kind == "range" and len(cues) > 1 and re.search(rf"{MATH},? and $", between):
        has_own_range = re.match(r"for (?:all|every|each|any|§)", rest)
        opening = next((cue for cue in cues[-2::-1] if cue.lastgroup != "range"), last)
        if opening.lastgroup in ("premise", "definition"):  # "Assume A for all t, and B."
            return Cue(opening.lastgroup, opening[0].lower(), direct)
        if opening.lastgroup in ("claim", "reason") and has_own_range:
            # "Recall A for x > 0, and B for x < 0."
            return Cue(opening.lastgroup, opening[0].lower(), direct)
    is_clause = kind in _CONDITIONS or (kind == "reason" and display and MATH in between)
    if is_clause and _is_over(kind, between, rest, display):
        outer = cues[-2].lastgroup if len(cues) > 1 and kind == "range" else None
        return Cue(outer, cues[-2][0].lower()) if outer in ("premise", "goal") else Cue("claim")
    return Cue(kind, last[0].lower(), direct)


def _ruling(cues: list[re.Match[str]], text: str) -> re.Match[str] | None:
    """The condition that a verb is part of, as in "if x satisfies" or "suppose that we have"."""
    for cue in reversed(cues):
        between = text[cue.end() :]
        if cue.lastgroup == "claim" and cue[0].lower() not in _VERBS:
            return None
        if cue.lastgroup in ("premise", "case", "goal") and cue[0].lower() not in ("as", "at"):
            supposes = re.match("suppose$|assume$", cue[0].lower())
            ended = "," in between or (MATH in between and between.rstrip().endswith(" we"))
            return cue if supposes or not ended else None
    return None


def _is_over(kind: str, between: str, rest: str, display: bool) -> bool:
    """Whether a comma has ended a condition, so that the formula is the main clause."""
    if "," not in between:
        return False
    tail = between.rsplit(",", 1)[1].strip()
    if re.match(r"(?:and|or|i\.e\.|that is)\b", tail) or re.search(r"i\.e\.,?\s*$", between):
        return False
    if tail:
        return kind in ("case", "range") or display
    if display:
        return kind in ("case", "range") or MATH in between
    goes_on = re.match(rf"\s*(?:,|and\b|or\b|be\b|{MATH})", rest) and (
        MATH in rest or any(cue.lastgroup == "claim" for cue in _CUE.finditer(rest))
    )
    return kind in ("case", "range") and not goes_on


def _without_asides(text: str) -> str:
    return re.sub(r"\([^()]*\)", "", text)


def of_lead(lead: str) -> str:
    """The kind of cue that stands between two clauses of one formula."""
    if re.search(r"\\(?:implies|iff|Rightarrow|Leftrightarrow|Long\w+|therefore)", lead):
        return "consequence"
    if re.search(r"\\(?:forall|exists)", lead):
        return "range"
    if re.search(r"(?:min|max)imi[sz]e", lead):
        return "premise"
    cues = list(_CUE.finditer(f"{masked(lead)} {MATH}".replace(r"\because", "because")))
    return (cues[-1].lastgroup or "") if cues else ""


def introduces(before: str) -> str:
    """Whether the words just before a display make it a "definition" or a "premise" for certain."""
    words = masked(before)
    cue = governing(before, "", True)
    if cue.kind not in _CONDITIONS and cue.words not in ("as", "by"):
        return ""
    return "definition" if _DEFINES.search(words) else "premise" * bool(_SUPPOSES.search(words))


def opens_constraints(lead: str) -> bool:
    return bool(_CONSTRAINS.search(lead))


def gives_a_reason(before: str) -> bool:
    """Whether an inline formula with these words before it is the reason for something."""
    return bool(_REASON.search(masked(before.rpartition("$$")[2]).split(",")[-1]))


def letters_of(listed: str) -> list[str]:
    """The names, as they are read, of a list such as `x, \\lambda`."""
    items = (item.strip() for item in listed.split(","))
    return [LETTERS.get(item, item) for item in items if item in LETTERS or len(item) == 1]


def to_be_proved(sentence: str) -> set[str]:
    return references(*_TO_BE_PROVED.findall(sentence)) if "\\ref" in sentence else set()


def relied_on(*prose: str) -> set[str]:
    """The labels that are cited as reasons, and not as what is to be proved or applied."""
    return references(*(_NOT_RELIED_ON.sub("", text) for text in prose))


def references(*prose: str) -> set[str]:
    found = (labels for text in prose for labels in re.findall(r"\\ref\{([^{}]*)\}", text))
    return {label.strip() for labels in found for label in labels.split(",")}
