"""What a job found, and the words in it."""

import json
import warnings
from collections.abc import Iterable
from typing import Any


class Word(list[Any]):
    """A list of letters. In an infinite word, the letters of `cycle` follow them for ever."""

    def __init__(self, letters: Iterable[Any] = (), cycle: Iterable[Any] = ()) -> None:
        super().__init__(letters)
        self.cycle = list(cycle)

    def __bool__(self) -> bool:
        return len(self) > 0 or bool(self.cycle)

    def __eq__(self, other: object) -> bool:
        same = super().__eq__(other)
        return same is True and self.cycle == getattr(other, "cycle", [])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        letters = super().__repr__()
        return f"Word({letters}, cycle={self.cycle!r})" if self.cycle else letters


def word_json(word: str | Iterable[Any], has_events: bool) -> str:
    """A word for the native module. A letter of propositions is a set or a list of them."""

    def spell(letters: Iterable[Any]) -> list[str | list[str]]:
        if has_events:
            return [str(x) for x in letters]
        return [list(x) if isinstance(x, set | frozenset | list) else str(x) for x in letters]

    if isinstance(word, str):
        return json.dumps(word)
    cycle = {"cycle": spell(word.cycle)} if isinstance(word, Word) and word.cycle else {}
    return json.dumps({"word": spell(word), **cycle})


class Result:
    """What a job found. It is true only if the answer is yes, and prints as the command does.

    Each key of the command's `--json` is in `details`, and is also an attribute.
    """

    answer: bool | None
    """Yes, no, or None for undecided."""
    details: dict[str, Any]

    def __init__(self, report: tuple[bool | None, str, str, list[str]], depth: int = 3) -> None:
        self.answer, self._text, details, remarks = report
        self.details = json.loads(details)
        for remark in remarks:
            warnings.warn(remark, stacklevel=depth)

    @property
    def counterexample(self) -> Word | None:
        """The word that shows why the answer is no."""
        found = self.details.get("counterexample")
        return None if found is None else Word(found["word"], found.get("cycle", ()))

    def __getattr__(self, key: str) -> Any:
        try:
            return vars(self)["details"][key]
        except KeyError:
            raise AttributeError(f"this result has no {key!r}") from None

    def __bool__(self) -> bool:
        return self.answer is True

    def __repr__(self) -> str:
        return self._text
