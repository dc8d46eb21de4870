//! Monitors over too many letters to tabulate. A step walks a decision diagram, shared by all
//! states, over the bits of the letter.

use super::diagram::{Branch, Diagram};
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

impl<S: Storage<Wide>> Run<Wide, S> {
    /// Judges one more event, testing each bit of it at most once.
    ///
    /// # Errors
    /// If the letter is outside the alphabet. The fault stays.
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
