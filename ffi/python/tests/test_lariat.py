"""The installed package, against systems whose behaviour is known."""

import itertools
import random
import re
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import lariat
import pytest
from aalpy.SULs import AutomatonSUL
from aalpy.utils import (
    bisimilar,
    generate_random_dfa,
    generate_random_mealy_machine,
    load_automaton_from_file,
)

MANUAL = Path(__file__).parents[3] / "docs/python.md"


class Counter:
    """Says `wrap` at every `size`-th `up`."""

    def __init__(self, size: int) -> None:
        self.size, self.count, self.steps = size, 0, 0

    def reset(self) -> None:
        self.count = 0

    def step(self, letter: str) -> str:
        self.steps += 1
        self.count = (self.count + (letter == "up")) % self.size
        return "wrap" if letter == "up" and self.count == 0 else "ok"


@contextmanager
def interrupted() -> Iterator[pytest.ExceptionInfo[KeyboardInterrupt]]:
    """Expects Ctrl-C to end the block soon. The timer can run only if the lock is released."""
    timer, start = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]), time.monotonic()
    # A job in the background inherits a Ctrl-C that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            yield caught
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)
    assert time.monotonic() - start < 30


def test_the_manuals_examples_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102


@pytest.mark.parametrize("kind", ["mealy", "dfa"])
def test_aalpys_system_is_learned_as_it_is(kind: str, tmp_path: Path) -> None:
    random.seed(1)
    if kind == "mealy":
        hidden = generate_random_mealy_machine(8, [1, 2, 3], ["x", "y"])
    else:
        hidden = generate_random_dfa(8, [1, 2, 3], 4)
    learn = lariat.learn_mealy if kind == "mealy" else lariat.learn_dfa
    model = learn(AutomatonSUL(hidden), [1, 2, 3], extra_states=4)
    model.save(tmp_path / "m.dot")
    assert bisimilar(load_automaton_from_file(tmp_path / "m.dot", kind), hidden)
    assert lariat.test(model, AutomatonSUL(hidden), alphabet=[1, 2, 3])


def test_a_counter_language_is_learned() -> None:
    def balanced(word: list[str]) -> bool:
        depths = list(itertools.accumulate((1 if x == "(" else -1 for x in word), initial=0))
        return min(depths) == 0 == depths[-1]

    model = lariat.learn_roca(balanced, ["(", ")"])
    assert model.accepts(["("] * 99 + [")"] * 99) and not model.accepts(["("] * 99 + [")"] * 98)


def test_a_queue_is_learned_with_a_counter() -> None:
    def queue(word: list[str]) -> Iterator[str]:
        length = 0
        for letter in word:
            yield "empty" if (letter, length) == ("get", 0) else "ok"
            length = max(0, length + (1 if letter == "put" else -1))

    model = lariat.learn_mealy(queue, ["put", "get"], counter=True)
    assert model.run(["put"] * 99 + ["get"] * 100)[-2:] == ["ok", "empty"]
    assert lariat.test(model, queue)


def test_infinite_words_and_trees_are_learned() -> None:
    weak = lariat.learn_weak(lambda stem, cycle: {"p"} in stem + cycle, propositions=["p"])
    assert lariat.equiv(weak, "F p")
    assert weak.accepts(lariat.Word([set()], cycle=[{"p"}]))

    def never_b(tree: list[list[tuple[str, int]]]) -> bool:
        reached = [0]
        for node in reached:
            reached += {child for _, child in tree[node]} - set(reached)
        return all(letter != "b" for node in reached for letter, _ in tree[node])

    assert lariat.equiv(
        lariat.learn_tree(never_b, ["a", "b"]), lariat.loads("G a", alphabet=["a", "b"])
    )


def test_a_difference_is_found_and_replayed() -> None:
    three, four = (lariat.learn_mealy(Counter(size), ["up", "idle"]) for size in (3, 4))
    result = lariat.test(three, Counter(4))
    assert not result and result.counterexample == ["up"] * 3
    assert lariat.test(three, Counter(4), ["up", "up"])
    assert lariat.diff(three, four).differences and lariat.diff(three, three.minimize())
    assert lariat.learn_mealy(four).evidence == "proved"
    assert ElementTree.fromstring(three._repr_svg_() or "").tag.endswith("svg")


