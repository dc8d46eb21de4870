//! Monitors over too many letters to tabulate. A step walks a decision diagram, shared by all
//! states, over the bits of the letter.

pub(crate) use super::diagram::{Branch, Diagram};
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
        header.stride.get() == u16::from(header.width)
            && header.states.get() < u32::MAX / 2
            && diagram.node_count().is_some_and(|nodes| {
                image.check_rows(1, |at| diagram.tests_from(0, image.cell(at), nodes))
                    && diagram.is_ordered(nodes)
            })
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
