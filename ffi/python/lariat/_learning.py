"""The jobs that question a system: the learners, and `test`."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

from . import _native
from ._model import FilePath, Model, ModelLike, listed, names, native
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Resettable(Protocol):
    """A system that is reset, and then given one letter at a time."""

    def reset(self) -> object: ...
    def step(self, letter: Any, /) -> object: ...


class Sul(Protocol):
    """AALpy's system under learning."""

    def pre(self) -> object: ...
    def step(self, letter: Any, /) -> object: ...


Function: TypeAlias = Callable[..., object] | Model
System: TypeAlias = Resettable | Sul | Function
Letters: TypeAlias = Iterable[Any] | None


class TestOptions(TypedDict, total=False):
    """The keywords of `test`, which `learn_mealy` explains."""

    seed: int
    effort: float
    extra_states: int
    pac: tuple[float, float]
    max_queries: int
    traces: Iterable[FilePath]


class Options(TestOptions, total=False):
    """The keywords of every learner."""

    algorithm: Literal["tree", "table"]
    previous: ModelLike
    spec: ModelLike
    journal: FilePath
    output: FilePath


def _settings(
    options: Mapping[str, Any], known: type, alphabet: Letters, propositions: Letters = None
) -> dict[str, Any]:
    keywords = getattr(known, "__optional_keys__", ())
    for keyword in options:
        if keyword not in keywords:
            raise TypeError(f"unexpected keyword {keyword!r}; there are {sorted(keywords)}")
    events = None if alphabet is None else listed(alphabet)
    return {
        **dict.fromkeys(Options.__optional_keys__),
        "seed": 0,
        "algorithm": "tree",
        "arity": 1,
        **options,
        "names": names(events, propositions),
        "events": events or [],
        "traces": listed(options.get("traces", ())),
        **{key: native(options[key]) for key in ("previous", "spec") if options.get(key)},
    }


def _subject(system: System) -> object:
    return native(system) if isinstance(system, Model) else system


def _learn(kind: str, system: System, settings: Mapping[str, Any]) -> Model:
    learned, report, failure = _native.learn(kind, _subject(system), settings)
    model = Model(learned, Result(report, depth=4))
    model._letters = settings["events"]
    if failure is not None:
        vars(failure).setdefault("model", model)
        raise failure
    return model


def learn_mealy(
    system: System, alphabet: Letters = None, *, counter: bool = False, **options: "Unpack[Options]"
) -> Model:
    """Learns the output that a system gives to each input.

    `system` has `reset()` and `step(letter)`, or is an AALpy SUL, a function from a list of inputs
    to a list of outputs, or a `Model`, which needs no `alphabet`. It is given the alphabet's own
    objects. The model names inputs and outputs by their `str`.

    Ctrl-C, or an exception in the system, is raised as itself, with the best model so far as its
    attribute `model` if there is one.

    Keywords:
        counter: Learns a machine with one counter, such as that of a queue.
        seed: Decides every random choice.
        effort: Scales the default tests.
        extra_states: Tests completely, for a system with at most so many more states.
        pac: Tests by sampling, to this (epsilon, delta).
        max_queries: Ends the run there, with the evidence "unfinished".
        traces: Files of runs that matter.
        algorithm: "tree" or "table".
        previous: A model of an earlier version.
        spec: Requirements whose violations the tests hunt for.
        journal: A file that keeps every answer, and from which a run resumes.
        output: Where to save the model, even if the run is cut short.
    """
    return _learn(
        "counter_mealy" if counter else "mealy", system, _settings(options, Options, alphabet)
    )


def learn_logs(*logs: FilePath, seed: int = 0) -> Model:
    """Learns a Mealy machine from files of recorded sessions alone. Its evidence is "observed"."""
    settings = _settings({"seed": seed}, Options, None)
    learned, report = _native.learn_logs([os.fspath(log) for log in logs], settings)
    return Model(learned, Result(report, depth=4))


def learn_dfa(system: System, alphabet: Letters = None, **options: "Unpack[Options]") -> Model:
    """Learns which finite words a system accepts. The rest is as for `learn_mealy`.

    A function is given a list of letters. `step` says whether the word so far is accepted, and
    for the empty word `reset` does, or else `step(None)`.
    """
    return _learn("dfa", system, _settings(options, Options, alphabet))


def learn_roca(system: System, alphabet: Letters = None, **options: "Unpack[Options]") -> Model:
    """As `learn_dfa`, for a language that needs one counter, such as that of nested brackets."""
    return _learn("roca", system, _settings(options, Options, alphabet))


def learn_omega(
    system: Function,
    alphabet: Letters = None,
    *,
    propositions: Iterable[str] | None = None,
    **options: "Unpack[Options]",
) -> Model:
    """Learns any omega-regular language. The keywords are as for `learn_mealy`.

    `system(stem, cycle)` says whether the stem, and then the cycle for ever, is accepted. With
    `propositions` in place of an alphabet, a letter is the frozenset of those that hold.
    """
    return _learn("omega", system, _settings(options, Options, alphabet, propositions))


def learn_weak(
    system: Function,
    alphabet: Letters = None,
    *,
    propositions: Iterable[str] | None = None,
    **options: "Unpack[Options]",
) -> Model:
    """As `learn_omega`, for a language that has a weak automaton, which is then minimal."""
    return _learn("weak", system, _settings(options, Options, alphabet, propositions))


def learn_tree(
    system: Function,
    alphabet: Letters = None,
    *,
    propositions: Iterable[str] | None = None,
    arity: int = 2,
    **options: "Unpack[Options]",
) -> Model:
    """As `learn_omega`, where `system(tree)` says whether every path of a tree is accepted.

    `tree[node]` lists the node's `arity` children as `(letter, node)`, and the root is 0.
    """
    settings = _settings(options, Options, alphabet, propositions)
    return _learn("tree", system, {**settings, "arity": arity})


def test(
    model: ModelLike,
    system: System,
    word: str | Iterable[Any] | None = None,
    *,
    alphabet: Letters = None,
    **options: "Unpack[TestOptions]",
) -> Result:
    """Whether `system` behaves as `model` says, or with a `word`, whether it does on that.

    If not, the result has `counterexample`, `expected` and `got`. The system is as for the learner
    of the model's kind. It is given the objects that the model was learned with, or those in
    `alphabet`, or else the letters' names.
    """
    expected = model if isinstance(model, Model) else Model(native(model))
    if "propositions" in expected.info:
        settings = _settings(options, TestOptions, None, expected.alphabet)
    else:
        objects = {str(letter): letter for letter in listed(alphabet or expected._letters)}
        settings = _settings(options, TestOptions, [objects.get(x, x) for x in expected.alphabet])
    only = None if word is None else expected._spell(word)
    return Result(_native.test(native(expected), _subject(system), only, settings))


# pytest would collect it from a module that imports it by name.
vars(test)["__test__"] = False
