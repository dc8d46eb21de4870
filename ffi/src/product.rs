//! Products, written into the caller's tables.

use lariat::check::{Accepting, CheckError, Product};
use lariat::model::{Automaton, Edge};

use crate::check::status_of;
use crate::pointer::{Outcome, call, cleared, output, output_array, scratch, settled};
use crate::status::{LARIAT_BAD_ARGUMENT, LARIAT_BAD_AUTOMATON, lariat_status};
use crate::views::{lariat_automaton, lariat_edge, lariat_table, lariat_tree};

/// Product: accepts where both sides do. The intersection of finite-word or weak languages.
pub const LARIAT_ACCEPT_BOTH: u32 = 0;
/// Product: accepts where either side does. The union, if both are complete.
pub const LARIAT_ACCEPT_EITHER: u32 = 1;
/// Product: accepts where only the left side does. The difference of finite-word or weak
/// languages, if the right side is complete and deterministic.
pub const LARIAT_ACCEPT_LEFT_ONLY: u32 = 2;
/// Product: the intersection of Buchi languages, which has up to twice as many states.
pub const LARIAT_ACCEPT_BOTH_OFTEN: u32 = 3;

/// Tables for a product. If they are too small, the call gives `LARIAT_WORKSPACE_TOO_SMALL`,
/// leaves them as they were, and sets the two `needed` fields.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_storage {
    /// The states that there is room for.
    pub max_states: u32,
    /// The edges that there is room for.
    pub max_edges: u32,
    /// `max_states + 1` entries.
    pub offsets: *mut u32,
    /// `max_edges` entries.
    pub edges: *mut lariat_edge,
    /// `max_states` entries.
    pub accepting: *mut bool,
    /// After that error, the product's reachable states.
    pub needed_states: u32,
    /// After that error, their edges.
    pub needed_edges: u32,
}

/// Writes the reachable product of two automata over one alphabet into `storage`.
///
/// `rule` is one of `LARIAT_ACCEPT_*`. `workspace` needs
/// `LARIAT_PRODUCT_WORDS(left->states, right->states)` words. `product` points into `storage`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_product(
    left: *const lariat_automaton,
    right: *const lariat_automaton,
    rule: u32,
    workspace: *mut u32,
    words: usize,
    storage: *mut lariat_storage,
    product: *mut lariat_automaton,
) -> lariat_status {
    let accepting = match rule {
        LARIAT_ACCEPT_BOTH => Accepting::Both,
        LARIAT_ACCEPT_EITHER => Accepting::Either,
        LARIAT_ACCEPT_LEFT_ONLY => Accepting::LeftOnly,
        LARIAT_ACCEPT_BOTH_OFTEN => Accepting::BothInfinitelyOften,
        _ => return LARIAT_BAD_ARGUMENT,
    };
    // SAFETY: the header's contract.
    call(|| unsafe {
        let (left, right) = (lariat_automaton::view(left)?, lariat_automaton::view(right)?);
        if left.letter_count() != right.letter_count() {
            return Err(LARIAT_BAD_AUTOMATON);
        }
        let pairs = Product::new(&left, &right, accepting).map_err(status_of)?;
        store(&pairs, left.letter_count(), workspace, words, storage, product)
    })
}

/// Writes the reachable product of a tree and a Buchi automaton into `storage`. It reads
/// directions, and accepts those of the paths that `spec` accepts.
///
/// `workspace` needs `LARIAT_PRODUCT_WORDS(tree->nodes, spec->states)` words. `product` points
/// into `storage`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_tree_product(
    tree: *const lariat_tree,
    spec: *const lariat_table,
    workspace: *mut u32,
    words: usize,
    storage: *mut lariat_storage,
    product: *mut lariat_automaton,
) -> lariat_status {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let (tree, spec) = (lariat_tree::view(tree)?, lariat_table::view(spec)?);
        let pairs = Product::of_tree(&tree, &spec).map_err(status_of)?;
        store(&pairs, tree.arity(), workspace, words, storage, product)
    })
}

/// # Safety
/// The pointers must keep the header's contract.
unsafe fn store(
    pairs: &Product<'_, impl Automaton, impl Automaton>,
    letters: usize,
    workspace: *mut u32,
    words: usize,
    storage: *mut lariat_storage,
    product: *mut lariat_automaton,
) -> Outcome {
    // SAFETY: the header's contract. C need not have set the two `needed` fields, so the struct is
    // read a field at a time.
    unsafe {
        let workspace = scratch(workspace, words, pairs.state_count().saturating_mul(2))?;
        let room = output(storage)?.as_mut_ptr();
        let (max_states, max_edges) = ((*room).max_states, (*room).max_edges);
        let (offsets, edges, accepting) = ((*room).offsets, (*room).edges, (*room).accepting);
        let offset_cells = output_array(offsets, (max_states as usize).saturating_add(1))?;
        let edge_cells = output_array(edges.cast::<Edge>(), max_edges as usize)?;
        let flag_cells = output_array(accepting, max_states as usize)?;
        let product = output(product)?;

        let stored = pairs.store(letters, workspace, |states, edges| {
            if states > flag_cells.len() || edges > edge_cells.len() {
                return Default::default();
            }
            let offsets = settled(offset_cells, states + 1);
            (offsets, cleared(edge_cells, edges), cleared(flag_cells, states))
        });
        if let Err(CheckError::Storage { states, edges }) = stored {
            ((*room).needed_states, (*room).needed_edges) = (states as u32, edges as u32);
        }
        let (states, letters) = (stored.map_err(status_of)?.state_count() as u32, letters as u32);
        product.write(lariat_automaton { states, letters, initial: 0, offsets, edges, accepting });
    }
    Ok(())
}
