"""The same jobs through the peers that have them. Prints the processor seconds.

The arguments are the job and Lariat's count. Reelay must find as many failures.
"""

import csv
import itertools
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lariat
import reelay
from aalpy.base import SUL
from aalpy.learning_algs import run_adaptive_Lsharp, run_Lsharp
from aalpy.learning_algs.general_passive.GeneralizedStateMerging import run_GSM
from aalpy.oracles import RandomWpMethodEqOracle
from aalpy.utils import bisimilar, load_automaton_from_file
from files import BlackBox, bench_log
from timing import RUNS, least_seconds


class System(BlackBox, SUL):  # type: ignore[misc]
    def __init__(self) -> None:
        BlackBox.__init__(self)
        SUL.__init__(self)


def monitor(failures: int) -> Callable[[], None]:
    """Reelay's core is C++, and has a monitor for each requirement, which gets only its signals."""
    steps, parts = bench_log(), []
    for pattern in Path("set.reelay").read_text().splitlines():
        names = [name for name in steps[0] if f"{{{name}}}" in pattern or f"{{{name} " in pattern]
        # As Lariat's, its monitors are built beforehand: one for each run.
        fresh = [
            reelay.discrete_timed_monitor(pattern=pattern, condense=False) for _ in range(RUNS)
        ]
        parts.append((fresh, [{name: values[name] for name in names} for values in steps]))

    def run() -> None:
        found = 0
        for fresh, own in parts:
            update = fresh.pop().update
            found += sum(not update(values)["value"] for values in own)
        assert found == failures, f"Reelay finds {found} failures, and Lariat {failures}"

    return run


def logs() -> None:
    with Path("sessions.csv").open() as file:
        sessions = itertools.groupby(list(csv.reader(file))[1:], key=lambda row: row[0])
        steps = [[(row[1], row[2]) for row in rows] for _, rows in sessions]
    run_GSM(steps, output_behavior="mealy", data_format="io_traces")


def by_testing(job: str) -> Callable[[], object]:
    """AALpy may run as many tests on a hypothesis as Lariat runs in all."""
    system = System()
    if job == "test":
        lariat.test("model.dot", system)
        tests = system.queries
    else:
        options: dict[str, Any] = {"previous": "old.dot"} if job == "previous" else {}
        report = lariat.learn_mealy(system, system.inputs, **options).report
        assert report is not None
        tests = report.test_queries

    def run() -> None:
        inputs, tester = (
            system.inputs,
            RandomWpMethodEqOracle(system.inputs, system, num_tests=tests),
        )
        if job == "test":
            assert tester.find_cex(load("model.dot")) is None
        elif job == "mealy":
            run_Lsharp(inputs, system, tester, "mealy", print_level=0)
        else:
            run_adaptive_Lsharp(inputs, system, [load("old.dot")], tester, "mealy", print_level=0)

    return run


def load(path: str, compute_prefixes: bool = True) -> object:
    return load_automaton_from_file(path, "mealy", compute_prefixes=compute_prefixes)


def diff() -> None:
    """It finds only the first difference."""
    assert bisimilar(load("old.dot", False), load("model.dot", False), return_cex=True)


def main() -> None:
    job, count = sys.argv[1], int(sys.argv[2])
    random.seed(1)
    run = (
        monitor(count)
        if job == "monitor"
        else {"logs": logs, "diff": diff}.get(job) or by_testing(job)
    )
    print(least_seconds(run)[0])


if __name__ == "__main__":
    main()
