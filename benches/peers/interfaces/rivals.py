"""The same jobs through the peers that have them. Prints the processor seconds.

The arguments are the job and Lariat's count. That is how many tests AALpy may run on a hypothesis,
or else how many failures Reelay must find.
"""

import csv
import itertools
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import reelay
from aalpy.base import SUL
from aalpy.learning_algs import run_adaptive_Lsharp, run_Lsharp
from aalpy.learning_algs.general_passive.GeneralizedStateMerging import run_GSM
from aalpy.oracles import RandomWpMethodEqOracle
from aalpy.utils import bisimilar, load_automaton_from_file
from files import BlackBox, bench_log


class System(BlackBox, SUL):  # type: ignore[misc]
    def __init__(self) -> None:
        BlackBox.__init__(self)
        SUL.__init__(self)


def monitor(failures: int) -> Callable[[], None]:
    """Reelay's core is C++, and has a monitor for each requirement, which gets only its signals."""
    steps, parts = bench_log(), []
    for pattern in Path("set.reelay").read_text().splitlines():
        names = [name for name in steps[0] if f"{{{name}}}" in pattern or f"{{{name} " in pattern]
        own = [{name: values[name] for name in names} for values in steps]
        parts.append((reelay.discrete_timed_monitor(pattern=pattern, condense=False).update, own))

    def run() -> None:
        found = sum(not update(values)["value"] for update, own in parts for values in own)
        assert found == failures, f"Reelay finds {found} failures, and Lariat {failures}"

    return run


def logs() -> None:
    with Path("sessions.csv").open() as file:
        sessions = itertools.groupby(list(csv.reader(file))[1:], key=lambda row: row[0])
        steps = [[(row[1], row[2]) for row in rows] for _, rows in sessions]
    run_GSM(steps, output_behavior="mealy", data_format="io_traces")


def prepare(job: str, count: int) -> Callable[[], object]:
    def load(path: str) -> object:
        return load_automaton_from_file(path, "mealy", compute_prefixes=True)

    if job == "monitor":
        return monitor(count)
    if job == "logs":
        return logs
    if job == "diff":
        return lambda: bisimilar(load("old.dot"), load("model.dot"), return_cex=True)
    system = System()
    inputs, tester = system.inputs, RandomWpMethodEqOracle(system.inputs, system, num_tests=count)
    return {
        "mealy": lambda: run_Lsharp(inputs, system, tester, "mealy", print_level=0),
        "previous": lambda: run_adaptive_Lsharp(
            inputs, system, [load("old.dot")], tester, "mealy", print_level=0
        ),
        "test": lambda: tester.find_cex(load("model.dot")),
    }[job]


def main() -> None:
    random.seed(1)
    run = prepare(sys.argv[1], int(sys.argv[2]))
    start = time.process_time()
    run()
    print(time.process_time() - start)


if __name__ == "__main__":
    main()
