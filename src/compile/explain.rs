//! Says what a state stands for, where its model has no name for it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::automata::Word;
use crate::model::{Letter, State};
use crate::monitor::layout::Link;
use crate::monitor::reader::Reader;
use crate::monitor::wide::{Branch, Diagram};
use crate::monitor::{ANY_ALPHABET, Image, Model, WideModel};

/// A shortest trace that leads a table or wide monitor to `state`. There is none for the other
/// kinds, whose states all have [names](super::Names), or for a state that cannot be reached.
///
/// ```
/// use lariat::{compile, ltl, model::{Letter, State}, monitor::Image};
///
/// let bytes = compile::image(&ltl::read("G(p -> X !p)", None)?)?.bytes;
/// assert_eq!(compile::trace_to(&Image::open(&bytes)?, State(1)).unwrap(), [Letter(1)]);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn trace_to(image: &Image<'_>, state: State) -> Option<Word> {
    if Model::load(image.bytes, ANY_ALPHABET).is_ok() {
        let letters = Letter::range(image.letter_count() as usize);
        let step = |row, letter| Some((letter, Link(image.cell(image.locate(row, letter)?))));
        search(image, state, |row| letters.clone().filter_map(|it| step(row, it)).collect())
    } else {
        WideModel::load(image.bytes, ANY_ALPHABET).ok()?;
        let mut seen = FxHashSet::default();
        search(image, state, |row| new_links(image, row, &mut seen))
    }
}

/// The steps from `row` that pass through no node in `seen`, since those lead nowhere new.
fn new_links(image: &Image<'_>, row: u32, seen: &mut FxHashSet<usize>) -> Vec<(Letter, Link)> {
    let diagram = Diagram::new(image);
    let (mut links, mut open) = (Vec::new(), vec![(0, diagram.root(row))]);
    while let Some((letter, branch)) = open.pop() {
        match diagram.follow(branch) {
            _ if Letter(letter) > diagram.last_letter() => {}
            Branch::Link(link) => links.push((Letter(letter), link)),
            Branch::Test(bit, at) if seen.insert(at) => {
                let [clear, set] = image.pair(at);
                open.extend([(letter | 1 << bit, set), (letter, clear)]);
            }
            Branch::Test(..) => {}
        }
    }
    links
}

/// Breadth first, over rows.
fn search(
    image: &Image<'_>,
    goal: State,
    mut links: impl FnMut(u32) -> Vec<(Letter, Link)>,
) -> Option<Word> {
    let start = image.initial().0 + 1;
    let mut arrivals = vec![None; image.state_count() + 1];
    let mut queue = VecDeque::from([start]);
    while let Some(row) = queue.pop_front() {
        if row - 1 == goal.0 {
            let back = |&(row, _): &(u32, Letter)| arrivals[row as usize];
            let steps = std::iter::successors(arrivals[row as usize], back);
            let mut trace: Word = steps.map(|(_, letter)| letter).collect();
            trace.reverse();
            return Some(trace);
        }
        for (letter, link) in links(row) {
            let next = link.row(u32::MAX);
            if next != 0 && next != start && arrivals[next as usize].is_none() {
                arrivals[next as usize] = Some((row, letter));
                queue.push_back(next);
            }
        }
    }
    None
}
