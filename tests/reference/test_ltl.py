"""Formulas against Spot: the same language, the same minimal size, and the same final verdicts."""

import json
import os
import random
import subprocess

import pytest
import spot

LISTS = ["dac", "eh", "sb", "hkrss", "p"]


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def lariat(*arguments, text=""):
    return run(os.environ["LARIAT"], *arguments, text=text)


def patterns():
    return run("genltl", *(f"--{name}-patterns" for name in LISTS)).stdout.splitlines()


def random_formulas():
    return run("randltl", "-n5000", "--seed=8", "--tree-size=5..20", "3").stdout.splitlines()


def nonempty_after(automaton, trace, names):
    """The first number of events after which no run is left, or None."""
    automaton = spot.scc_filter(automaton)
    states = set() if automaton.is_empty() else {automaton.get_init_state_number()}
    for count, letter in enumerate([None, *trace]):
        if letter is not None:
            literals = " & ".join(name if name in letter else f"!{name}" for name in names)
            label = spot.formula_to_bdd(literals or "1", automaton.get_dict(), automaton)
            edges = [edge for state in states for edge in automaton.out(state)]
            states = {edge.dst for edge in edges if edge.cond & label != spot.buddy.bddfalse}
        if not states:
            return count
    return None


def check_formula(text, rng):
    formula = spot.formula(text)
    holds, fails = spot.translate(formula), spot.translate(spot.formula.Not(formula))

    converted = lariat("convert", "--ltl", text, "--to", "hoa", "-o", "-")
    assert converted.returncode == 0, converted.stderr
    ours = spot.automaton(converted.stdout + "\n")
    assert not ours.intersects(fails)
    assert spot.contains(ours, holds)

    is_weak = spot.is_obligation(formula)
    if is_weak:
        minimal = lariat("convert", "--ltl", text, "--minimize", "--to", "hoa", "-o", "-")
        minimal = spot.automaton(minimal.stdout + "\n")
        assert minimal.is_deterministic()
        assert not minimal.intersects(fails)
        assert not spot.dualize(minimal).intersects(holds)
        expected = spot.complete(spot.minimize_obligation(holds, formula)).num_states()
        assert spot.complete(minimal).num_states() == expected

    names = [str(name) for name in ours.ap()]
    bias = rng.choice([0.2, 0.5, 0.8])
    trace = [[name for name in names if rng.random() < bias] for _ in range(12)]
    lines = "".join(json.dumps(letter) + "\n" for letter in trace)
    report = json.loads(lariat("monitor", "--json", "--ltl", text, text=lines).stdout)
    violated, satisfied = (nonempty_after(side, trace, names) for side in (holds, fails))
    if violated is not None:
        assert (report["verdict"], report["events"]) == ("violated", violated)
    elif satisfied is not None:
        assert (report["verdict"], report["events"]) == ("satisfied", satisfied)
    else:
        assert report["verdict"] in ("holding", "pending")
        assert report["events"] == len(trace)
    return is_weak, report["verdict"]


@pytest.mark.parametrize(("formulas", "count"), [(patterns, 169), (random_formulas, 5000)])
def test_formulas_agree_with_spot(formulas, count):
    rng, outcomes = random.Random(8), []
    for text in formulas():
        try:
            outcomes.append(check_formula(text, rng))
        except Exception as error:
            raise AssertionError(text) from error
    assert len(outcomes) == count
    assert {is_weak for is_weak, _ in outcomes} == {True, False}
    assert len({verdict for _, verdict in outcomes}) == 4
