"""Gives every step of a paper its verdict."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from symbounds import workers
from symbounds.notation.formulas import Habits
from symbounds.papers.context.conventions import stated_habits
from symbounds.papers.context.formulas import AMBIGUOUS, UNREAD
from symbounds.papers.context.paper import Paper
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import contextual, directed
from symbounds.papers.reasoning.problems import Answer, Problem
from symbounds.papers.tex.document import Document, Piece
from symbounds.papers.verdicts import PaperReport, Step
from symbounds.prover.deciding import DEFAULT_TIMEOUT, check_limits

Progress = Callable[[int, int], None]
_SECONDS_IN_CONTEXT = 4.0
_GRACE = 6.0  # for the calls of the prover that are under way at the deadline, or follow it
_ROUNDS = 2
_NOT_CLAIMS = {
    "definition": "a definition",
    "premise": "a premise",
    "range": "a range",
    "goal": "a goal",
    "declaration": "a declaration",
}
_FAILED = ("suspect", "refuted", "ill-defined")


def check_document(
    document: Document,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    habits: Iterable[str] = (),
    progress: Progress | None = None,
) -> PaperReport:
    """Check each link of each chain. `timeout` is for a step of a display with a directive.

    Raises InputError, before proving anything, if a directive cannot be read.
    """
    check_limits(timeout, jobs)
    start = time.monotonic()
    paper = Paper(
        document, Habits.of([*stated_habits(document.sentences), *Habits.of(habits).phrases])
    )
    links = [statement for statement in paper.statements if statement.kind != "mention"]
    answers = {link: answer for link in links if (answer := _without_proving(link))}
    open_ = [link for link in links if link not in answers]
    answers |= _answers(paper, open_, float(timeout), set(), jobs, progress)
    # A wrong step must neither prove a later one nor hide its fault.
    doubted: set[Statement] = set()
    for _ in range(_ROUNDS):
        new = {link for link in open_ if answers[link].verdict in _FAILED} - doubted
        doubted |= new
        unproved = [link for link in open_ if new and answers[link].verdict != "proved"]
        again = [link for link in unproved if paper.may_rest_on(link, new)]
        answers |= _answers(paper, again, float(timeout), doubted, jobs, None)
    steps = tuple(_steps(document.pieces, paper, answers))
    return PaperReport(steps, time.monotonic() - start)


def _without_proving(link: Statement) -> Answer | None:
    if link.kind != "claim":
        return Answer("skipped", reason=_NOT_CLAIMS[link.kind], is_claim=False)
    if any(directive.kind == "skip" for directive in link.piece.directives):
        return Answer("skipped", reason="a directive says to skip it")
    if link.unread and link.piece.annotated and link.unread.reason in (UNREAD, AMBIGUOUS):
        return Answer("unknown", notes=(link.unread.reason, *link.unread.notes))
    if link.unread:
        return Answer("skipped", reason=link.unread.reason, notes=link.unread.notes)
    if len(link.relations) != 1:
        return Answer("skipped", reason="a list or a range of values")
    return None


def answer_to(problem: Problem, is_directed: bool) -> Answer:
    """Have a worker solve the problem that one step poses."""
    job = directed.answer if is_directed else contextual.answer
    limit = problem.seconds * (1 + is_directed) + _GRACE
    try:
        return workers.run(job, problem, timeout=limit, prepare=contextual.warm_up)[0]
    except workers.WorkerFailed as failure:
        notes = (f"the prover {failure}",)
        if is_directed:
            return Answer("unknown", notes=notes)
        return Answer("skipped", reason=contextual.UNDECIDED, notes=notes)


def _answers(
    paper: Paper,
    links: Sequence[Statement],
    timeout: float,
    doubted: set[Statement],
    jobs: int | None,
    progress: Progress | None,
) -> dict[Statement, Answer]:
    def answer(link: Statement) -> Answer:
        seconds = timeout if link.piece.annotated else min(timeout, _SECONDS_IN_CONTEXT)
        problem = paper.problem(link, seconds, doubted)
        found = answer_to(problem, link.piece.annotated)
        if link.piece.annotated and found.verdict == "proved":
            converse = paper.converse(link, problem)
            if converse and (back := answer_to(converse, True)).verdict != "proved":
                note = f"this is the verdict on the converse, that it implies {show(converse.goal)}"
                return replace(back, notes=(note, *back.notes))
        elif found.verdict in ("proved", "holds-if"):
            converse = paper.converse(link, problem)
            if converse and answer_to(converse, False).verdict not in ("proved", "holds-if"):
                note = f"it follows from {show(converse.goal)}, but the converse was not proved"
                return Answer("skipped", reason=contextual.UNDECIDED, notes=(note,))
        return found

    answers = {}
    for index, found in workers.in_parallel(answer, links, jobs):
        answers[links[index]] = found
        if progress:
            progress(len(answers), len(links))
    return answers


def _steps(
    pieces: Sequence[Piece], paper: Paper, answers: dict[Statement, Answer]
) -> Iterator[Step]:
    by_piece: dict[int, list[Statement]] = {}
    for link in paper.statements:
        if link in answers:
            by_piece.setdefault(link.place, []).append(link)
    for place, piece in enumerate(pieces):
        for link in by_piece.get(place, ()):
            yield _step(link, answers[link], paper)
        if place not in by_piece and (piece.display or piece.problem):
            step = Step(piece.place.file, piece.place.line, piece.latex, "skipped")
            if piece.problem:
                yield replace(
                    step,
                    reason=UNREAD,
                    notes=(piece.problem,),
                    directed=piece.annotated,
                )
            else:
                yield replace(step, claim=False, reason="no relation", directed=piece.annotated)


def _step(link: Statement, answer: Answer, paper: Paper) -> Step:
    return Step(
        link.sign.place.file,
        link.sign.place.line,
        link.source,
        answer.verdict,
        claim=answer.is_claim,
        directed=link.piece.annotated,
        reason=answer.reason,
        reading=" and ".join(map(show, link.relations)) or None,
        roles=paper.roles(link),
        hypotheses=answer.hypotheses,
        witness=answer.witness,
        notes=answer.notes + paper.advice(link) * (answer.verdict in ("skipped", "unknown")),
    )
