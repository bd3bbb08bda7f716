"""Orders of growth: evidence is plain JSON data from which `replay` alone reaches a verdict.

Evidence lists *lemmas*, small scalar claims with proofs for the kernel, and *steps* that put them
together. Each step states a fact: at every point that meets the givens, lies beyond the
thresholds named so far and meets the fact's suppositions, a relation is defined and true. There
are five kinds of step, and none knows anything about sums, logarithms or growth.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from symbounds.kernel.context import Context
from symbounds.kernel.rules import FALSE, Checker
from symbounds.kernel.terms import Claim, Rejected, Term, apply, decode, number, variable

FORMAT, VERSION = "symbounds-order", 1


@dataclass(frozen=True)
class Question:
    """Is `f <= K*g` for some K > 0, once the large names are large and the small ones near 0+?

    K and the thresholds may depend on the fixed names: those not listed here. A `free` name takes
    any value that the givens allow, and nothing may depend on it.
    """

    f: Term
    g: Term
    large: tuple[str, ...] = ()
    small: tuple[str, ...] = ()
    givens: tuple[Term, ...] = ()
    free: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        used = Claim((self.f <= self.g,), self.givens).variables
        return sorted({*used, *self.large, *self.small, *self.free})

    @property
    def fixed(self) -> frozenset[str]:
        return frozenset(self.names).difference(self.large, self.small, self.free)

    @property
    def parameter(self) -> Term:
        """The whole number along which a path runs."""
        names = self.names
        choices = ["t", *(f"t_{i + 1}" for i in range(len(names)))]
        return variable(next(name for name in choices if name not in names))

    def inverted(self) -> Question:
        """The same question, in which each small name stands for its reciprocal and is large."""
        values = {name: 1 / variable(name) for name in self.small}
        f, g, *givens = (term.substitute(values) for term in (self.f, self.g, *self.givens))
        return Question(f, g, self.large + self.small, (), tuple(givens), self.free)


@dataclass(frozen=True)
class Replayed:
    verdict: str  # "proved", "refuted" or "ill-defined"
    constant: Term | None = None
    thresholds: Mapping[str, list[Term]] = field(default_factory=dict)  # of the inverted question
    path: Mapping[str, Term] | None = None  # meets the givens; None if nothing far out does
    start: Sequence[Term] = ()  # the path's parameter is at least all of these
    shown: tuple[Term, ...] = ()  # the relations along the path that refute or leave a domain
    undefined: Term | None = None
    trusts: tuple[str, ...] = ()


def path_conditions(question: Question, path: Mapping[str, Term]) -> list[Term]:
    """What makes a path pass every threshold while it meets the givens."""
    t = question.parameter
    if sorted(path) != question.names or any(v.variables - {t.name} for v in path.values()):
        raise Rejected("the path must give each name a value in its parameter alone")
    if any(path[name].variables for name in question.fixed):
        raise Rejected("the path moves a fixed name")
    return [
        *(apply("=", value, value) for value in path.values()),  # they are defined
        *(path[name] >= t for name in question.large),
        *(1 / path[name] >= t for name in question.small),
        *(given.substitute(path) for given in question.givens),
    ]


def refutations(question: Question) -> list[tuple[Term, ...]]:
    """Either pair, along a path, breaks `f <= K*g` wherever 1/t < K < t."""
    f, g, t = question.f, question.g, question.parameter
    return [(f > 0, f >= t * g), (g < 0, f >= g / t)]


def domain_faults(term: Term) -> list[tuple[Term, ...]]:
    """Each of these groups of relations leaves the term without a value."""
    match term.op, term.args:
        case "log" | "log2" | "log10", (x,):
            return [(x <= 0,)]
        case "sqrt" | "factorial" | "binomial", (x, *_):
            return [(x < 0,)]
        case "/", (_, y):
            return [(apply("=", y, 0),)]
        case "^", (x, y):
            return [(apply("=", x, 0), y < 0), (x < 0, y > apply("floor", y))]
    return []


def match(pattern: Term, term: Term, values: dict[str, Term]) -> bool:
    """Whether `term` is an instance of `pattern` that agrees with `values`, which is extended."""
    if pattern.op == "variable":
        return values.setdefault(pattern.name, term) is term
    if not pattern.variables:
        return pattern is term
    same_shape = pattern.op == term.op and len(pattern.args) == len(term.args)
    return same_shape and all(
        match(a, b, values) for a, b in zip(pattern.args, term.args, strict=True)
    )


def instance(lemma: Claim, premises: Sequence[Term]) -> Term:
    """The lemma's conclusion. Its names stand for parts of true relations, which are defined."""
    return _instance(lemma, tuple(premises))


