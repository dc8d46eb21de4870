//! From a source to a teacher that can be asked.

use super::kinds::Recipe;
use super::task::{LearnOptions, Source};
use crate::learn::Teacher;
use crate::teach::{Codec, Connection, Jobs, Oracle, Protocol, Runner, Supervision};
use crate::{Cancellation, Error, Result};

/// A source that is ready to answer. Its processes end when it is dropped.
pub(in crate::api) enum Connected<'a, K: Protocol> {
    Borrowed(&'a mut dyn Teacher<K>),
    Owned(Box<dyn Teacher<K>>),
    Oracles(Jobs<Oracle<K>>),
}

/// The timeout and the cancellation that `source` is to obey.
pub(in crate::api) fn supervision<K: Protocol>(
    source: &Source<'_, K>,
    options: &LearnOptions,
) -> Supervision {
    let timeout = options.timeout.unwrap_or(match source {
        #[cfg(feature = "serial")]
        Source::Serial(_) => crate::teach::SerialDevice::DEFAULT_TIMEOUT,
        _ => Supervision::DEFAULT_TIMEOUT,
    });
    Supervision::new(timeout, Cancellation::current())
}

impl<'a, K: Protocol> Connected<'a, K> {
    /// Starts the processes of `source`, opens its port, or hides its model.
    pub fn new(
        recipe: &Recipe<K>,
        source: Source<'a, K>,
        codec: &Codec<K>,
        options: &LearnOptions,
        supervision: &Supervision,
    ) -> Result<Self> {
        let (jobs, alphabet) = (options.jobs.unwrap_or(1), codec.alphabet());
        let unfit = |what| Error::unsupported(format!("{what} cannot teach {}", recipe.noun));
        Ok(match source {
            Source::Callback(teacher) => Self::Borrowed(teacher),
            Source::Oracle { command, ask_equal } => Self::Oracles(Jobs::new(jobs, |job| {
                let connection = Connection::new(command, job, supervision.clone())?;
                Ok(Oracle::new(connection, codec.clone()).ask_equal(ask_equal))
            })?),
            Source::Known(target) => Self::Owned((recipe.hide)(*target, codec, &options.learner)?),
            Source::Run { command, separator } => {
                let teacher = recipe.run.ok_or_else(|| unfit("an exit status"))?;
                Self::Owned(teacher(Jobs::new(jobs, |job| {
                    Runner::new(command, job, alphabet.clone(), separator, supervision.clone())
                })?))
            }
            #[cfg(feature = "serial")]
            Source::Serial(settings) => {
                let teacher = recipe.device.ok_or_else(|| unfit("a serial device"))?;
                let (alphabet, supervision) = (alphabet.clone(), supervision.clone());
                Self::Owned(teacher(crate::teach::SerialDevice::open(
                    settings,
                    alphabet,
                    supervision,
                )?))
            }
        })
    }

    pub fn teacher(&mut self) -> &mut dyn Teacher<K> {
        match self {
            Self::Borrowed(teacher) => *teacher,
            Self::Owned(teacher) => &mut **teacher,
            Self::Oracles(oracles) => oracles,
        }
    }
}
