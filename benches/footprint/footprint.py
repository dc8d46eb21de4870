"""Turns the harness's runs into the footprint report, and compares it with the recorded one.

Run it through `make`, which builds and runs the programs first.
"""

import itertools
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PEERS = ("c_table", "regex_automata", "r2u2_core")
COLUMNS = ("flash", "ram", "stack", "instructions", "worst")
RECORD = Path(__file__).with_name("recorded.tsv")

# Compilers differ a little. On one compiler every figure repeats exactly.
TOLERANCE = 1.03
# What the documentation promises on Cortex-M4, whatever is recorded.
STEP_BUDGET = {"ram": 16, "stack": 128, "instructions": 16}
BUDGETS = {
    "step": STEP_BUDGET | {"flash": 1500},
    "step_301_states": STEP_BUDGET,
    "run": STEP_BUDGET | {"instructions": 7},
    "run_301_states": STEP_BUDGET | {"instructions": 7},
}
# And on every core, a byte.
LOAD_BUDGETS = {
    name: {"instructions": 25} for name in ("load", "load_301_states", "load_256_letters")
}
# On the Cortex-M0 and RV32, for up to 127 states.
BYTEWISE_BUDGETS = {"step": {"instructions": 24}}

Figures = dict[str, float]
Report = dict[tuple[str, str], Figures]


@dataclass
class Run:
    """The gross cost of one program."""

    flash: int
    ram: int
    stack: int
    units: int
    valid_calls: list[int]
    violating_calls: list[int]


def sizes(program: Path) -> tuple[int, int]:
    """Flash and RAM."""
    lines = subprocess.check_output(["arm-none-eabi-size", program], text=True).splitlines()
    text, data, bss = map(int, lines[1].split()[:3])
    return text + data, data + bss


def calls_by_phase(log: Path) -> list[list[int]]:
    """The instructions in each call that `main` makes. QEMU ends each line with the function."""
    phases: list[list[int]] = [[]]
    with log.open() as lines:
        functions = (line.rpartition("]")[2].strip() for line in lines if line.startswith("Trace"))
        for in_main, group in itertools.groupby(functions, lambda name: name == "main"):
            call = list(group)
            if call[0] == "phase":
                phases.append([])
            elif not in_main:
                phases[-1].append(len(call))
    return phases


def read_run(folder: Path, subject: str) -> Run:
    lines = (folder / f"{subject}.out").read_text().splitlines()
    printed = {key: int(value, 16) for key, value in map(str.split, lines)}
    _, valid, violating, _ = calls_by_phase(folder / f"{subject}.log")
    flash, ram = sizes(folder / f"{subject}.elf")
    return Run(flash, ram, printed["stack"], printed["units"], valid, violating)


def net(run: Run, empty: Run) -> Figures:
    empty_call = empty.valid_calls[0]
    total = sum(run.valid_calls) - empty_call * len(run.valid_calls)
    figures: Figures = {
        "flash": run.flash - empty.flash,
        "ram": run.ram - empty.ram,
        "stack": run.stack,
        "instructions": round(total / run.units, 2),
    }
    if len(run.valid_calls) == run.units > 1:
        figures["worst"] = max(run.valid_calls + run.violating_calls) - empty_call
    return figures


def measure(build: Path, cores: list[str], subjects: list[str]) -> Report:
    report: Report = {}
    for core in cores:
        folder = build / core / "footprint"
        empty = read_run(folder, "empty")
        for subject in subjects:
            if (folder / f"{subject}.out").exists():
                report[core, subject] = net(read_run(folder, subject), empty)
        for program in sorted(folder.glob("lariat_*.alone")):
            report[core, program.stem] = {"flash": sizes(program)[0]}
    return report


def cells(figures: Figures) -> list[str]:
    return [f"{figures[column]:g}" if column in figures else "" for column in COLUMNS]


def table(header: list[str], rows: list[list[str]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")


def show(report: Report, cores: list[str], subjects: list[str]) -> None:
    units = ["Flash B", "RAM B", "Stack B", "Instructions", "Worst step"]
    for core in cores:
        present = [name for name in subjects if (core, name) in report]
        table([core, *units], [[name, *cells(report[core, name])] for name in present])
    functions = [name for core, name in report if core == cores[0] and name not in subjects]
    rows = [[name, *(cells(report[core, name])[0] for core in cores)] for name in functions]
    table(["Flash B, linked alone", *cores], rows)


def regressions(report: Report, record: Path) -> list[str]:
    recorded = {}
    for line in record.read_text().splitlines()[1:]:
        core, name, *values = line.split("\t")
        recorded[core, name] = {c: float(v) for c, v in zip(COLUMNS, values, strict=False) if v}
    found = []
    for (core, name), figures in report.items():
        if name in PEERS:
            continue
        budget = (LOAD_BUDGETS | (BUDGETS if core == "m4" else BYTEWISE_BUDGETS)).get(name, {})
        for column, value in figures.items():
            known = recorded.get((core, name), {}).get(column, 0)
            limit = min(known * TOLERANCE, budget.get(column, float("inf")))
            if value > limit:
                found.append(f"{core} {name}: {column} is {value:g}, above {limit:g}")
    return found


def settle(action: str, report: Report, record: Path) -> None:
    """Records the figures if that is the action, and fails if one has grown."""
    if action == "record":
        own = [[*key, *cells(figures)] for key, figures in report.items() if key[1] not in PEERS]
        rows = [["core", "name", *COLUMNS], *own]
        record.write_text("".join("\t".join(row).rstrip() + "\n" for row in rows))
    if found := regressions(report, record):
        sys.exit("\n".join([*found, "If that is intended and within budget, record the figures."]))


def main() -> None:
    action, build, core_names, subject_names = sys.argv[1:]
    cores, subjects = core_names.split(), subject_names.split()
    report = measure(Path(build), cores, subjects)
    show(report, cores, subjects)
    settle(action, report, RECORD)


if __name__ == "__main__":
    main()
