"""Notes what a paper's prose leaves open. The paper is read all the same, so these are warnings."""

from symbounds.papers.tex.document import Problem
from symbounds.papers.tex.tokens import BROKEN, Token
from symbounds.papers.tex.vocabulary import begins, ends


class Balance:
    def __init__(self) -> None:
        self._braces: list[Token] = []
        self._environments: list[Token] = []
        self._faults: list[Problem] = []

    def see(self, token: Token) -> None:
        """Takes a token outside mathematics."""
        text = token.text
        if text == "{":
            self._braces.append(token)
        elif text == "}" and self._braces:
            self._braces.pop()
        elif text == "}":
            self._faults.append(Problem(token.place, "a } closes nothing"))
        elif text == BROKEN and token.note.endswith("a closing } is missing"):
            self._faults.append(Problem(token.place, token.note))
        elif begins(text) and text != r"\begin{document}":
            self._environments.append(token)
        elif ends(text):
            self._end(text.replace("end", "begin", 1))

    def warnings(self) -> list[Problem]:
        told = {fault.place for fault in self._faults}
        unclosed = [token for token in self._braces + self._environments if token.place not in told]
        return self._faults + [Problem(t.place, f"{t.text} is never closed") for t in unclosed]

    def _end(self, opener: str) -> None:
        for index in reversed(range(len(self._environments))):
            if self._environments[index].text == opener:
                del self._environments[index]
                return
