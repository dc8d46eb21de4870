"""An oracle for a Mealy machine: a turnstile that holds up to two coins.

lariat learn mealy --alphabet coin,push --oracle 'python3 turnstile.py' -o turnstile.dot
"""

import json
import sys


class Turnstile:
    """The system under test. Put the driver of your own in its place."""

    def __init__(self) -> None:
        self.credit = 0

    def step(self, event: str) -> str:
        if event == "coin":
            if self.credit == 2:
                return "refund"
            self.credit += 1
            return "thanks"
        if self.credit == 0:
            return "locked"
        self.credit -= 1
        return "turn"


def main() -> None:
    for line in sys.stdin:
        system = Turnstile()  # Each request starts from the initial state.
        outputs = [system.step(event) for event in json.loads(line)["word"]]
        print(json.dumps(outputs), flush=True)


if __name__ == "__main__":
    main()
