//! Asking several queries at once, within the budget.

use crate::learn::{Kind, Meter, Purpose, Query, Teacher};
use crate::{Error, Result};

/// Asks as many of `queries` as the budget allows. Their answers go to `keep` in the order of
/// asking, so that a run does not depend on which job was faster.
pub(super) fn ask_batch<K: Kind>(
    teacher: &mut dyn Teacher<K>,
    meter: &Meter,
    queries: &[K::Query],
    purpose: Purpose,
    mut keep: impl FnMut(&K::Query, K::Answer) -> Result<()>,
) -> Result<()> {
    let mut answers = Vec::new();
    let charged = queries
        .iter()
        .try_for_each(|query| meter.charge(purpose, query.symbols()).map(|()| answers.push(None)));
    if !answers.is_empty() {
        teacher.ask_each(&queries[..answers.len()], &mut |position, answer| {
            answers[position] = Some(answer);
            Ok(())
        })?;
    }
    for (query, answer) in queries.iter().zip(answers) {
        keep(query, answer.ok_or_else(|| Error::oracle("the teacher skipped a query"))?)?;
    }
    charged
}
