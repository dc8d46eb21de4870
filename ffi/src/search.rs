//! Counterexamples from yes/no subset queries.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use lariat::model::{Automaton, Letter, Nondeterministic, State};
use lariat::search::{self, Method, Progress, Search, SearchError, SubsetQuery, Words};

use crate::pointer::{Outcome, call, object, object_mut, output, output_array, scratch};
use crate::status::*;
use crate::views::{lariat_automaton, lariat_edge};

/// Search for a shortest finite word.
pub const LARIAT_FINITE_WORDS: u32 = 0;
/// Search for an infinite word; acceptance is Buchi's.
pub const LARIAT_INFINITE_WORDS: u32 = 1;

/// The search that asks fewer queries.
pub const LARIAT_METHOD_FAST: u32 = 0;
/// The search of Angluin, Antonopoulos and Fisman.
pub const LARIAT_METHOD_PAPER: u32 = 1;

/// A search for a word of a model outside a language that only answers "is this a subset?".
#[derive(Debug)]
#[repr(C)]
pub struct lariat_search {
    /// Private.
    pub ready: u64,
    /// Private.
    pub opaque: [usize; 80],
}

/// An automaton whose words may or may not all be in the hidden language.
///
/// It is deterministic if the model is, and no state has more edges than one of the model's. State
/// numbers are sparse, so walk it from `initial` with `lariat_query_edges`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_query {
    /// The search that asks.
    pub search: *const lariat_search,
    /// One more than the largest state.
    pub states: u32,
    /// Where every run starts.
    pub initial: u32,
}

/// What a search found. The letters lie in its workspace.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_search_result {
    /// True if the hidden language has all the model's words. The lengths are then 0.
    pub is_subset: bool,
    /// A finite word, or the letters of an infinite one that are read once.
    pub stem: *const u32,
    /// The number of those.
    pub stem_length: usize,
    /// The letters repeated for ever.
    pub cycle: *const u32,
    /// The number of those: 0 for a finite word.
    pub cycle_length: usize,
}

/// Sets `*is_subset` and returns `LARIAT_OK`. Any other status pauses the search.
pub type lariat_subset_oracle = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        query: *const lariat_query,
        is_subset: *mut bool,
    ) -> lariat_status,
>;

type Model<'a> = Nondeterministic<'a>;

/// What a `lariat_search` holds.
#[repr(C)]
struct Slot<'a> {
    ready: u64,
    search: MaybeUninit<Search<'a, Model<'a>>>,
}

const _: () = assert!(size_of::<Slot>() <= size_of::<lariat_search>());
const _: () = assert!(align_of::<Slot>() <= align_of::<lariat_search>());

/// cbindgen:ignore
const READY: u64 = u64::from_le_bytes(*b"lasearch");

/// # Safety
/// The pointer must keep the header's contract.
unsafe fn started<'a>(search: *const lariat_search) -> Outcome<&'a Search<'a, Model<'a>>> {
    // SAFETY: a slot fits the C struct, and only `lariat_search_init` marks one as ready.
    unsafe {
        let slot: &Slot = object(search.cast())?;
        (slot.ready == READY).then(|| slot.search.assume_init_ref()).ok_or(LARIAT_NOT_READY)
    }
}

/// # Safety
/// The pointer must keep the header's contract.
unsafe fn started_mut<'a>(search: *mut lariat_search) -> Outcome<&'a mut Search<'a, Model<'a>>> {
    // SAFETY: as in `started`.
    unsafe {
        let slot: &mut Slot = object_mut(search.cast())?;
        (slot.ready == READY).then(|| slot.search.assume_init_mut()).ok_or(LARIAT_NOT_READY)
    }
}

/// # Safety
/// The pointer must keep the header's contract.
unsafe fn waiting<'a>(query: *const lariat_query) -> Outcome<SubsetQuery<'a, Model<'a>>> {
    // SAFETY: the caller vouches for the query and its search.
    unsafe { started(object(query)?.search)?.query().ok_or(LARIAT_NOT_READY) }
}

fn status(error: SearchError) -> lariat_status {
    match error {
        SearchError::Workspace { .. } => LARIAT_WORKSPACE_TOO_SMALL,
        SearchError::Budget => LARIAT_BUDGET_EXHAUSTED,
        SearchError::Contradiction => LARIAT_ORACLE_FAILED,
    }
}

/// `LARIAT_SEARCH_WORDS`, for sizes that are known only at run time. It cannot overflow.
#[unsafe(no_mangle)]
pub extern "C" fn lariat_search_words(states: u32, length: u32) -> usize {
    search::workspace_words(states as usize, length as usize)
}

