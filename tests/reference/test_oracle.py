"""The example oracles in Python, run as their own comments say."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import spot

LARIAT = Path(os.environ["LARIAT"]).resolve()
EXAMPLES = Path(__file__).parents[2] / "examples" / "oracles"
FORMULA = "G(req -> (ack | X ack))"
VERIFIER = ["--ap", "req,ack", "--oracle", f"python3 verifier.py '{FORMULA}'"]


def lariat(*arguments, status=0):
    command = [LARIAT, *arguments, "--json"]
    run = subprocess.run(command, cwd=EXAMPLES, capture_output=True, check=False)
    assert run.returncode == status, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("kind", ["weak", "tree"])
@pytest.mark.parametrize(("flags", "evidence"), [(["--ask-equal"], "proved"), ([], "tested")])
def test_the_verifier_gives_away_its_formula(kind, flags, evidence):
    report = lariat("learn", kind, *VERIFIER, *flags)
    assert report["evidence"] == evidence
    assert spot.are_equivalent(spot.automaton(report["model"]), spot.formula(FORMULA))


def test_the_verifier_answers_subset_queries():
    assert lariat("search", "--ltl", "G ack", *VERIFIER)["counterexample"] is None
    assert lariat("search", "--ltl", "G req", *VERIFIER, status=1)["counterexample"]


def test_the_verifier_refuses_a_model_that_lacks_a_proposition():
    oracle = "python3 verifier.py 'G(a & !b)'"
    command = [LARIAT, "search", "--ltl", "G a", "--oracle", oracle]
    run = subprocess.run(command, cwd=EXAMPLES, capture_output=True, check=False)
    assert run.returncode == 2 and b"lacks b" in run.stderr
    found = lariat(*command[1:], "--ap", "a,b", status=1)["counterexample"]
    assert ["a", "b"] in found["word"] + found["cycle"]


def test_the_turnstile_holds_two_coins():
    oracle = "python3 turnstile.py"
    report = lariat("learn", "mealy", "--alphabet", "coin,push", "--oracle", oracle)
    assert report["states"] == 3
    assert report["model"].count("coin/refund") == 1


def test_the_json_parser_is_a_counter(tmp_path):
    model = tmp_path / "json.roca"
    source = ["--alphabet-file", "json.letters", "--oracle", "python3 json_parser.py"]
    lariat("learn", "roca", *source, "-o", model)
    for closing, status in [(200, 0), (199, 1), (201, 1)]:
        word = "; ".join(f'"{letter}"' for letter in "[" * 200 + "1,1" + "]" * closing)
        lariat("accepts", model, word, status=status)
