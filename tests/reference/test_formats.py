"""The files that Lariat writes, as Spot, AALpy, Graphviz and an XML parser read them."""

import csv
import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import spot
from aalpy.utils import bisimilar, load_automaton_from_file

FILES = Path(os.environ["LARIAT_CORPUS"]) / "files"
ROWS = list(csv.DictReader((FILES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
HOSTILE = ['a"b', "*/", "int", "<x>", "été", "a-b", "a_b", "x -> label", "back\\"]

# One file claims universal branching that it does not have.
os.environ["SPOT_HOA_TOLERANT"] = "1"


def run(*command, stdin=None):
    done = subprocess.run(
        list(map(str, command)),
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def convert(model, to, *flags, stdin=None):
    command = [os.environ["LARIAT"], "convert", model, "-o", "-", "--to", to, *flags]
    return run(*command, stdin=stdin)


def through(form, text):
    return spot.automaton(convert("-", "hoa", stdin=convert("-", form, stdin=text)))


def rows(*kinds):
    chosen = [r for r in ROWS if r["kind"] in kinds and "alternating" not in r["notes"]]
    return pytest.mark.parametrize("row", chosen, ids=lambda row: row["file"])


@rows("hoa")
def test_a_converted_file_is_equivalent_to_its_source(row):
    source = list(spot.automata(str(FILES / row["file"])))[int(row["index"])]
    text = convert(FILES / row["file"], "hoa", "--index", row["index"])
    assert spot.are_equivalent(spot.automaton(text), source)
    if 0 < int(row["letters_or_props"]) <= 6:
        assert spot.are_equivalent(through("ba", text), source)
        assert spot.are_equivalent(through("dot", text), source)
    if row["weak_language"] == "yes":
        assert spot.are_equivalent(
            spot.automaton(convert("-", "hoa", "--minimize", stdin=text)), source
        )


@rows("ba")
def test_a_ba_file_keeps_its_edges_with_one_event_true_in_each(row):
    lines = (FILES / row["file"]).read_text().splitlines()
    edges = {tuple(map(str.strip, x.replace("->", ",").split(","))) for x in lines if "->" in x}
    # The edges borrow from this automaton, so it needs a name that keeps it alive.
    split = spot.split_edges(spot.automaton(convert(FILES / row["file"], "hoa")))
    events = []
    for edge in split.edges():
        literals = spot.bdd_to_formula(edge.cond)
        if literals.is_ff():  # Spot keeps the marks of a dead end on such an edge.
            continue
        (event,) = [x.ap_name() for x in literals if x.kind() == spot.op_ap]
        events.append(event)
    assert sorted(events) == sorted(edge[0] for edge in edges)


@pytest.mark.parametrize("style", ["", "i", "k", "t", "m", "lb"])
def test_random_automata_in_each_of_spots_styles(style):
    flags = ["-n25", "-Q1..5", "-A", "random 0..3", "-a.3", "--seed=7", f"-H{style}"]
    stream = run("randaut", "3", *flags, *(["-D", "-e1"] if style == "i" else []))
    # Complemented sets, which Spot reads but never writes.
    stream = stream.replace("Inf(1)", "Inf(!1)").replace("Fin(0)", "Fin(!0)")
    for index, source in enumerate(spot.automata(stream)):
        text = convert("-", "hoa", "--index", index, stdin=stream)
        assert spot.are_equivalent(spot.automaton(text), source), text


@rows("dot-dfa", "dot-mealy")
def test_aalpy_loads_what_is_written(row, tmp_path):
    kind = row["kind"].removeprefix("dot-")
    (tmp_path / "m.dot").write_text(convert(FILES / row["file"], "dot"))
    loaded = load_automaton_from_file(tmp_path / "m.dot", kind)
    assert len(loaded.states) == int(row["states"])
    assert len(loaded.get_input_alphabet()) == int(row["letters_or_props"])
    if Path(row["file"]).name.startswith(("aalpy", "ble", "tcp")):
        assert bisimilar(loaded, load_automaton_from_file(FILES / row["file"], kind))


def test_hostile_names_render_and_survive_graphviz():
    edges = "".join(f"s -> s [label={json.dumps(x, ensure_ascii=False)}]" for x in HOSTILE)
    dot = convert("-", "dot", stdin=f"digraph {{ s [shape=doublecircle] {edges} }}")
    for svg in [run("dot", "-Tsvg", stdin=dot), convert("-", "svg", "--all", stdin=dot)]:
        shown = "".join(ElementTree.fromstring(svg).itertext())
        assert all(name in shown for name in HOSTILE)
    laid_out = run("dot", "-Tdot", stdin=dot)
    facts = json.loads(run(os.environ["LARIAT"], "info", "-", "--json", stdin=laid_out))
    assert facts["alphabet"] == HOSTILE


def test_each_pattern_of_dwyer_et_al_compiles_from_a_pipe(tmp_path):
    for formula in run("genltl", "--dac-patterns").splitlines():
        hoa = run("ltl2tgba", "-D", "-G", formula)
        run(os.environ["LARIAT"], "compile", "-", "-o", tmp_path / "m.h", stdin=hoa)
        run("cc", "-std=c99", "-fsyntax-only", "-xc", tmp_path / "m.h")
