//! The identifiers for a set's signals, enums and requirements, which C and Rust share.

use super::constants::{Constant, Group, make_distinct, prefix, words};
use crate::compile::set::SetDescription;
use crate::spec::rules::SignalKind;

pub struct SetNames<'a> {
    /// Starts every identifier but a field's.
    pub prefix: String,
    /// In the order of their offsets.
    pub inputs: Vec<Input<'a>>,
    /// The words of inputs that hold the Booleans and events.
    pub flag_words: usize,
    /// Whether the inputs are just one such word, which can be given as a letter.
    pub has_letters: bool,
    /// Letters, the values of enums, and requirements.
    pub groups: Vec<Group<'a>>,
}

pub struct Input<'a> {
    pub name: &'a str,
    pub kind: &'a SignalKind,
    /// In bits.
    pub offset: u32,
    /// Its field in the struct of inputs.
    pub field: String,
    /// The identifier that sets it alone.
    pub setter: String,
}

impl<'a> SetNames<'a> {
    /// `setter` follows the prefix in the identifiers that set one signal.
    pub fn new(set: &'a SetDescription, file_stem: &str, setter: &str) -> Self {
        let prefix = prefix(file_stem);
        let mut signals: Vec<_> = set.signals.iter().zip(set.positions()).collect();
        signals.sort_by_key(|&(_, offset)| offset);
        let (flag_words, has_letters) = (set.flag_words(), set.input_words() == 1);

        let constant = |infix: &str, name: &'a str, value| Constant {
            name,
            identifier: format!("{prefix}_{infix}{}", words(name)),
            value,
        };
        let letters = signals.iter().filter(|_| has_letters);
        let letters = letters.map(|(signal, offset)| constant("", &signal.name, 1 << offset));
        let mut values = Vec::new();
        for (signal, _) in &signals {
            if let SignalKind::Enum(names) = &signal.kind {
                let infix = words(&signal.name) + "_";
                values.extend(names.iter().zip(0..).map(|(name, at)| constant(&infix, name, at)));
            }
        }
        let requirements = set.requirements.iter().zip(0..);
        let requirements = requirements.map(|(it, at)| constant("REQUIREMENT_", &it.name, at));
        let setters = signals.iter().map(|(signal, at)| constant(setter, &signal.name, *at));
        let fields = signals.iter().map(|&(signal, value)| Constant {
            name: &signal.name,
            identifier: field(&signal.name),
            value,
        });
        let mut groups = vec![
            Group::new("Booleans and events. A letter is the OR of those that hold.", letters),
            Group::new("The values of enums.", values),
            Group::new("Requirements.", requirements),
            Group::new("", setters),
            Group::new("", fields),
        ];
        make_distinct(&mut groups, OWN.split(' ').map(|own| format!("{prefix}_{own}")));
        let mut take = || groups.pop().into_iter().flat_map(|it| it.constants);
        let identifiers = take().zip(take());
        let inputs = signals.iter().zip(identifiers).map(|((signal, offset), (field, setter))| {
            let (field, setter) = (field.identifier, setter.identifier);
            Input { name: &signal.name, kind: &signal.kind, offset: *offset, field, setter }
        });
        let inputs = inputs.collect();
        groups.retain(|group| !group.constants.is_empty());
        Self { prefix, inputs, flag_words, has_letters, groups }
    }
}

/// What the generated files define besides those. `ALPHABET` is left undefined, so that a program
/// that loads a table does not build once its requirements have become a set.
const OWN: &str = "ALPHABET FINGERPRINT IMAGE INCLUDED INPUTS MEMORY_WORDS MODEL_LOAD \
    MODEL_LOAD_FROM MONITOR_ADVANCE MONITOR_COMMIT MONITOR_FAILED MONITOR_HAS_FAILED MONITOR_INIT \
    MONITOR_IS_OPEN MONITOR_IS_PENDING MONITOR_NEXT MONITOR_RESET MONITOR_STEP MONITOR_STEP_AT \
    MONITOR_TICK MONITOR_TYPE REQUIREMENTS REQUIREMENT_NAMES TICK_NANOSECONDS";

/// The keywords of C, C++ and Rust, and the macros in lower case that compilers and C libraries have.
const RESERVED: &str = "abstract alignas alignof and and_eq as asm async auto await become bitand \
    bitor bool box break case catch char char16_t char32_t char8_t class co_await co_return \
    co_yield compl complex concept const const_cast consteval constexpr constinit continue crate \
    decltype default delete do double dyn dynamic_cast else enum errno explicit export extern \
    false final float fn for friend gen goto i386 if imaginary impl in inline int int32_t let linux \
    long loop macro match math_errhandling mod move mut mutable namespace new noexcept noreturn not \
    not_eq nullptr operator or or_eq override priv private protected pub public ref register \
    reinterpret_cast requires restrict return self short signed sizeof static static_assert \
    static_cast stderr stdin stdout struct super switch template this thread_local throw trait true \
    try type typedef typeid typename typeof typeof_unqual uint32_t union unix unsafe unsigned \
    unsized use using virtual void volatile wchar_t where while xor xor_eq yield";

fn field(name: &str) -> String {
    let field = words(name).to_lowercase();
    let is_taken = RESERVED.split(' ').any(|word| word == field);
    let is_bad = is_taken || field.starts_with(|c: char| c.is_ascii_digit());
    if is_bad { format!("signal_{field}") } else { field }
}
