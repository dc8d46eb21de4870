//! `Accepted?`, emptiness and inclusion.

use lariat::check::{self, CheckError, Witness};
use lariat::model::{Automaton, Lasso};

use crate::pointer::{Outcome, call, output, scratch};
use crate::status::{
    LARIAT_BAD_ARGUMENT, LARIAT_BAD_AUTOMATON, LARIAT_WORKSPACE_TOO_SMALL, lariat_status,
};
use crate::views::{lariat_automaton, lariat_table, lariat_tree};

/// An infinite path: a stem, then a cycle repeated for ever. It points into the workspace.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_witness {
    /// Whether there is one. If not, the lengths are 0.
    pub found: bool,
    /// The steps taken once.
    pub stem_length: usize,
    /// The steps that follow, and are repeated.
    pub cycle_length: usize,
    /// For each step of both: the tree's direction, or the edge's place among its state's edges.
    pub directions: *const u32,
    /// For each step of both: the letter.
    pub labels: *const u32,
}

impl lariat_witness {
    /// `workspace` is where the search ran. A path's cycle lies there just after its stem, and C
    /// reads both through one pointer, so that is derived from the workspace's.
    fn new(witness: Option<Witness<'_>>, workspace: *const u32) -> Self {
        let locate = |path: Option<Lasso<'_>>| {
            path.map_or(workspace, |path| workspace.with_addr(path.stem().as_ptr().addr()))
        };
        Self {
            found: witness.is_some(),
            stem_length: witness.map_or(0, |path| path.labels.stem().len()),
            cycle_length: witness.map_or(0, |path| path.labels.cycle().len()),
            directions: locate(witness.map(|path| path.directions)),
            labels: locate(witness.map(|path| path.labels)),
        }
    }
}

pub(crate) fn status_of(error: CheckError) -> lariat_status {
    match error {
        CheckError::Workspace { .. } | CheckError::Storage { .. } => LARIAT_WORKSPACE_TOO_SMALL,
        CheckError::TooLarge => LARIAT_BAD_ARGUMENT,
        CheckError::UnknownLetter => LARIAT_BAD_AUTOMATON,
    }
}

/// As `LARIAT_VERDICT_WORDS`, for sizes known only at run time. It does not overflow.
#[unsafe(no_mangle)]
pub extern "C" fn lariat_verdict_words(left_states: u32, right_states: u32) -> usize {
    check::verdict_words((left_states as usize).saturating_mul(right_states as usize))
}

/// As `LARIAT_WITNESS_WORDS`, for sizes known only at run time. It does not overflow.
#[unsafe(no_mangle)]
pub extern "C" fn lariat_witness_words(left_states: u32, right_states: u32) -> usize {
    check::witness_words((left_states as usize).saturating_mul(right_states as usize))
}

/// Decides whether the Buchi automaton `spec` accepts every path of `tree`.
///
/// `workspace` needs `LARIAT_VERDICT_WORDS(tree->nodes, spec->states)` words. Up to twice as many
/// make it faster on products with very long paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_accepted(
    tree: *const lariat_tree,
    spec: *const lariat_table,
    workspace: *mut u32,
    words: usize,
    accepted: *mut bool,
) -> lariat_status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let (tree, spec) = (lariat_tree::view(tree)?, lariat_table::view(spec)?);
        let useful = 2 * check::verdict_words(pairs(&tree, &spec));
        let (workspace, accepted) = (scratch(workspace, words, useful)?, output(accepted)?);
        accepted.write(check::accepted(tree, spec, workspace).map_err(status_of)?);
        Ok(())
    })
}

/// Finds a path of `tree` that the Buchi automaton `spec` rejects.
///
/// `workspace` needs `LARIAT_WITNESS_WORDS(tree->nodes, spec->states)` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_rejected_path(
    tree: *const lariat_tree,
    spec: *const lariat_table,
    workspace: *mut u32,
    words: usize,
    path: *mut lariat_witness,
) -> lariat_status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let (tree, spec) = (lariat_tree::view(tree)?, lariat_table::view(spec)?);
        let states = pairs(&tree, &spec);
        search(states, workspace, words, path, |words| check::rejected_path(tree, spec, words))
    })
}

/// Inclusion: finds an infinite word that the Buchi automaton `system` accepts and `spec` rejects.
///
/// `workspace` needs `LARIAT_WITNESS_WORDS(system->states, spec->states)` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_excluded_lasso(
    system: *const lariat_automaton,
    spec: *const lariat_table,
    workspace: *mut u32,
    words: usize,
    path: *mut lariat_witness,
) -> lariat_status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let (system, spec) = (lariat_automaton::view(system)?, lariat_table::view(spec)?);
        let states = pairs(&system, &spec);
        search(states, workspace, words, path, |words| {
            Witness::excluded_lasso(&system, spec, words)
        })
    })
}

/// Emptiness: finds an infinite word that the Buchi automaton accepts.
///
/// `workspace` needs `LARIAT_WITNESS_WORDS(automaton->states, 1)` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_accepted_lasso(
    automaton: *const lariat_automaton,
    workspace: *mut u32,
    words: usize,
    path: *mut lariat_witness,
) -> lariat_status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let automaton = lariat_automaton::view(automaton)?;
        let states = automaton.state_count();
        search(states, workspace, words, path, |words| Witness::accepted_lasso(&automaton, words))
    })
}

fn pairs(left: &impl Automaton, right: &impl Automaton) -> usize {
    left.state_count().saturating_mul(right.state_count())
}

/// Runs `find` among `states` states in C's workspace, and describes its witness in `path`.
///
/// # Safety
/// The pointers must keep the header's contract.
unsafe fn search(
    states: usize,
    workspace: *mut u32,
    words: usize,
    path: *mut lariat_witness,
    find: impl FnOnce(&mut [u32]) -> Result<Option<Witness<'_>>, CheckError>,
) -> Outcome {
    let needed = check::witness_words(states);
    // SAFETY: the header's contract.
    let (memory, path) = unsafe { (scratch(workspace, words, needed)?, output(path)?) };
    path.write(lariat_witness::new(find(memory).map_err(status_of)?, workspace));
    Ok(())
}
