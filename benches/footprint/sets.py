"""The footprint of sets of requirements, on the corpus's traces, beside the peers' figures.

Run it through `make sets`, which builds the programs first.
"""

import csv
import json
import os
import random
import re
import shlex
import statistics
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from footprint import Figures, Report, settle, sizes, table

HERE = Path(__file__).parent
CALLS = ("step_at", "tick", "step")
PEERS = ("copilot-O2", "r2u2_core")
SCALES = {"x1": "10", "x10": "100", "x100": "1000"}

Row = dict[str, str]


@dataclass
class Case:
    """One set, one trace, and the call that is made for each row."""

    name: str
    rules: Path
    rows: list[Row]
    call: str
    trace: str = ""
    """Its name in the corpus's peers.tsv."""


@dataclass
class Compiled:
    facts: dict[str, object]
    signals: list[dict[str, str]]
    image: bytes

    @property
    def is_wide(self) -> bool:
        return self.facts["monitor"] == "wide set"


def read_rows(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text().lstrip("# ").splitlines()))


def busy_rows() -> list[Row]:
    """A trace for the two bounds, on which neither runs out."""
    chance = random.Random(1).random
    names = ("req", "ack", "hot", "fan")
    rows = [(chance() < 0.3, at % 8 == 7, at % 20 < 9, chance() < 0.5) for at in range(2000)]
    return [{name: str(int(bit)) for name, bit in zip(names, row, strict=True)} for row in rows]


def cases(corpus: Path) -> list[Case]:
    def of(name: str, rules: Path, trace: str, call: str) -> Case:
        return Case(name, rules, read_rows(corpus / trace), call, trace)

    found = []
    for name, stem in (("drive", "drive"), ("drive-noise", "drive"), ("rocket", "rocket")):
        found.append(of(name, corpus / f"{stem}.ltl", f"{name}.csv", "step_at"))
        found.append(of(f"{name}, periodic", corpus / f"{stem}.ltl", f"{name}.csv", "tick"))
    flight = HERE / "models/rocket-flight.ltl"
    found.append(of("rocket-flight, periodic", flight, "rocket-flight.csv", "tick"))
    for bound in ("30ms", "30min"):
        found.append(Case(bound, HERE / f"models/bound-{bound}.ltl", busy_rows(), "step_at"))
    for rules in sorted(corpus.glob("timescales/*.ltl")):
        found.append(of(rules.stem, rules, f"timescales/{rules.stem}.csv", "step"))
    return found


def compile_set(lariat: str, rules: Path, header: Path) -> Compiled:
    command = [lariat, "compile", "--set", "--json", str(rules), "-o", str(header)]
    facts = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    array = header.read_text().partition("static const uint32_t")[2].partition("}")[0]
    words = [int(word, 16) for word in re.findall(r"0x([0-9a-f]{8})", array)]
    return Compiled(facts, facts["signals"], struct.pack(f"<{len(words)}I", *words))


def encode(case: Case, compiled: Compiled) -> bytes:
    """The case, as sets.c reads it."""
    signals = [(it["name"], it["type"], int(it["offset"])) for it in compiled.signals]
    words = max(offset for _, _, offset in signals) // 32 + 1

    def inputs(row: Row) -> bytes:
        bits = 0
        for name, kind, offset in signals:
            text = row[name]
            value = struct.unpack("I", struct.pack("f", float(text)))[0] if kind == "f32" else text
            bits |= int(value) % 2**32 << offset
        return bits.to_bytes(4 * words, "little")

    job = (compiled.is_wide, CALLS.index(case.call), len(compiled.image), words, len(case.rows))
    return struct.pack("<5I", *job) + compiled.image + b"".join(map(inputs, case.rows))


def run(folder: Path, core: str) -> list[list[int]]:
    """For each case: all instructions, the most in a call, stack, violations, and the first."""
    qemu = shlex.split((folder / core / "footprint/sets.command").read_text())
    printed = subprocess.check_output(qemu, cwd=folder, stdin=subprocess.DEVNULL, text=True)
    numbers = [int(word, 16) for word in printed.split()]
    return [numbers[at : at + 5] for at in range(0, len(numbers), 5)]


def summarise(figures: list[Figures]) -> Figures:
    """The geometric mean of the means, and the most of the rest."""
    most = {column: max(it[column] for it in figures) for column in figures[0]}
    mean = statistics.geometric_mean(it["instructions"] for it in figures)
    return most | {"instructions": round(mean, 1)}


