"""Learns Mealy machines from logs with AALpy's GSM, and prints its processor seconds.

The arguments are logs in FlexFringe's format.
"""

import sys
import time
from pathlib import Path

from aalpy.learning_algs.general_passive.GeneralizedStateMerging import run_GSM


def main() -> None:
    seconds = 0.0
    for name in sys.argv[1:]:
        lines = Path(name).read_text().splitlines()[1:]
        sessions = [[tuple(step.split("/")) for step in line.split()[2:]] for line in lines]
        start = time.process_time()
        run_GSM(sessions, output_behavior="mealy", data_format="io_traces")
        seconds += time.process_time() - start
    print(seconds)


if __name__ == "__main__":
    main()
