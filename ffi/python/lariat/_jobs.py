"""The jobs that need only models. Each may be a `Model`, a path, or the text of requirements."""

from collections.abc import Iterable
from pathlib import Path

from . import _native
from ._model import FilePath, ModelLike, listed, native
from ._result import Result


def check(
    model: ModelLike, spec: ModelLike, *, absent: Iterable[str] = (), stutter: bool = False
) -> Result:
    """Whether every run of `model` satisfies `spec`. If not, the result has a `counterexample`.

    `absent` lists propositions that match nothing in the model. With `stutter`, a model idles at
    a dead end.
    """
    return Result(_native.check(native(model), native(spec), listed(absent), stutter))


def equiv(first: ModelLike, second: ModelLike) -> Result:
    """Whether two models behave alike. If not, the result has a `counterexample`."""
    return Result(_native.equiv(native(first), native(second)))


def diff(first: ModelLike, second: ModelLike) -> Result:
    """Whether two models behave alike, with every way in which they do not in `differences`."""
    return Result(_native.diff(native(first), native(second)))


def compile(
    model: ModelLike,
    output: FilePath | None = None,
    *,
    format: str | None = None,
    name: str | None = None,
    as_set: bool = False,
) -> Result:
    """Makes a monitor for firmware. The result's `contents` are also saved in any `output`.

    `format` is "lar", "h", "c" or "rs": by default the output's extension, or else "lar".
    Identifiers start with `name`. With `as_set`, even plain requirements are judged apart.
    """
    extension = format or ("lar" if output is None else Path(output).suffix[1:])
    report, contents = _native.compile(native(model), extension, name, output, as_set)
    result = Result(report)
    result.details["contents"] = contents
    return result