def test_an_exception_comes_back_as_itself_with_the_best_model() -> None:
    fault = OSError("unplugged")

    class Fragile(Counter):
        def step(self, letter: str) -> str:
            if self.steps > 300:
                raise fault
            return super().step(letter)

    with pytest.raises(OSError) as caught:
        lariat.learn_mealy(Fragile(3), ["up", "idle"], effort=100)
    assert caught.value is fault and vars(fault)["model"].evidence == "unfinished"


def test_ctrl_c_keeps_the_best_model() -> None:
    with interrupted() as caught:
        lariat.learn_mealy(Counter(3), ["up", "idle"], extra_states=18)
    model = vars(caught.value)["model"]
    assert (model.evidence, model.run(["up"])) == ("unfinished", ["ok"])


def test_ctrl_c_stops_a_job_that_calls_no_python() -> None:
    with interrupted():
        lariat.learn_omega(lariat.loads("G(a -> F[0:900] b)"))


def test_hints_leave_the_model_as_it_is() -> None:
    old = lariat.learn_mealy(Counter(3), ["up"])
    assert lariat.equiv(old, lariat.learn_mealy(Counter(3), ["up"], previous=old, spec="G !wrap"))


def test_a_spent_budget_is_no_error() -> None:
    assert lariat.learn_mealy(Counter(9), ["up"], max_queries=3).evidence == "unfinished"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lariat.load("missing.dot"), FileNotFoundError, "missing.dot"),
        (lambda: lariat.loads("G (a"), lariat.Error, "column"),
        (lambda: lariat.learn_dfa(lambda word: None, ["a"]), TypeError, "gave None"),
        (lambda: lariat.learn_mealy(lambda word: [], ["a"]), ValueError, "an output for each"),
        (lambda: lariat.learn_mealy(Counter(2), "ab"), TypeError, "not the string"),
        (lambda: lariat.learn_mealy(Counter(2)), lariat.Error, "alphabet"),
        (lambda: lariat.learn_mealy(Counter(2), ["a"], effort=-1), lariat.Error, "effort"),
    ],
)
def test_bad_input_is_refused(call: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call()


def test_logs_alone_give_an_observed_model(tmp_path: Path) -> None:
    log = tmp_path / "field.csv"
    log.write_text("session,input,output\n1,push,denied\n2,coin,ok\n2,push,open\n")
    model = lariat.learn_logs(log)
    assert (model.evidence, model.run(["coin", "push"])) == ("observed", ["ok", "open"])
    log.write_text("session,input,output\n1,push,denied\n2,push,open\n")
    with pytest.raises(lariat.Error, match="denied"):
        lariat.learn_logs(log)


def test_a_learned_model_keeps_its_letters() -> None:
    model = lariat.learn_mealy(lambda word: ["ok"] * len(word), [0, 1])
    assert not lariat.test(model, lambda word: ["bug" if x == 1 else "ok" for x in word])
    assert lariat.learn_mealy(lambda word: word, [[1, 2], [3]]).run([[3]]) == ["[3]"]


def test_a_cycle_is_part_of_a_word() -> None:
    found = lariat.check("G a", "F !a").counterexample
    assert found and found != [] and found != lariat.check("G !a", "F a").counterexample


def test_requirements_with_numbers_can_be_shown_and_wait_for_them() -> None:
    assert repr(lariat.loads("G(x > 3)")).startswith("<lariat.Model")
    monitor = lariat.Monitor("r: G(a -> x > 2)")
    assert (monitor.step({"a": 1}), monitor.unset) == ([], ["x"])
    assert (monitor.step({"x": 1}), monitor.unset) == (["r"], [])


def test_a_file_name_is_no_formula() -> None:
    with pytest.raises(FileNotFoundError, match="missing"):
        lariat.equiv("missing.json", "missing.json")
