"""The jobs through the Python package.

Prints the least processor seconds of the job that is named, and the count that rust.rs describes.
"""

import sys
from collections.abc import Callable

import lariat
from files import BlackBox, bench_log
from timing import least_seconds


def prepare(job: str) -> Callable[[], int]:
    if job == "monitor":
        steps, monitor = bench_log(), lariat.Monitor("set.ltl")

        def failures() -> int:
            monitor.reset()
            return sum(len(monitor.step(values)) for values in steps)

        return failures

    without_system: dict[str, Callable[[], int]] = {
        "compile": lambda: len(lariat.compile("set.ltl").contents),
        "logs": lambda: lariat.learn_logs("sessions.csv").states,
        "diff": lambda: len(lariat.diff("old.dot", "model.dot").differences),
        "check": lambda: int(bool(lariat.check("model.dot", "rules.ltl"))),
    }
    if job in without_system:
        return without_system[job]

    system = BlackBox()
    with_system: dict[str, Callable[[], object]] = {
        "mealy": lambda: lariat.learn_mealy(system, system.inputs),
        "previous": lambda: lariat.learn_mealy(system, system.inputs, previous="old.dot"),
        "counter": lambda: lariat.learn_mealy(system, system.inputs, counter=True),
        "omega": lambda: lariat.learn_omega(system.accepts, system.inputs),
        "test": lambda: lariat.test("model.dot", system),
    }

    def queries() -> int:
        system.queries = 0
        with_system[job]()
        return system.queries

    return queries


if __name__ == "__main__":
    print(*least_seconds(prepare(sys.argv[1])))
