//! Monitors over too many letters to tabulate. A step walks a decision diagram, shared by all
//! states, over the bits of the letter.
//!
//! A row is one branch. A branch below `2 * (states + 1)` is a [`Link`], and the others number the
//! nodes. The diagram section holds the largest letter, then the nodes: a bit's index in a byte,
//! and the branches for that bit clear and set. Indices rise along every path, so a step visits at
//! most 32 nodes.

use super::layout::Link;
use super::reader::Reader;
use super::{Fault, Form, Image, Kind, Loaded, Run, Storage, Verdict};
use crate::model::Letter;

/// A validated image over 9 to 32 propositions.
pub type WideModel<'a> = Loaded<'a, Wide>;

/// A monitor of a [`WideModel`].
///
/// ```
/// use lariat::model::Letter;
/// use lariat::monitor::{ANY_ALPHABET, Verdict, WideModel, WideMonitor};
///
/// let formula = lariat::ltl::read("G(a | b | c | d | e | f | g | h | i)", None)?;
/// let image = lariat::compile::image(&formula)?.bytes;
/// let model = WideModel::load(&image, ANY_ALPHABET)?;
/// let mut monitor = WideMonitor::new(&model);
/// assert_eq!(monitor.step(Letter(1 << 8)), Ok(Verdict::Holding));
/// assert_eq!(monitor.step(Letter(0)), Ok(Verdict::Violated));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type WideMonitor<'a> = Run<Wide, &'a WideModel<'a>>;

/// The [`Form`] of a [`WideMonitor`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Wide;

impl Form for Wide {
    const KIND: Kind = Kind::Wide;

    fn check(image: &Image<'_>) -> bool {
        let (header, diagram) = (image.header, Diagram::new(image));
        let Some(bytes) = (header.diagram.get() as usize).checked_sub(4) else { return false };
        let nodes = bytes / diagram.node_size;
        let tests_from = |bit: u8, branch: u32| match branch.checked_sub(diagram.links) {
            Some(node) => (node as usize) < nodes && diagram.node(node).0 >= bit,
            None => true,
        };
        let is_ordered = |node| {
            let (bit, at) = diagram.node(node);
            bit < 32 && image.pair(at).iter().all(|&branch| tests_from(bit + 1, branch))
        };
        header.stride.get() == u16::from(header.width)
            && header.states.get() < u32::MAX / 2
            && image.check_rows(1, |at| tests_from(0, image.cell(at)))
            && (0..nodes as u32).all(is_ordered)
    }
}

pub(crate) struct Diagram<'a, R> {
    image: &'a R,
    start: usize,
    node_size: usize,
    links: u32,
}

/// What a branch leads to.
pub(crate) enum Branch {
    Link(Link),
    /// A bit's index, and the place of the branches for that bit clear and set.
    Test(u8, usize),
}

impl<'a, R: Reader> Diagram<'a, R> {
    #[inline]
    pub fn new(image: &'a R) -> Self {
        let header = image.header();
        let links = header.states.get().wrapping_add(1).wrapping_mul(2);
        let node_size = 1 + 2 * usize::from(header.width);
        Self { image, start: header.diagram_at(), node_size, links }
    }

    pub fn last_letter(&self) -> Letter {
        Letter(u32::from_le_bytes(self.image.read(self.start)))
    }

    /// The branch that `row` starts with.
    #[inline]
    pub fn root(&self, row: u32) -> u32 {
        self.image.cell(self.image.header().row_at(row as usize))
    }

    #[inline]
    pub fn follow(&self, branch: u32) -> Branch {
        branch.checked_sub(self.links).map_or(Branch::Link(Link(branch)), |node| {
            let (bit, at) = self.node(node);
            Branch::Test(bit, at)
        })
    }

    #[inline]
    fn node(&self, node: u32) -> (u8, usize) {
        let at = self.start + 4 + node as usize * self.node_size;
        let [bit] = self.image.read(at);
        (bit, at + 1)
    }
}

impl<S: Storage<Wide>> Run<Wide, S> {
    /// Judges one more event, testing each bit of it at most once.
    pub fn step(&mut self, letter: Letter) -> Result<Verdict, Fault> {
        if let Some(outcome) = self.gate.outcome() {
            return outcome;
        }
        let diagram = Diagram::new(self);
        if letter > diagram.last_letter() {
            return self.stop(Err(Fault::BadLetter), letter);
        }
        let mut branch = diagram.root(self.row);
        loop {
            branch = match diagram.follow(branch) {
                Branch::Test(bit, at) => {
                    self.either(at, letter.0.wrapping_shr(bit.into()) & 1 == 1)
                }
                Branch::Link(link) => {
                    return self.follow(link, self.header().row_mask.get(), letter);
                }
            };
        }
    }
}
