//! The differences between two models, as a tree of the words that lead to them.

use rustc_hash::FxHashMap;

use super::scene::{Group, Link, Node, Role, Scene};
use super::text::{self, Line, shorten};
use crate::automata::{AnyWord, MealyMachine, Model};
use crate::format::word::display_letter;
use crate::model::{Letter, State};
use crate::verify::{Difference, Differences};

const NOTE_LENGTH: usize = 40;

pub fn scene(models: [&Model; 2], differences: &Differences) -> Scene {
    let Differences { alphabet, found, .. } = differences;
    let machines = match models {
        [Model::Mealy(a), Model::Mealy(b)] => Some([a, b].map(|machine| machine.over(alphabet))),
        _ => None,
    };
    let mut tree =
        Tree { differences, machines, scene: Scene::default(), children: FxHashMap::default() };
    tree.scene.nodes.push(Node { start: true, name: tree.name(&[]), ..Node::default() });
    for difference @ Difference { word, .. } in found {
        let (node, heading) = match word {
            AnyWord::Finite(word) => match word.split_last() {
                Some((&last, way)) => (tree.reach(way), display_letter(last, alphabet)),
                None => (0, "the empty word".into()),
            },
            AnyWord::Infinite(lasso) => {
                let turn = [lasso.stem(), lasso.cycle()].concat();
                let heading = format!(
                    "the last {} again and again",
                    match lasso.cycle().len() {
                        1 => "step".into(),
                        steps => format!("{steps} steps"),
                    }
                );
                (tree.reach(&turn), heading)
            }
        };
        let note = &mut tree.scene.nodes[node].note;
        note.push(Line::plain(shorten(&heading), Role::None));
        let sides = [("first", Role::Once), ("second", Role::ForEver)];
        for ((side, role), answer) in sides.into_iter().zip(difference.spell_answers()) {
            let (triggers, effect) = (vec![format!("  {side}:")], format!(" {answer}"));
            let group = Group { triggers, effect, role, ..Group::default() };
            note.extend(text::wrap(&group, None, NOTE_LENGTH, "    "));
        }
    }
    let mut say = |text: &str| tree.scene.footer.push(Line::plain(text.into(), Role::None));
    say(match found.len() {
        0 => "no difference was found",
        _ => "the models agree along the arrows, and a note lists where they then differ",
    });
    if tree.machines.is_some() {
        say("a circle names the state of the first model and that of the second");
    }
    tree.scene
}

struct Tree<'a> {
    differences: &'a Differences,
    /// The models, if they are Mealy machines.
    machines: Option<[MealyMachine; 2]>,
    scene: Scene,
    children: FxHashMap<(usize, Letter), usize>,
}

impl Tree<'_> {
    /// The node of `word`, which is added along with those before it.
    fn reach(&mut self, word: &[Letter]) -> usize {
        (0..word.len()).fold(0, |source, at| {
            let fresh = self.scene.nodes.len();
            let target = *self.children.entry((source, word[at])).or_insert(fresh);
            if target == fresh {
                let way = &word[..=at];
                let output = self.machines.as_ref().and_then(|[machine, _]| {
                    Some(format!(
                        "/{}",
                        machine.outputs.name(machine.outputs_on(way).pop()?.index())
                    ))
                });
                let triggers = vec![display_letter(word[at], &self.differences.alphabet)];
                let group =
                    Group { triggers, effect: output.unwrap_or_default(), ..Group::default() };
                self.scene.nodes.push(Node { name: self.name(way), ..Node::default() });
                self.scene.links.push(Link { source, target, lines: text::label([&group]) });
            }
            target
        })
    }

    fn name(&self, word: &[Letter]) -> String {
        let name = |machine: &MealyMachine| {
            let State(state) = machine.state_after(machine.initial, word)?;
            Some(shorten(&machine.state_names[state as usize]))
        };
        self.machines.iter().flatten().filter_map(name).collect::<Vec<_>>().join("|")
    }
}
