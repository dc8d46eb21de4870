//! What a caller chooses about a search.

/// What the model and the hidden language are languages of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Words {
    /// A word is accepted if it can end in an accepting state.
    Finite,
    /// A word is accepted if it can visit an accepting state infinitely often.
    Infinite,
}

/// How a search chooses its queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Method {
    /// Asks fewer queries, though its largest may be larger.
    #[default]
    Fast,
    /// R* and R^ω as Angluin, Antonopoulos and Fisman give them.
    Paper,
}
