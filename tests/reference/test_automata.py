"""`lariat check`, `equiv` and the verdicts against Spot, on seeded random cases.

Spot decides each case, and confirms each counterexample.
"""

import itertools
import json
import os
import random
import subprocess

import pytest
import spot

NAMES = ["p0", "p1", "p2"]


def lariat(*arguments):
    done = subprocess.run(
        [os.environ["LARIAT"], *map(str, arguments), "--json"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr
    found = json.loads(done.stdout)["counterexample"]
    assert done.returncode == (found is not None)
    return found


def generated(tool, options):
    return subprocess.run(
        [tool, *options.split()], capture_output=True, text=True, check=True
    ).stdout


def random_automata(count, seed, options):
    """Each as HOA text, and as Spot reads it."""
    stream = generated("randaut", f"-n{count} --seed={seed} {options}")
    texts = [f"{text}--END--\n" for text in stream.split("--END--\n")[:-1]]
    return [(text, spot.automaton(text)) for text in texts]


def accepts(automaton, found):
    """Whether it accepts the word or, if that has no cycle, some word that begins with it."""

    def spell(letters):
        return [
            "&".join(name if name in letter else f"!{name}" for name in NAMES) for letter in letters
        ]

    cycle = f"cycle{{{';'.join(spell(found.get('cycle', []))) or '1'}}}"
    word = spot.parse_word(";".join([*spell(found["word"]), cycle]))
    return automaton.intersects(word.as_automaton())


def assert_check(found, system, spec):
    if found is None:
        assert spot.contains(spec, system)
    else:
        assert accepts(system, found)
        assert not accepts(spec, found)


SYSTEMS = "-Q1..5 -e0.02 p2 p0 p1"
SPECS = {
    "deterministic Büchi": "-D -B -Q1..5 -e0.6 -a0.6",
    "generalised Büchi": "-D -A2..3 -Q1..4 -e0.6 -a0.8",
    "Streett": "-D --acceptance=Streett1..3 -Q1..4 -e0.6",
    "nondeterministic Büchi": "-B -Q1..5 -e0.7 -a0.6",
    "nondeterministic Rabin": "--acceptance=Rabin1..2 -Q1..3 -e0.7 -a0.4",
}


@pytest.mark.parametrize("kind", SPECS)
def test_check_against_automata(kind, tmp_path):
    systems = random_automata(250, 1, f"{SYSTEMS} -B -a0.5")
    systems += random_automata(250, 2, f"{SYSTEMS} --acceptance=random1..3 -a0.3")
    specs = random_automata(500, 3, f"{SPECS[kind]} p0 p1")
    failures = 0
    for (system_text, system), (spec_text, spec) in zip(systems, specs, strict=True):
        (tmp_path / "system.hoa").write_text(system_text)
        (tmp_path / "spec.hoa").write_text(spec_text)
        found = lariat("check", tmp_path / "system.hoa", tmp_path / "spec.hoa")
        assert_check(found, system, spec)
        failures += found is not None
    assert 25 < failures < 475


def test_check_against_formulas(tmp_path):
    formulas = generated("randltl", "-n1000 --seed=4 --tree-size=6..20 3").splitlines()
    systems = random_automata(1000, 5, f"{SYSTEMS} -A0..2 -a0.6")
    failures = 0
    for (text, system), formula in zip(systems, formulas, strict=True):
        (tmp_path / "system.hoa").write_text(text)
        found = lariat("check", tmp_path / "system.hoa", "--ltl", formula)
        assert_check(found, system, spot.translate(formula))
        failures += found is not None
    assert 50 < failures < 950


def test_equiv_between_translations(tmp_path):
    """Each formula against Spot's automata for itself, and for the next formula."""
    formulas = generated("randltl", "-n300 --seed=6 --tree-size=6..16 3").splitlines()
    for formula, other in itertools.pairwise(formulas):
        buchi, parity = (
            spot.translate(formula, "Buchi"),
            spot.translate(formula, "parity", "det"),
        )
        rival = spot.translate(other)
        for name, automaton in [("buchi", buchi), ("parity", parity), ("rival", rival)]:
            automaton.save(str(tmp_path / name))
        assert lariat("equiv", tmp_path / "buchi", tmp_path / "parity") is None
        assert lariat("equiv", tmp_path / "buchi", "--ltl", formula) is None
        found = lariat("equiv", tmp_path / "parity", tmp_path / "rival")
        if found is None:
            assert spot.are_equivalent(parity, rival)
        else:
            assert accepts(parity, found) != accepts(rival, found)


def final_verdict(formula, names, trace):
    """The first prefix after which the formula, or its negation, has no continuation."""
    sides = {
        "violated": spot.translate(formula),
        "satisfied": spot.translate(f"!({formula})"),
    }
    prefix = []
    for length in range(len(trace) + 1):
        continued = spot.parse_word(";".join([*prefix, "cycle{1}"])).as_automaton()
        for verdict, automaton in sides.items():
            if not automaton.intersects(continued):
                return verdict, length
        prefix += [
            "&".join(name if value else f"!{name}" for name, value in zip(names, row, strict=True))
            for row in trace[length : length + 1]
        ]
    return None, len(trace)


def test_spots_automata_for_the_patterns_compile_and_monitor(tmp_path):
    rng = random.Random(7)
    for formula in generated("genltl", "--dac-patterns").splitlines():
        command = ["ltl2tgba", "-D", "-G", formula]
        text = subprocess.run(command, capture_output=True, check=True).stdout
        for output in ["m.h", "m.lar"]:
            command = [os.environ["LARIAT"], "compile", "-", "-o", tmp_path / output]
            subprocess.run(command, input=text, capture_output=True, check=True)
        names = sorted(map(str, spot.atomic_prop_collect(spot.formula(formula))))
        for _ in range(6):
            trace = [[int(rng.random() < 0.4) for _ in names] for _ in range(8)]
            table = "".join(",".join(map(str, row)) + "\n" for row in [names, *trace])
            (tmp_path / "trace.csv").write_text(table)
            command = [os.environ["LARIAT"], "monitor", "m.lar", "trace.csv", "--json"]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
            report = json.loads(done.stdout)
            final = report["verdict"] if report["verdict"] in ("violated", "satisfied") else None
            assert (final, report["events"]) == final_verdict(formula, names, trace), formula
