//! What an image's transitions tell about its states: how many there are, and what one stands for.

use rustc_hash::FxHashSet;

use crate::automata::Word;
use crate::graph::ShortestPaths;
use crate::model::{Letter, State};
use crate::monitor::diagram::{Branch, Diagram};
use crate::monitor::layout::Link;
use crate::monitor::reader::Reader;
use crate::monitor::{Form, Image, Kind, Table, Wide};

/// The states of the automaton in `image`, as users count them.
///
/// For a table or wide monitor these are its [numbered](Image::state_count) states and one for each
/// final verdict that it can reach. A counter or Mealy monitor has just the states of its model.
///
/// ```
/// use lariat::{compile, ltl, monitor::Image};
///
/// let bytes = compile::image(&ltl::read("p U q", None)?)?.bytes;
/// let image = Image::open(&bytes)?;
/// assert_eq!((image.state_count(), compile::total_states(&image)), (1, 3));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn total_states(image: &Image<'_>) -> usize {
    let Some(mut steps) = Steps::new(image) else { return image.state_count() };
    // A monitor that starts with a final verdict has a row for it, which is not counted twice.
    let rows = (1..=image.state_count() as u32).filter(|&row| !image.verdict_in(row, 0).is_final());
    let links = rows.flat_map(|row| steps.leaving(row)).map(|(_, link)| link);
    let finals = links.filter(|link| link.row(u32::MAX) == 0).map(|link| link.verdict(true));
    image.state_count() + finals.collect::<FxHashSet<_>>().len()
}

/// A shortest trace that leads a table or wide monitor to `state`. There is none for the other
/// kinds, whose states all have names, or for a state that cannot be reached.
///
/// ```
/// use lariat::{compile, ltl, model::{Letter, State}, monitor::Image};
///
/// let bytes = compile::image(&ltl::read("G(p -> X !p)", None)?)?.bytes;
/// assert_eq!(compile::trace_to(&Image::open(&bytes)?, State(1)).unwrap(), [Letter(1)]);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn trace_to(image: &Image<'_>, state: State) -> Option<Word> {
    let (mut steps, mut paths) = (Steps::new(image)?, ShortestPaths::hashed());
    let target =
        |(letter, link): (_, Link)| Some((letter, State(link.row(u32::MAX).checked_sub(1)?)));
    let successors = |source: State| steps.leaving(source.0 + 1).into_iter().filter_map(target);
    paths.search([image.initial()], successors, |reached| reached == state)?;
    paths.path_to(state)
}

/// The transitions of a table or wide image, less some that lead where an earlier one did.
enum Steps<'a> {
    /// With the first letter of each column.
    Table(Image<'a>, Vec<Letter>),
    /// With the decision nodes already visited.
    Wide(Image<'a>, FxHashSet<(usize, bool)>),
}

impl<'a> Steps<'a> {
    /// `None` for the other kinds, and for tables that would not load.
    fn new(image: &Image<'a>) -> Option<Self> {
        match image.kind() {
            Kind::Table if Table::check(image) => {
                let mut columns = FxHashSet::default();
                let letters = Letter::range(image.letter_count() as usize);
                let firsts = letters.filter(|&letter| columns.insert(image.locate(0, letter)));
                Some(Self::Table(*image, firsts.collect()))
            }
            Kind::Wide if Wide::check(image) => Some(Self::Wide(*image, FxHashSet::default())),
            _ => None,
        }
    }

    fn leaving(&mut self, row: u32) -> Vec<(Letter, Link)> {
        match self {
            Self::Table(image, letters) => {
                let step = |&letter| Some((letter, Link(image.cell(image.locate(row, letter)?))));
                letters.iter().filter_map(step).collect()
            }
            Self::Wide(image, seen) => walk_diagram(image, row, seen),
        }
    }
}

fn walk_diagram(
    image: &Image<'_>,
    row: u32,
    seen: &mut FxHashSet<(usize, bool)>,
) -> Vec<(Letter, Link)> {
    let diagram = Diagram::new(image);
    let Letter(last) = diagram.last_letter();
    let (mut links, mut open) = (Vec::new(), vec![(0, diagram.root(row))]);
    while let Some((letter, branch)) = open.pop() {
        match diagram.follow(branch) {
            _ if letter > last => {}
            Branch::Link(link) => links.push((Letter(letter), link)),
            // Which values of the higher bits still make a letter depends on whether the bits
            // so far exceed those of the last letter, so a node is visited once for each case.
            Branch::Test(bit, at) if seen.insert((at, letter > last % (1 << bit))) => {
                let [clear, set] = image.pair(at);
                open.extend([(letter | 1 << bit, set), (letter, clear)]);
            }
            Branch::Test(..) => {}
        }
    }
    links
}
