"""Learns the corpus's Mealy machines through the Python package and with AALpy's L#.

Both ask the same Python object. AALpy's tester may run as many tests as Lariat ran.
Prints the processor seconds of each, and what Lariat adds to a step of the system.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import lariat
from aalpy.learning_algs import run_Lsharp
from aalpy.oracles import RandomWpMethodEqOracle
from aalpy.SULs import AutomatonSUL
from aalpy.utils import bisimilar, load_automaton_from_file


def system_seconds(hidden: Any, words: list[list[Any]]) -> float:
    """The time that the system takes for these words."""
    system, start = AutomatonSUL(hidden), time.process_time()
    for word in words:
        system.pre()
        list(map(system.step, word))
        system.post()
    return time.process_time() - start


def compare(path: Path) -> tuple[float, float, float, int]:
    # AALpy cannot read every file as it is.
    with tempfile.TemporaryDirectory() as folder:
        lariat.load(path).save(f"{folder}/m.dot")
        hidden = load_automaton_from_file(f"{folder}/m.dot", "mealy")
    letters = hidden.get_input_alphabet()
    start = time.process_time()
    model = lariat.learn_mealy(AutomatonSUL(hidden), letters, seed=1)
    ours = time.process_time() - start

    words: list[list[Any]] = []

    def recording(word: list[Any]) -> Any:
        words.append(word)
        return hidden.execute_sequence(hidden.initial_state, word)

    lariat.learn_mealy(recording, letters, seed=1)
    steps = sum(map(len, words))

    random.seed(1)
    system, start = AutomatonSUL(hidden), time.process_time()
    assert model.report is not None
    tester = RandomWpMethodEqOracle(letters, system, num_tests=model.report.test_queries)
    learned = run_Lsharp(letters, system, tester, "mealy", print_level=0)
    theirs = time.process_time() - start
    assert lariat.equiv(model, path), path
    if not bisimilar(learned, hidden):
        print(f"AALpy's model of {path.stem} is wrong", file=sys.stderr)
    return ours, theirs, ours - system_seconds(hidden, words), steps


def main() -> None:
    folder = Path(os.environ["LARIAT_CORPUS"]) / "files/dot-mealy"
    paths = [p for p in sorted(folder.glob("*.dot")) if p.name.startswith(("ble", "mqtt", "tls"))]
    ours, theirs, added, steps = map(sum, zip(*map(compare, paths), strict=True))
    print(ours, theirs, added / steps)


if __name__ == "__main__":
    main()
