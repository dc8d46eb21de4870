//! Which kind of monitor a model gets: a table if it is plain and its table fits, and else a set.

use super::load::{Contents, LoadedModel};
use crate::automata::{Document, Requirement};
use crate::compile::set::{self, CompiledSet};
use crate::compile::{self, Compiled};
use crate::monitor::Kind;
use crate::spec::Specification;
use crate::spec::rules::RuleOptions;
use crate::{Error, ErrorKind, Result};

pub(super) enum AnyCompiled {
    Automaton(Compiled),
    Set(CompiledSet),
}

/// The size of a pointer on the devices that the figures of RAM are for.
pub(super) const POINTER_BYTES: usize = 4;

/// Which family of entry points runs an image.
pub(super) fn monitor_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Table => "table",
        Kind::Wide => "wide",
        Kind::Counter => "counter",
        Kind::Mealy => "mealy",
        Kind::Machine => "machine",
        Kind::Set => "set",
        Kind::WideSet => "wide set",
    }
}

const NO_TABLE: &str = "these requirements are too large for one table, so they are a set, whose \
    monitor judges each apart and goes on after a violation";

impl LoadedModel {
    /// Its requirements, if it is made of formulas.
    pub(super) fn specification(&self) -> Option<&Specification> {
        match &self.contents {
            Contents::Formulas { parsed, .. } => Some(parsed),
            _ => None,
        }
    }

    pub(super) fn compile_any(&self) -> Result<AnyCompiled> {
        let Some(specification) = self.specification() else {
            let compiled = compile::image(self.document()?);
            return compiled.map(AnyCompiled::Automaton).map_err(|error| self.blame(error));
        };
        if !specification.is_plain() {
            return self.compile_set().map(AnyCompiled::Set);
        }
        if !specification.is_plainly_too_large() {
            let table = self.document().and_then(|document| table(specification, document));
            if !table.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
                return table.map(AnyCompiled::Automaton).map_err(|error| self.blame(error));
            }
        }
        let mut set = self.compile_set()?;
        set.remarks.insert(0, NO_TABLE.to_owned());
        Ok(AnyCompiled::Set(set))
    }

    pub(super) fn compile_set(&self) -> Result<CompiledSet> {
        let no_formulas = || Error::unsupported("only requirements can be compiled to a set");
        let rules = self.specification().ok_or_else(no_formulas);
        let rules = rules.and_then(|it| it.rules(&RuleOptions::default()));
        rules.and_then(|rules| set::compile(&rules)).map_err(|error| self.blame(error))
    }
}

/// The monitor of all the requirements together, with remarks on each alone.
fn table(specification: &Specification, document: &Document) -> Result<Compiled> {
    let mut compiled = compile::image(document)?;
    let rules = specification.rules(&RuleOptions::default())?.rules;
    for (at, rule) in rules.iter().enumerate() {
        let alone = document.requirements.get(at);
        let of_verdicts = |it: &Requirement| compile::remark_on(&it.property).transpose();
        let remarks = [
            alone.and_then(of_verdicts).transpose()?,
            set::lacks_always(&rule.formula).then_some(set::LACKS_ALWAYS),
        ];
        let named = remarks.into_iter().flatten().map(|it| format!("{}: {it}", rule.name));
        compiled.remarks.extend(named);
    }
    Ok(compiled)
}
