"""Learn an automaton from a black box, check systems against it, and run it as a monitor."""

from ._jobs import check, compile, diff, equiv
from ._learning import (
    learn_dfa,
    learn_logs,
    learn_mealy,
    learn_omega,
    learn_roca,
    learn_tree,
    learn_weak,
    test,
)
from ._model import Model, load, loads
from ._monitor import Monitor
from ._native import VERSION, Error
from ._result import Result, Word

__version__ = VERSION
__all__ = [
    "Error",
    "Model",
    "Monitor",
    "Result",
    "Word",
    "check",
    "compile",
    "diff",
    "equiv",
    "learn_dfa",
    "learn_logs",
    "learn_mealy",
    "learn_omega",
    "learn_roca",
    "learn_tree",
    "learn_weak",
    "load",
    "loads",
    "test",
]
