"""Real counters from Python's library, learned through their oracle and then monitored."""

import pytest
from test_oracle import lariat


def learn(tmp_path, kind, letters, system):
    model = tmp_path / "model.roca"
    oracle = ["--oracle", f"python3 counters.py {system}"]
    report = lariat("learn", *kind, "--alphabet", letters, *oracle, "-o", model)
    assert report["evidence"] == "tested" and report["states"] <= 6
    return model, report.get("capacity")


def verdict(model, lines, status):
    image, log = model.with_suffix(".lar"), model.with_suffix(".log")
    lariat("compile", model, "-o", image)
    log.write_text("".join(f"{line}\n" for line in lines))
    return lariat("monitor", image, log, status=status)["verdict"]


@pytest.mark.parametrize("size", [64, 300, 4096])
def test_a_queue_is_full_at_its_size(tmp_path, size):
    model, capacity = learn(tmp_path, ["mealy", "--counter"], "put,get", f"queue {size}")
    assert capacity == size
    full = ["put/ok"] * size
    emptied = [*full, "put/refused", *["get/ok"] * size]
    assert verdict(model, [*emptied, "get/refused"], 0) == "holding"
    for wrong in [*full, "put/ok"], [*full[1:], "put/refused"], [*emptied, "get/ok"]:
        assert verdict(model, wrong, 1) == "violated"


def test_a_recursive_lock_has_no_capacity(tmp_path):
    model, capacity = learn(tmp_path, ["mealy", "--counter"], "acquire,release", "lock")
    assert capacity is None
    released = ["acquire/ok"] * 70_000 + ["release/ok"] * 70_000
    assert verdict(model, [*released, "release/refused"], 0) == "holding"
    assert verdict(model, [*released, "release/ok"], 1) == "violated"


def test_the_parser_takes_200_brackets(tmp_path):
    model, _ = learn(tmp_path, ["roca"], "(,),1", "parser")
    assert verdict(model, "(" * 200 + "1" + ")" * 200, 0) == "holding"
    assert verdict(model, "(" * 201, 1) == "violated"
    assert verdict(model, "(" * 200 + "1" + ")" * 201, 1) == "violated"
