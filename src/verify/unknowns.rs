//! Mealy machines from logs. A transition that one lacks is unknown, rather than forbidden.

use super::comparison::{Agreement, Answer, equivalent};
use super::differences::differences;
use crate::Result;
use crate::automata::{AnyWord, Document};

/// As [`equivalent`], but models that differ only in what one of them does not know are equal
/// [up to](Agreement::UpTo) that step.
pub(crate) fn equivalent_where_known(documents: [&Document; 2]) -> Result<Agreement> {
    let (models, unknowns) = (documents.map(|it| &it.model), documents.map(Document::is_observed));
    let agreement = equivalent(models[0], models[1])?;
    let Agreement::Different(difference) = &agreement else { return Ok(agreement) };
    let is_unknown = |side: usize| unknowns[side] && difference.answers[side] == Answer::Rejected;
    let (AnyWord::Finite(word), true) = (&difference.word, is_unknown(0) || is_unknown(1)) else {
        return Ok(agreement);
    };
    let (first, second) =
        (models[0].over(&difference.alphabet)?, models[1].over(&difference.alphabet)?);
    let known = differences(&first, &second, unknowns)?.found.into_iter().next();
    Ok(known.map_or(Agreement::UpTo { length: word.len().saturating_sub(1) }, Agreement::Different))
}
