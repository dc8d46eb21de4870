"""Learns a DFA with AALpy's KV, and prints [the learner's processor seconds, the words it ran].

The argument is a JSON file with an entry [accepting, [successor, ...]] for each state.
"""

# AALpy has no type information.
# mypy: disable-error-code="import-untyped,misc"

import json
import sys
import time
from collections import deque
from pathlib import Path

from aalpy.automata import Dfa, DfaState
from aalpy.base import Oracle
from aalpy.learning_algs import run_KV
from aalpy.SULs import AutomatonSUL


class ShortestDifference(Oracle):
    """An exact equivalence oracle that keeps its own time."""

    def __init__(self, target: Dfa) -> None:
        super().__init__(target.get_input_alphabet(), AutomatonSUL(target))
        self.target = target
        self.seconds = 0.0

    def find_cex(self, hypothesis: Dfa) -> tuple[int, ...] | None:
        start = time.process_time()
        word = self.search(hypothesis)
        self.seconds += time.process_time() - start
        return word

    def search(self, hypothesis: Dfa) -> tuple[int, ...] | None:
        first = (self.target.initial_state, hypothesis.initial_state)
        words: dict[tuple[DfaState, DfaState], tuple[int, ...]] = {first: ()}
        queue = deque([first])
        while queue:
            left, right = pair = queue.popleft()
            for letter in self.alphabet:
                successor = (left.transitions[letter], right.transitions[letter])
                if successor not in words:
                    words[successor] = (*words[pair], letter)
                    if successor[0].is_accepting != successor[1].is_accepting:
                        return words[successor]
                    queue.append(successor)
        return None


def read_dfa(path: Path) -> Dfa:
    rows = json.loads(path.read_text())
    states = [DfaState(f"s{number}", accepting) for number, (accepting, _) in enumerate(rows)]
    for state, (_, successors) in zip(states, rows, strict=True):
        state.transitions = {letter: states[to] for letter, to in enumerate(successors)}
    return Dfa(states[0], states)


def main() -> None:
    target = read_dfa(Path(sys.argv[1]))
    oracle = ShortestDifference(target)
    start = time.process_time()
    model, info = run_KV(
        oracle.alphabet, oracle.sul, oracle, "dfa", return_data=True, print_level=0
    )
    seconds = time.process_time() - start - oracle.seconds
    assert model.size == target.size
    print(json.dumps([seconds, info["queries_learning"]]))


if __name__ == "__main__":
    main()
