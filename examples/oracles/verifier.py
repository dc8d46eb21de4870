"""An oracle for infinite words and trees, which hides an LTL formula behind Spot.

lariat learn weak --ap req,ack --ask-equal --oracle "python3 verifier.py 'req U ack'"
lariat learn tree --ap req,ack --arity 2 --oracle "python3 verifier.py 'req U ack'"
lariat search system.hoa --oracle "python3 verifier.py 'req U ack'"
"""

import json
import sys
from typing import Any

import buddy  # type: ignore[import-not-found, import-untyped, unused-ignore]
import spot  # type: ignore[import-not-found, import-untyped, unused-ignore]

Letter = list[str]  # The propositions that are true.
Tree = list[list[tuple[Letter, int]]]


class Verifier:
    def __init__(self, text: str) -> None:
        formula = spot.formula(text)
        self.good = spot.translate(formula)
        self.bad = spot.translate(spot.formula.Not(formula))
        self.names = [str(name) for name in spot.atomic_prop_collect(formula)]
        self.variables = {name: self.good.register_ap(name) for name in self.names}

    def answer(self, request: dict[str, Any]) -> object:
        if request["ask"] == "member":
            return self.holds_on(lasso_as_tree(request["word"], request["cycle"]))
        if request["ask"] == "tree":
            return self.holds_on(request["tree"])
        model = spot.automaton(request["model"] + "\n")
        if request["ask"] == "subset":
            # A proposition that the model lacks is free in it, but false in a counterexample.
            if lacking := set(self.names) - {str(name) for name in model.ap()}:
                return {"error": f"the model lacks {', '.join(sorted(lacking))}: use --ap"}
            return not model.intersects(self.bad)
        return self.difference(model) or True

    def holds_on(self, tree: Tree) -> bool:
        paths = spot.make_twa_graph(self.good.get_dict())
        paths.copy_ap_of(self.good)
        paths.new_states(len(tree))
        for node, children in enumerate(tree):
            for letter, child in children:
                paths.new_edge(node, child, self.label(letter))
        return not paths.intersects(self.bad)

    def difference(self, model: Any) -> dict[str, list[Letter]] | None:
        word = model.exclusive_word(self.good)
        if word is None:
            return None
        return {
            "word": [self.letter(label, model) for label in word.prefix],
            "cycle": [self.letter(label, model) for label in word.cycle],
        }

    def label(self, letter: Letter) -> Any:
        label = buddy.bddtrue
        for name, variable in self.variables.items():
            literal = buddy.bdd_ithvar if name in letter else buddy.bdd_nithvar
            label &= literal(variable)
        return label

    @staticmethod
    def letter(label: Any, model: Any) -> Letter:
        cube = buddy.bdd_satone(label)
        return [
            name.ap_name()
            for name in model.ap()
            if buddy.bdd_implies(cube, buddy.bdd_ithvar(model.register_ap(name)))
        ]


def lasso_as_tree(stem: list[Letter], cycle: list[Letter]) -> Tree:
    letters = stem + cycle
    successors = [*range(1, len(letters)), len(stem)]
    return [[child] for child in zip(letters, successors, strict=True)]


def main() -> None:
    verifier = Verifier(sys.argv[1])
    for line in sys.stdin:
        print(json.dumps(verifier.answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
