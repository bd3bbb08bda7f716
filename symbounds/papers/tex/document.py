"""What is read from a paper: its mathematics, cut up and in order, with its surroundings.

Every formula here is LaTeX with the author's macros expanded, and without what only affects its
look: colours, alignment marks, labels, `\\underbrace` and closing punctuation.
"""

from dataclasses import dataclass, field

from symbounds.displayed import Displayed


@dataclass(frozen=True, order=True)
class Place:
    file: str  # as it can be opened from the working directory
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Sign:
    r"""A relation sign, in one spelling.

    The spellings are `=`, `<`, `>`, `\le`, `\ge`, `\ne`, `:=` (also for `\triangleq`, or "def"
    over `=`) and `=:`. Any other relation keeps its command: `\in`, `\approx`, `\lesssim`, `\to`.
    """

    latex: str
    place: Place
    over: str = ""  # what `\overset` and its kin put on it: "(a)", "?", "d"
    label: str = ""  # the `\label` of its row, or of the whole display if that has one number
    remark: str = ""  # its row's side remark or `\tag`, as prose


@dataclass(frozen=True)
class Clause:
    r"""A chain `sides[0] signs[0] sides[1] ...`, or a lone formula, which has no signs.

    A side is empty where the text has none (`$\le 1$`), and a list stays in one side: `a, b \ge 0`
    has the sides `a, b` and `0`. `lead` is what stands between the clause and the one before it,
    as prose: "" (a new row or a wide space), ",", ", \forall", "\implies", "for all", "where".
    """

    sides: tuple[str, ...]
    signs: tuple[Sign, ...] = ()
    lead: str = ""
    row: int = 0  # the row of the display on which it starts


@dataclass(frozen=True)
class Directive:
    r"""A `% symbounds:` comment.

    `kind` is "given", "integer", "let", "use", "function", "log base", "habit" or "skip".
    `items` holds one formula, name, label or habit each: `given a, b > 0` has `a > 0` and `b > 0`.
    """

    kind: str
    items: tuple[str, ...]
    place: Place
    always: bool = False


@dataclass(frozen=True)
class Scope:
    """An environment around a piece. Two pieces in the same one have equal scopes."""

    name: str  # without a star; a `\newtheorem` goes by its title in lower case ("theorem")
    place: Place
    number: int  # counts the scopes of the document
    title: str = ""  # its optional argument: "Proof of Theorem \ref{main}"
    labels: list[str] = field(default_factory=list, compare=False)  # those in its prose


@dataclass  # It is filled in as the paper is read.
class Piece:
    r"""A display, or an inline formula.

    In prose, mathematics is written `$...$` (a display `$$...$$`) and a reference `\ref{label}`.
    """

    place: Place  # where it opens
    display: bool
    latex: str
    clauses: tuple[Clause, ...]
    trail: str = ""  # words after the last clause: "almost surely"
    labels: tuple[str, ...] = ()
    before: str = ""  # its sentence up to it
    after: str = ""  # its sentence after it
    scopes: tuple[Scope, ...] = ()  # outermost first; "footnote" and "item" count too
    section: tuple[int, ...] = ()  # running counts of chapters, sections, subsections
    paragraph: int = 0  # counts through the document
    sentence: int = 0  # an index into `Document.sentences`
    directives: tuple[Directive, ...] = ()  # those in force: `always` ones, then its own
    problem: str = ""  # why it could not be read; it then has no clauses

    @property
    def annotated(self) -> bool:
        """Whether it has a directive of its own."""
        return any(not directive.always for directive in self.directives)


@dataclass(frozen=True)
class Problem(Displayed):
    """Something that kept part of the paper from being read, such as a missing `\\input`."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(frozen=True)
class Document:
    file: str
    pieces: tuple[Piece, ...]
    sentences: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()  # what is left open, or closes nothing