@lru_cache(maxsize=1 << 15)  # Related questions share most of their steps.
def _instance(lemma: Claim, premises: tuple[Term, ...]) -> Term:
    values: dict[str, Term] = {}
    if not all(match(a, b, values) for a, b in zip(lemma.givens, premises, strict=True)):
        raise Rejected(f"the lemma {lemma.relations[0]} does not apply")
    return lemma.relations[0].substitute(values)


@lru_cache(maxsize=4096)  # Most lemmas serve many questions.
def _lemma(text: str) -> tuple[Claim, frozenset[str]]:
    data, checker = json.loads(text), Checker()
    claim = Claim((decode(data["claim"]),), tuple(map(decode, data["given"])))
    if not all(term.is_relation for term in claim.relations + claim.givens):
        raise Rejected("a lemma must consist of relations")
    checker.check(Context().assume(*claim.givens), claim.relations[0], data["proof"])
    return claim, frozenset(checker.trusts)


def _derive(
    steps: list[list[Any]], lemmas: list[Claim], question: Question
) -> tuple[list[Term], dict[str, list[Term]]]:
    """The facts that rest on no supposition, and each large name's thresholds."""
    facts: list[tuple[Term, frozenset[Term]]] = []
    thresholds: dict[str, list[Term]] = {name: [] for name in question.large}
    fixed = question.fixed
    for kind, what, *places in steps:
        relations = [facts[place][0] for place in places]
        supposed = [facts[place][1] for place in places]
        if kind == "given":
            relation = question.givens[what]
        elif kind == "lemma":
            relation = instance(lemmas[what], relations)
        elif kind == "beyond":  # The left side of a fact is defined, so it can be a threshold.
            threshold = relations[0].args[0]
            if supposed[0] or not threshold.variables <= fixed:
                raise Rejected(f"{threshold} cannot be a threshold")
            thresholds[what].append(threshold)
            relation = variable(what) >= threshold
        elif kind == "suppose" and what in (">", "<="):
            relation = apply(what, relations[0].args[0], 0)
            supposed.append(frozenset([relation]))
        elif kind == "cases" and relations[1] is relations[2]:
            side, relation = relations[0].args[0], relations[1]
            supposed[1] -= {side > 0}
            supposed[2] -= {side <= 0}
        else:
            raise Rejected(f"{kind!r} is no step, or is misused")
        facts.append((relation, frozenset().union(*supposed)))
    return [relation for relation, supposed in facts if not supposed], thresholds


def replay(question: Question, evidence: Any) -> Replayed:
    """The verdict that the evidence establishes. Raises Rejected if it does not."""
    if not isinstance(evidence, dict) or evidence.get("format") != FORMAT:
        raise Rejected("this is not evidence on an order of growth")
    if evidence.get("version") != VERSION:
        raise Rejected(f"this release reads version {VERSION}, not {evidence.get('version')!r}")
    moving = question.large + question.small + question.free
    if len(set(moving)) != len(moving):
        raise Rejected("a name has two roles")
    try:
        return _replay(question, evidence)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Rejected(f"the evidence is malformed ({error!r})") from error


def _replay(question: Question, data: dict[str, Any]) -> Replayed:
    checked = [_lemma(json.dumps(lemma, sort_keys=True)) for lemma in data["lemmas"]]
    lemmas = [claim for claim, _ in checked]
    trusts = tuple(sorted({name for _, names in checked for name in names}))
    verdict, inverted = data["verdict"], question.inverted()
    facts, thresholds = _derive(data["steps"], lemmas, inverted)
    if verdict == "ill-defined" and FALSE in facts:
        return Replayed(verdict, thresholds=thresholds, trusts=trusts)

    # Even a proof needs a path, which shows that it is not vacuous.
    t, path = question.parameter, {name: decode(code) for name, code in data["path"].items()}
    line = Question(number(0), number(0), (t.name,), givens=(apply("integer", t),))
    along, starts = _derive(data["path_steps"], lemmas, line)
    start = starts[t.name]

    def hold(relations: Sequence[Term]) -> bool:
        return all(relation.substitute(path) in along for relation in relations)

    if not set(path_conditions(question, path)) <= set(along):
        raise Rejected("the path is not shown to meet the givens beyond every threshold")
    if verdict == "proved":
        k = decode(data["constant"])
        if k.variables <= question.fixed and {k > 0, inverted.f <= k * inverted.g} <= set(facts):
            return Replayed(verdict, k, thresholds, path, start, trusts=trusts)
    elif verdict == "refuted":
        for shown in filter(hold, refutations(question)):
            return Replayed(verdict, None, {}, path, start, shown, None, trusts)
    elif verdict == "ill-defined":
        for term in (*question.f.subterms(), *question.g.subterms()):
            for shown in filter(hold, domain_faults(term)):
                return Replayed(verdict, None, {}, path, start, shown, term, trusts)
    raise Rejected(f"the steps do not bear out the verdict {verdict!r}")
