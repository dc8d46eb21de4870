"""Learns a Mealy machine with AALpy's L#, and prints [its processor seconds, its queries].

The argument is a JSON file with a row of [output, successor] for each state; the first is initial.
"""

import json
import sys
import time
from pathlib import Path

from aalpy.automata import MealyMachine, MealyState
from aalpy.learning_algs import run_Lsharp
from aalpy.oracles import PerfectKnowledgeEqOracle
from aalpy.SULs import AutomatonSUL


def read_machine(path: Path) -> MealyMachine:
    rows = json.loads(path.read_text())
    states = [MealyState(f"s{number}") for number in range(len(rows))]
    for state, row in zip(states, rows, strict=True):
        for letter, (output, successor) in enumerate(row):
            state.output_fun[letter] = f"o{output}"
            state.transitions[letter] = states[successor]
    return MealyMachine(states[0], states)


def main() -> None:
    target = read_machine(Path(sys.argv[1]))
    inputs, system = target.get_input_alphabet(), AutomatonSUL(target)
    oracle = PerfectKnowledgeEqOracle(inputs, system, target)
    start = time.process_time()
    model, info = run_Lsharp(inputs, system, oracle, "mealy", return_data=True, print_level=0)
    seconds = time.process_time() - start
    assert model.size == target.size
    print(json.dumps([seconds, info["queries_learning"]]))


if __name__ == "__main__":
    main()
