"""Timing a job as the Rust side does."""

import time
from collections.abc import Callable

RUNS = 3


def least_seconds(job: Callable[[], object]) -> tuple[float, object]:
    """The least processor time of a few runs, or of one if that takes a second, and its result."""
    times: list[float] = []
    while len(times) < (RUNS if times and times[0] < 1 else 1):
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return min(times), result
