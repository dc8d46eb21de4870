"""Models, and the ways to get one from a file or from text."""

import json
import re
import warnings
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._result import Result, word_json

FilePath: TypeAlias = str | PathLike[str]


class Model:
    """An automaton, or requirements. It never changes, and a notebook shows its picture.

    A word is a list of letters, a `Word`, or text such as `"a; b; cycle{c}"`.
    """

    report: Result | None
    """What learning it showed and cost, unless it was loaded."""

    def __init__(self, native: _native.Model, report: Result | None = None) -> None:
        self._native, self.report = native, report
        # The objects that a learner gave the system for its letters.
        self._letters: list[Any] = []

    @cached_property
    def info(self) -> dict[str, Any]:
        """Its kind, size and letters, as `lariat info --json` gives them."""
        return dict(json.loads(self._native.describe()))

    @property
    def states(self) -> int:
        """The number of states."""
        if "states" not in self.info:
            raise _native.Error("these requirements are no automaton, and have no states")
        return int(self.info["states"])

    @property
    def alphabet(self) -> list[str]:
        """The names of its events, inputs or propositions."""
        return list(self.info.get("alphabet") or self.info.get("propositions", ()))

    @property
    def evidence(self) -> str | None:
        """How far a learned model can be trusted, such as "proved", "tested" or "unfinished"."""
        return None if self.report is None else str(self.report.evidence)

    def run(self, word: str | Iterable[Any]) -> list[str]:
        """A Mealy machine's outputs, up to the first input for which it has no transition."""
        return self._native.run(self._spell(word))

    def accepts(self, word: str | Iterable[Any]) -> bool:
        """Whether the word is in its language."""
        return self._native.accepts(self._spell(word))

    def minimize(self) -> "Model":
        """The smallest automaton that behaves as this one."""
        minimal = Model(self._native.minimize())
        minimal._letters = self._letters
        return minimal

    def save(self, path: FilePath) -> None:
        """Writes a .dot, .hoa, .ba, .roca or .svg file, whole or not at all."""
        for remark in self._native.write(Path(path).suffix[1:], path)[1]:
            warnings.warn(remark, stacklevel=2)

    def dumps(self, format: str | None = None) -> str:
        """The text of a file with this extension, or else in its kind's own format."""
        return self._native.write(format, None)[0]

    def _spell(self, word: str | Iterable[Any]) -> str:
        return word_json(word, has_events=bool(self._letters))

    def _repr_svg_(self) -> str | None:
        try:
            return self.dumps("svg")
        except _native.Error:
            # It is too large to draw, so the notebook shows its text.
            return None

    def __repr__(self) -> str:
        size = f", states: {self.states}" if "states" in self.info else ""
        return f"<lariat.Model: {self.info['kind']}{size}>"


ModelLike: TypeAlias = Model | FilePath
"""A model, a path, or the text of requirements."""


def listed(letters: Iterable[Any]) -> list[Any]:
    """The letters as a list. A string would silently be a list of its characters."""
    if isinstance(letters, str):
        raise TypeError(f"expected a list, not the string {letters!r}")
    return sorted(letters, key=str) if isinstance(letters, set | frozenset) else list(letters)


def names(
    alphabet: Iterable[Any] | None, propositions: Iterable[str] | None
) -> tuple[list[str], bool] | None:
    """The letters' names for the native module, and whether they are propositions."""
    if alphabet is not None and propositions is not None:
        raise TypeError("give an alphabet or propositions, not both")
    given = propositions if alphabet is None else alphabet
    return None if given is None else ([str(x) for x in listed(given)], alphabet is None)


def load(
    path: FilePath,
    *,
    alphabet: Iterable[Any] | None = None,
    propositions: Iterable[str] | None = None,
    index: int | None = None,
) -> Model:
    """Reads a file in any format, over these letters if given. `index` picks one of several."""
    return Model(_native.load(path, names(alphabet, propositions), index))


def loads(
    text: str, *, alphabet: Iterable[Any] | None = None, propositions: Iterable[str] | None = None
) -> Model:
    """Reads a model or requirements from text in any format."""
    return Model(_native.parse(text, names(alphabet, propositions), False))


def is_path(source: FilePath) -> bool:
    """A string is a path if it ends as a model file does or is a lone `name.extension`."""
    extension = r"(?i).*\.(ltl|dot|gv|hoa|ba|roca|lar)|[\w/.-]+\.[a-z]+"
    return not isinstance(source, str) or re.fullmatch(extension, source) is not None


def native(model: ModelLike) -> _native.Model:
    if isinstance(model, Model):
        return model._native
    if is_path(model):
        return _native.load(model, None, None)
    return _native.parse(str(model), None, True)
