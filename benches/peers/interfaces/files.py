"""The files of a job, which are in the current folder, as Python objects."""

import csv
from pathlib import Path


class BlackBox:
    """A system that Lariat and AALpy can both question. It counts the queries."""

    def __init__(self) -> None:
        self.inputs = Path("inputs").read_text().split()
        self.rows = []
        for line in Path("system").read_text().splitlines():
            numbers = line.split()
            reactions = zip((f"o{it}" for it in numbers[::2]), map(int, numbers[1::2]), strict=True)
            self.rows.append(dict(zip(self.inputs, reactions, strict=True)))
        self.state = self.queries = 0

    def pre(self) -> None:
        self.state = 0
        self.queries += 1

    def post(self) -> None:
        pass

    def step(self, letter: str) -> str:
        output, self.state = self.rows[self.state][letter]
        return output

    def accepts(self, stem: list[str], cycle: list[str]) -> bool:
        self.pre()
        for letter in stem:
            self.step(letter)
        starts, marked = [], []
        while self.state not in starts:
            starts.append(self.state)
            marked.append("o1" in [self.step(letter) for letter in cycle])
        return any(marked[starts.index(self.state) :])


def bench_log() -> list[dict[str, bool | float]]:
    """The values of all the signals at each step."""
    with Path("log.csv").open() as file:
        return [
            {name: text == "1" if name[0] == "b" else float(text) for name, text in row.items()}
            for row in csv.DictReader(file)
        ]
