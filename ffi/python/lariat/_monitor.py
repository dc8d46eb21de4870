"""Judging a system's behaviour as it happens."""

from collections.abc import Mapping
from pathlib import Path

from . import _native
from ._model import FilePath, is_path


class Monitor:
    """Watches requirements, given as text or as the path of an .ltl file."""

    def __init__(self, requirements: FilePath) -> None:
        text = Path(requirements).read_text("utf-8") if is_path(requirements) else requirements
        self._native = _native.Monitor(str(text))

    def step(self, values: Mapping[str, object], time: float | None = None) -> list[str]:
        """Takes one step, at `time` seconds if given, and names the requirements that failed.

        A value is a Boolean, a number, or an enum's member or name. A signal that is left out
        keeps its value, and an event that is left out is false. A requirement is not judged while
        one of its numbers is `unset`.
        """
        return self._native.step(values if isinstance(values, dict) else dict(values), time)

    def reset(self) -> None:
        """Starts again, as before the first step."""
        self._native.reset()

    @property
    def requirements(self) -> list[str]:
        """The names of all the requirements."""
        return self._native.requirements()

    @property
    def open(self) -> list[str]:
        """The names of those with a deadline that is still running."""
        return self._native.open()

    @property
    def unset(self) -> list[str]:
        """The names of the numbers that no step has given yet."""
        return self._native.unset()
