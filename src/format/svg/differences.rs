//! The differences between two models, as a tree of the words that lead to them.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::layers::MAX_STATES;
use super::scene::{Group, Link, Node, Role, Scene};
use super::text::{self, Line, shorten};
use crate::automata::{AnyWord, MealyMachine, Model};
use crate::format::word::display_letter;
use crate::model::{Letter, State};
use crate::verify::{Difference, Differences};

const NOTE_LENGTH: usize = 40;
/// The steps that are drawn at each end of a long stretch, and the fewest that are left out between.
const CONTEXT: usize = 3;
const LEAST_ELIDED: usize = 8;

/// `None` if there are plainly too many nodes.
pub fn scene(models: [&Model; 2], differences: &Differences) -> Option<Scene> {
    let Differences { alphabet, found, .. } = differences;
    let machines = match models {
        [Model::Mealy(a), Model::Mealy(b)] => Some([a, b].map(|machine| machine.over(alphabet))),
        _ => None,
    };
    let ways: IndexSet<_> = found.iter().map(|difference| way(&difference.word)).collect();
    if ways.len() > MAX_STATES {
        return None;
    }
    let (scene, children) = (Scene::default(), FxHashMap::default());
    let mut tree = Tree { differences, machines, ways: &ways, scene, children };
    tree.scene.nodes.push(Node { start: true, name: tree.name(&[]), ..Node::default() });
    let ends = Vec::from_iter(ways.iter().map(|way| tree.reach(way)));
    for difference @ Difference { word, .. } in found {
        let heading = match word {
            AnyWord::Finite(word) => match word.last() {
                Some(&last) => display_letter(last, alphabet),
                None => "the empty word".into(),
            },
            AnyWord::Infinite(lasso) => match lasso.cycle().len() {
                1 => "the last step again and again".into(),
                steps => format!("the last {steps} steps again and again"),
            },
        };
        let node = ends[ways.get_index_of(way(word))?];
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
    Some(tree.scene)
}

/// The letters of `word` that are drawn as arrows.
fn way(word: &AnyWord) -> &[Letter] {
    match word {
        AnyWord::Finite(word) => &word[..word.len().saturating_sub(1)],
        AnyWord::Infinite(_) => word.letters(),
    }
}

struct Tree<'a> {
    differences: &'a Differences,
    /// The models, if they are Mealy machines.
    machines: Option<[MealyMachine; 2]>,
    /// The different ways to them.
    ways: &'a IndexSet<&'a [Letter]>,
    scene: Scene,
    children: FxHashMap<(usize, Letter), usize>,
}

impl Tree<'_> {
    /// The node of `word`, which is added along with those before it. A long stretch from which no
    /// other word branches is one arrow.
    fn reach(&mut self, word: &[Letter]) -> usize {
        let shared = |other: &&[Letter]| other.iter().zip(word).take_while(|(a, b)| a == b).count();
        let mut forks: Vec<_> = self.ways.iter().map(shared).collect();
        forks.sort_unstable();
        let (mut node, mut read) = (0, 0);
        for fork in forks {
            let (head, tail) = (read + CONTEXT, fork.saturating_sub(CONTEXT));
            while read < fork {
                let end = if read == head && tail >= head + LEAST_ELIDED { tail } else { read + 1 };
                (node, read) = (self.follow(node, &word[..end], end - read), end);
            }
        }
        node
    }

    /// The node of `way`, whose last `steps` letters lead on from `source`.
    fn follow(&mut self, source: usize, way: &[Letter], steps: usize) -> usize {
        let (fresh, letter) = (self.scene.nodes.len(), way[way.len() - steps]);
        let target = *self.children.entry((source, letter)).or_insert(fresh);
        if target == fresh {
            let output = self.machines.as_ref().and_then(|[machine, _]| {
                Some(format!("/{}", machine.outputs.name(machine.outputs_on(way).pop()?.index())))
            });
            let (trigger, effect) = match steps {
                1 => {
                    (display_letter(letter, &self.differences.alphabet), output.unwrap_or_default())
                }
                _ => (format!("… {steps} more …"), String::new()),
            };
            let group = Group { triggers: vec![trigger], effect, ..Group::default() };
            self.scene.nodes.push(Node { name: self.name(way), ..Node::default() });
            self.scene.links.push(Link { source, target, lines: text::label([&group]) });
        }
        target
    }

    fn name(&self, word: &[Letter]) -> String {
        let name = |machine: &MealyMachine| {
            let State(state) = machine.state_after(machine.initial, word)?;
            Some(shorten(&machine.state_names[state as usize]))
        };
        self.machines.iter().flatten().filter_map(name).collect::<Vec<_>>().join("|")
    }
}
