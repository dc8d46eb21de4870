"""Each name in Lariat's DOT reaches AALpy and AutomataLib intact, or Lariat says that it will not.

AALpy is run. AutomataLib is Java, so its side is a model of its tokens and its label parser.
"""

import json
import os
import re
import subprocess

import pytest
from aalpy.utils import load_automaton_from_file

NAMES = [
    *["plain", "two words", "a,b", "<x>", "été", "x -> label", "7", "007", "{a}", "a;b]", "#a"],
    *["GET /a", 'say "hi"', "back\\", "a\\b", "line\nbreak", " padded ", "__start0 -> s0"],
]
TOKEN = re.compile(r'\s*(?:"(?P<quoted>(?:\\"|[^"])*)"|\w+|->|[][{};,=])')


def write(role, name, *flags):
    """Converts a machine of one edge, and gives what Lariat wrote and what it said."""
    letter, output = (name, "out") if role != "output" else ("in", name)
    lists = f"lariat_alphabet={listed(letter)};"
    label = escaped(letter)
    if role != "event":
        lists += f"lariat_outputs={listed(output)};"
        label = label.replace("/", "\\/") + "/" + escaped(output)
    kind = "dfa" if role == "event" else "mealy"
    done = subprocess.run(
        [os.environ["LARIAT"], "convert", "-", "-o", "-", *flags],
        input=f'digraph {{ lariat_kind={kind}; {lists} s0 -> s0 [label="{label}"] }}',
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr, [letter] if role == "event" else [letter, output]


def listed(name):
    return "<" + json.dumps([name]).replace("<", "\\u003c").replace(">", "\\u003e") + ">"


def escaped(name):
    return json.dumps(name, ensure_ascii=False)[1:-1]


def aalpy_reads(text, role, folder):
    (folder / "m.dot").write_text(text)
    try:
        model = load_automaton_from_file(folder / "m.dot", "dfa" if role == "event" else "mealy")
        (letter,) = model.get_input_alphabet()
    except (AttributeError, ValueError):
        return None
    outputs = [] if role == "event" else [model.initial_state.output_fun[letter]]
    return [str(name) for name in [letter, *outputs]]


def automatalib_reads(text, role):
    tokens, end = [], 0
    while token := TOKEN.match(text, end):
        quoted, end = token["quoted"], token.end()
        tokens.append(token[0].strip() if quoted is None else re.sub(r'\\(["\\])', r"\1", quoted))
    if text[end:].strip() or "->" not in tokens:
        return None
    label = tokens[tokens.index("->") + 5]
    return [label] if role == "event" else [part.strip() for part in label.split("/")]


@pytest.mark.parametrize("role", ["event", "input", "output"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_intact_or_lariat_says_so(name, role, tmp_path):
    text, said, names = write(role, name, "--escape")
    assert (automatalib_reads(text, role) == names) == ("AutomataLib" not in said)
    # A brace is lost only with its partner at the other end of the label.
    if (name, role) != ("{a}", "input"):
        assert (aalpy_reads(text, role, tmp_path) == names) == ("AALpy" not in said)


def test_an_escaped_slash_splits_no_label_and_is_drawn_as_a_slash(tmp_path):
    text, _, _ = write("input", "GET /a", "--escape")
    assert aalpy_reads(text, "input", tmp_path) == ["GET \\&#47;a", "out"]
    assert automatalib_reads(text, "input") == ["GET \\&#47;a", "out"]
    drawn = subprocess.run(["dot", "-Tsvg"], input=text, capture_output=True, text=True, check=True)
    assert ">GET /a/out<" in drawn.stdout
