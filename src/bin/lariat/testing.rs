//! The flags that say how a model is tested, which `learn` and `test` share.

use std::path::PathBuf;

use clap::ArgGroup;
use lariat::Result;
use lariat::api::{Input, LearnOptions};
use lariat::learn::{Meter, Options, Testing};

#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("testing").multiple(true)))]
pub struct TestingFlags {
    /// The same seed and answers give the same run
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Testing")]
    seed: u64,
    /// Stop after this many queries, with the result marked as unfinished
    #[arg(long, value_name = "N", default_value_t = Meter::DEFAULT_MAX_QUERIES)]
    #[arg(help_heading = "Testing")]
    max_queries: u64,
    /// Runs that matter, one a line: they are asked first, and tests explore around them
    #[arg(long, value_name = "FILE", help_heading = "Testing")]
    pub trace: Vec<PathBuf>,
    /// Scale the number of tests of each hypothesis [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = positive, group = "testing")]
    #[arg(conflicts_with_all = ["extra_states", "epsilon", "delta"], help_heading = "Testing")]
    effort: Option<f64>,
    /// Find every difference from a dfa or mealy target with up to K more states than the model
    #[arg(long, value_name = "K", group = "testing")]
    #[arg(conflicts_with_all = ["epsilon", "delta"], help_heading = "Testing")]
    pub extra_states: Option<usize>,
    /// Sample until the model is wrong on at most this share of random words [default: 0.01]
    #[arg(long, value_parser = fraction, group = "testing", help_heading = "Testing")]
    epsilon: Option<f64>,
    /// The chance that the claim of --epsilon is false [default: 0.01]
    #[arg(long, value_parser = fraction, group = "testing", help_heading = "Testing")]
    delta: Option<f64>,
}

impl TestingFlags {
    /// The options that these flags set, and the defaults of the others.
    pub fn options(&self) -> Result<LearnOptions> {
        let (testing, meter) = (self.testing().unwrap_or_default(), Meter::new(self.max_queries));
        Ok(LearnOptions {
            learner: Options { testing, seed: self.seed, meter, ..Options::default() },
            // A way of testing that is asked for by name replaces an exact teacher's judgement too.
            always_test: self.testing().is_some(),
            traces: self.trace.iter().map(|path| Input::read(path)).collect::<Result<_>>()?,
            ..LearnOptions::default()
        })
    }

    /// Whether a flag says how to test.
    pub fn is_chosen(&self) -> bool {
        self.testing().is_some() || !self.trace.is_empty()
    }

    /// The stand-in for equivalence queries, if one was asked for.
    fn testing(&self) -> Option<Testing> {
        match (self.extra_states, self.epsilon, self.delta) {
            (Some(extra_states), ..) => Some(Testing::Complete { extra_states }),
            (None, None, None) => self.effort.map(|effort| Testing::Guided { effort }),
            (None, epsilon, delta) => Some(Testing::Sampled {
                epsilon: epsilon.unwrap_or(0.01),
                delta: delta.unwrap_or(0.01),
            }),
        }
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| *number > 0.0 && number.is_finite());
    number.ok_or("expected a number above 0")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    positive(text).ok().filter(|number| *number < 1.0).ok_or("expected a number between 0 and 1")
}
