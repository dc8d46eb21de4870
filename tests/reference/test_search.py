"""`lariat search` against Spot, which decides each case and confirms each counterexample."""

import sys
from pathlib import Path

import pytest
import spot
from test_automata import accepts, lariat, random_automata

VERIFIER = Path(__file__).parents[2] / "examples" / "oracles" / "verifier.py"

MODELS = {
    "deterministic": "-D -B -Q1..8 -e0.3 p0 p1",
    "nondeterministic": "-B -Q1..8 -e0.3 p0 p1 p2",
    "generalized": "-A2 -Q1..5 -e0.4 p0 p1",
    "rabin": "-AFin(0)&Inf(1)|Fin(2) -Q2..4 -e0.4 p0 p1",
}


@pytest.mark.parametrize("method", ["fast", "paper"])
@pytest.mark.parametrize("family", MODELS)
def test_random_models_against_targets(family, method, tmp_path):
    models = random_automata(30, 1, MODELS[family])
    targets = random_automata(30, 2, "-D -B -Q1..5 -e0.4 -a0.4 p1 p0")
    model_file, target_file = tmp_path / "model.hoa", tmp_path / "target.hoa"
    failures = 0
    for (model_text, model), (target_text, target) in zip(models, targets, strict=True):
        model_file.write_text(model_text)
        target_file.write_text(target_text)
        found = lariat("search", model_file, "--target", target_file, "--method", method)
        assert (found is None) == spot.contains(target, model)
        if found is not None:
            assert accepts(model, found) and not accepts(target, found)
            failures += 1
    assert 0 < failures < len(models)


@pytest.mark.parametrize("method", ["fast", "paper"])
@pytest.mark.parametrize("hidden", ["G(p0 -> X p1)", "GF(p0 & !p1)", "F(p0 & X p0) | G !p1"])
def test_an_oracle_splits_the_labels_of_the_model(hidden, method):
    model, oracle = (
        "G(p0 -> F p1) & GF p1",
        f"'{sys.executable}' '{VERIFIER}' '{hidden}'",
    )
    found = lariat("search", "--ltl", model, "--oracle", oracle, "--method", method)
    assert accepts(spot.translate(model), found) and not accepts(spot.translate(hidden), found)
