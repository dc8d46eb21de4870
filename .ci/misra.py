"""Runs cppcheck's MISRA C:2012 rules on the headers, generated monitors and the manual's C.

Usage: misra.py LARIAT. It fails on any mandatory or required rule.
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ADVISORY = {
    *["1.2", "2.3", "2.4", "2.5", "2.6", "2.7", "4.2", "5.9", "8.7", "8.9", "8.11", "8.13"],
    *["10.5", "11.4", "11.5", "12.1", "12.3", "12.4", "13.3", "13.4", "15.1", "15.4", "15.5"],
    *["17.5", "17.8", "18.4", "18.5", "19.2", "20.1", "20.5", "20.10", "21.12"],
}
MONITORS = {
    "bus": ["--ltl", "G(req -> F[0:5] ack)"],
    "door": ["c-examples/models/door.ltl", "--alphabet", "calibrate,open,close,move,stop"],
    "wide": ["--ltl", "G(a | b | c | d | e | f | g | h | i)"],
    "debounce": ["c-examples/models/debounce.dot"],
    "nesting": ["c-examples/models/nesting.roca"],
    "battery": ["c-examples/models/battery.ltl"],
    "oven": ["tests/misra/oven.ltl"],
}
INCLUDES = "#include <lariat.h>\n#include <lariat_learn.h>\n"


def manual() -> dict[str, str]:
    """Each C example as a file. Bare statements are put in a function."""
    sources = {}
    for page in sorted((ROOT / "docs").glob("*.md")):
        for number, block in enumerate(re.findall(r"```c\n(.*?)```", page.read_text(), re.DOTALL)):
            code = textwrap.dedent(block)
            includes = "".join(re.findall(r"(?m)^#include.*\n", code))
            code = re.sub(r"(?m)^#include.*\n", "", code)
            if not re.search(r"(?m)^(static )?\w+ \*?\w+\(.*\) \{$", code):
                code = f"static void example(void) {{\n{code}}}\n"
            sources[f"{page.stem}_{number + 1}.c"] = INCLUDES + includes + code
    return sources


def findings(folder: Path, sources: list[str]) -> list[str]:
    command = [
        "cppcheck",
        "-q",
        "--addon=misra",
        "--enable=style",
        "--std=c99",
        "--platform=unix32",
    ]
    command += ["-U__cplusplus", "--max-configs=1", f"-I{ROOT / 'include'}", "-I."]
    command += ["--template={id} {file}:{line}\t{code}", *sources]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    found = re.findall(r"(?m)^((?:misra-c2012-([\d.]+)|syntaxError|internalError) .*)$", said)
    return sorted({line for line, rule in found if rule not in ADVISORY})


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, source in MONITORS.items():
            command = [sys.argv[1], "compile", *source, "-o", str(folder / f"{name}.h")]
            subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        sources = manual() | {"calls.c": (ROOT / "tests/misra/calls.c").read_text()}
        control = "static int is_three(unsigned x) { return x >= 3; }\n"
        for name, text in (sources | {"control.c": control}).items():
            (folder / name).write_text(text)
        if not any("10.4" in line for line in findings(folder, ["control.c"])):
            sys.exit("cppcheck missed a planted breach of rule 10.4")
        # The examples are separate programs, which may use the same names.
        if found := sorted({line for name in sources for line in findings(folder, [name])}):
            sys.exit("\n".join(found))
    print(f"{len(sources)} files break no mandatory or required rule")


if __name__ == "__main__":
    main()