def by_scale(figures: dict[str, Figures], names: list[str]) -> dict[str, Figures]:
    """Puts a summary for each scale in the place of the cases `names` of Timescales."""
    rest = {name: it for name, it in figures.items() if name not in names}
    for scale, bound in SCALES.items():
        group = [figures[it] for it in names if it in figures and re.search(rf"\D{bound}$", it)]
        if group:
            rest[f"Timescales {scale}"] = summarise(group)
    return rest


def check_verdicts(
    core: str, results: dict[str, list[int]], all_cases: list[Case], peers: list[Row]
) -> None:
    """A call that is cheap because it is wrong must not pass."""
    expected = {it["trace"]: it["first_violation"] for it in peers if it["tool"] == PEERS[0]}
    for case in all_cases:
        violations, first = results[case.name][3:]
        found = str(first) if violations else "-"
        if case.call != "step_at" and found != expected.get(case.trace, found):
            sys.exit(f"{core} {case.name}: first violated at {found}, not {expected[case.trace]}")
    if results["rocket-flight, periodic"][3:] != results["rocket, periodic"][3:]:
        sys.exit(f"{core}: the rocket's numbers give other verdicts than its Booleans")
    if any(long > short for long, short in zip(results["30min"], results["30ms"], strict=True)):
        sys.exit(f"{core}: a bound of 30 minutes costs more than one of 30 ms")


def peer_figures(
    peers: list[Row], core: str, tool: str, all_cases: list[Case]
) -> dict[str, Figures]:
    rows = {it["trace"]: it for it in peers if (it["core"], it["tool"]) == (core, tool)}
    columns = {"instructions": "mean_instructions", "worst": "worst_instructions"}
    columns |= {"ram": "ram_bytes", "flash": "flash_bytes"}
    return {
        case.name: {column: float(rows[case.trace][key]) for column, key in columns.items()}
        for case in all_cases
        if case.trace in rows and case.call != "tick"
    }


def show(core: str, own: dict[str, Figures], peers: list[dict[str, Figures]]) -> None:
    def cells(it: Figures, *columns: str) -> list[str]:
        return [f"{it[column]:g}" for column in columns if column in it]

    columns = ("instructions", "worst", "ram", "flash")
    rows = [
        [name, *cells(it, *columns, "stack")]
        + [" / ".join(cells(peer.get(name, {}), *columns)) for peer in peers]
        for name, it in own.items()
    ]
    table([core, "Mean", "Worst", "RAM B", "Flash B", "Stack B", *PEERS], rows)


def main() -> None:
    action, build, core_names, lariat = sys.argv[1:]
    folder, corpus = Path(build), Path(os.environ["LARIAT_CORPUS"]) / "requirements"
    peers = list(csv.DictReader((corpus / "peers.tsv").read_text().splitlines(), delimiter="\t"))
    all_cases = cases(corpus)
    timescales = [case.name for case in all_cases if case.call == "step"]
    files = {case.rules for case in all_cases}
    compiled = {rules: compile_set(lariat, rules, folder / "set.h") for rules in files}
    (folder / "cases.bin").write_bytes(b"".join(encode(it, compiled[it.rules]) for it in all_cases))

    report: Report = {}
    for core in core_names.split():
        results = dict(zip((it.name for it in all_cases), run(folder, core), strict=True))
        own: dict[str, Figures] = {}
        for case in all_cases:
            (total, worst, stack, _, _), it = results[case.name], compiled[case.rules]
            family = "wide_set" if it.is_wide else "set"
            code = sizes(folder / core / f"footprint/{family}-{case.call}.program")[0]
            own[case.name] = {
                "flash": code + len(it.image),
                "ram": float(str(it.facts["memory_bytes"])),
                "stack": stack,
                "instructions": round(total / len(case.rows), 1),
                "worst": worst,
            }
        own = own if action == "detail" else by_scale(own, timescales)
        theirs = [peer_figures(peers, core, tool, all_cases) for tool in PEERS]
        show(core, own, [it | by_scale(it, timescales) for it in theirs])
        check_verdicts(core, results, all_cases, peers)
        report |= {(core, name): figures for name, figures in own.items()}
    if action != "detail":
        settle(action, report, HERE / "recorded-sets.tsv")


if __name__ == "__main__":
    main()