/// Starts a search among `LARIAT_FINITE_WORDS` or `LARIAT_INFINITE_WORDS`.
///
/// It borrows the model's arrays and the workspace, which `LARIAT_SEARCH_WORDS` sizes. A step is
/// about one edge looked at, so `max_steps` bounds both the time and the size of all queries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_search_init(
    search: *mut lariat_search,
    model: *const lariat_automaton,
    words: u32,
    method: u32,
    max_steps: u64,
    workspace: *mut u32,
    workspace_words: usize,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller vouches for the memory, and a slot fits the C struct.
        let slot = unsafe { output(search.cast::<Slot>())? };
        let slot = slot.write(Slot { ready: 0, search: MaybeUninit::uninit() });
        // SAFETY: the caller vouches for both, for as long as the search is used.
        let (model, workspace) = unsafe {
            (lariat_automaton::view(model)?, scratch(workspace, workspace_words, usize::MAX)?)
        };
        let words = match words {
            LARIAT_FINITE_WORDS => Words::Finite,
            LARIAT_INFINITE_WORDS => Words::Infinite,
            _ => return Err(LARIAT_BAD_ARGUMENT),
        };
        let method = match method {
            LARIAT_METHOD_FAST => Method::Fast,
            LARIAT_METHOD_PAPER => Method::Paper,
            _ => return Err(LARIAT_BAD_ARGUMENT),
        };
        slot.search.write(Search::new(model, words, method, max_steps, workspace));
        slot.ready = READY;
        Ok(())
    })
}

/// Works out the next query, or sets `*is_done` and leaves `*query` alone.
///
/// It gives the same query until that is answered. These errors are final:
/// `LARIAT_WORKSPACE_TOO_SMALL`, `LARIAT_BUDGET_EXHAUSTED`, and `LARIAT_ORACLE_FAILED` when no
/// language fits the answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_search_next(
    search: *mut lariat_search,
    query: *mut lariat_query,
    is_done: *mut bool,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller vouches for the pointers.
        let (state, query, is_done) =
            unsafe { (started_mut(search)?, output(query)?, output(is_done)?) };
        let progress = state.next_query().map_err(status)?;
        if let Progress::Ask(asked) = &progress {
            let (states, initial) = (asked.state_count() as u32, asked.initial().0);
            query.write(lariat_query { search, states, initial });
        }
        is_done.write(matches!(progress, Progress::Done(_)));
        Ok(())
    })
}

/// Answers the waiting query. `LARIAT_NOT_READY` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_search_answer(
    search: *mut lariat_search,
    is_subset: bool,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller vouches for the pointer.
        let search = unsafe { started_mut(search)? };
        search.query().ok_or(LARIAT_NOT_READY)?;
        search.answer(is_subset);
        Ok(())
    })
}

/// What a search that is done has found. `LARIAT_NOT_READY` before that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_search_outcome(
    search: *const lariat_search,
    result: *mut lariat_search_result,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller vouches for the pointers.
        let (search, result) = unsafe { (started(search)?, output(result)?) };
        let outcome = search.outcome().ok_or(LARIAT_NOT_READY)?;
        let (stem, cycle): (&[Letter], &[Letter]) = match outcome {
            search::Outcome::Subset => (&[], &[]),
            search::Outcome::Word(word) => (word, &[]),
            search::Outcome::Lasso(word) => (word.stem(), word.cycle()),
        };
        result.write(lariat_search_result {
            is_subset: matches!(outcome, search::Outcome::Subset),
            stem: stem.as_ptr().cast(),
            stem_length: stem.len(),
            cycle: cycle.as_ptr().cast(),
            cycle_length: cycle.len(),
        });
        Ok(())
    })
}

/// Runs a search to its end with an oracle that answers at once. `context` is optional.
///
/// If the oracle fails, this returns its status, and a later call takes up the same query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_search_run(
    search: *mut lariat_search,
    oracle: lariat_subset_oracle,
    context: *mut c_void,
    result: *mut lariat_search_result,
) -> lariat_status {
    let check = |status| if status == LARIAT_OK { Ok(()) } else { Err(status) };
    // SAFETY: the caller vouches for the pointers. No reference to the search lives while the
    // oracle, which reads it, runs.
    call(|| unsafe {
        let oracle = oracle.ok_or(LARIAT_NULL_POINTER)?;
        output(result)?;
        let mut query = lariat_query { search, states: 0, initial: 0 };
        loop {
            let (mut is_done, mut is_subset) = (false, false);
            check(lariat_search_next(search, &mut query, &mut is_done))?;
            if is_done {
                return check(lariat_search_outcome(search, result));
            }
            check(oracle(context, &query, &mut is_subset))?;
            check(lariat_search_answer(search, is_subset))?;
        }
    })
}

/// Describes a state of a query that still waits for its answer.
///
/// Room for as many edges as any state of the model has is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_query_edges(
    query: *const lariat_query,
    state: u32,
    edges: *mut lariat_edge,
    capacity: usize,
    count: *mut usize,
    is_accepting: *mut bool,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller vouches for the pointers.
        let (query, edges, count, is_accepting) = unsafe {
            let edges = output_array(edges, capacity)?;
            (waiting(query)?, edges, output(count)?, output(is_accepting)?)
        };
        let state = State(state);
        if state.index() >= query.state_count() {
            return Err(LARIAT_BAD_STATE);
        }
        let mut written = 0;
        for edge in query.edges(state) {
            let cell = edges.get_mut(written).ok_or(LARIAT_WORKSPACE_TOO_SMALL)?;
            cell.write(lariat_edge { letter: edge.letter.0, target: edge.target.0 });
            written += 1;
        }
        count.write(written);
        is_accepting.write(query.is_accepting(state));
        Ok(())
    })
}
