//! The monitors that judge a trace together, and what is known of their requirements.

use super::any_monitor::{AnyModel, AnyMonitor};
use super::outcome::RequirementReport;
use crate::compile::Names;
use crate::model::Configuration;
use crate::monitor::Image;
use crate::{Error, Result};

/// Judges traces against an image, and against the parts of which it is the conjunction.
#[derive(Clone, Debug)]
pub struct Watcher<'a> {
    pub(super) names: Names,
    /// The whole, if there is one, and then the parts.
    models: Vec<AnyModel<'a>>,
    pub(super) has_whole: bool,
    last_state: usize,
    /// Whether it was learned from logs, and so knows only some steps.
    pub(super) is_partial: bool,
    /// The parts or, with none, the whole.
    pub(crate) requirements: Vec<Described>,
}

/// What is known of a requirement besides its image.
#[derive(Clone, Debug, Default)]
pub(crate) struct Described {
    pub blank: RequirementReport,
    /// The places of the names that it reads, if that is known.
    pub reads: Option<Vec<usize>>,
    pub has_deadline: bool,
    /// Whether it is `G f`, which owes nothing in its initial state.
    pub is_always: bool,
}

impl<'a> Watcher<'a> {
    /// A watcher for an image that has its names.
    ///
    /// # Errors
    /// If the image is damaged, or was compiled without its names.
    pub fn new(image: &'a [u8]) -> Result<Self> {
        Self::with_parts(Some(image), [])
    }

    /// A watcher that also says which of `parts` failed. All images must have the same letters.
    ///
    /// Without the `whole`, a violation that no one part shows is reported late or not at all.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if there is no image or their letters differ.
    pub fn with_parts(
        whole: Option<&'a [u8]>,
        parts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Self> {
        let images: Vec<_> = whole.into_iter().chain(parts).collect();
        let first = Image::open(images.first().ok_or_else(|| Error::input("there is no image"))?)?;
        for image in &images[1..] {
            if Image::open(image)?.fingerprint() != first.fingerprint() {
                return Err(Error::input("the images have different letters"));
            }
        }
        let models = images.iter().map(|image| AnyModel::load(image)).collect::<Result<_>>()?;
        let parts = images.len() - usize::from(whole.is_some());
        Ok(Self {
            names: Names::read(&first)?,
            models,
            has_whole: whole.is_some(),
            last_state: first.state_count() - 1,
            is_partial: first.has_unknown_steps(),
            requirements: vec![Described::default(); parts.max(1)],
        })
    }

    /// What the model's letters and states are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub(super) fn start(&self, start: Option<Configuration>) -> Result<Vec<AnyMonitor<'_>>> {
        if start.is_some() && !self.has_whole {
            return Err(Error::unsupported(
                "requirements that are watched apart have no one state",
            ));
        }
        let running = self.models.iter().take(if start.is_some() { 1 } else { usize::MAX });
        let monitors: Option<Vec<_>> = running.map(|model| model.monitor(start)).collect();
        monitors.ok_or_else(|| {
            let last = self.last_state;
            Error::input(format!(
                "the monitor's states are 0 to {last}, and only a one-counter monitor has a counter"
            ))
        })
    }
}
