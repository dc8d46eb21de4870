//! What membership queries have in common.

use std::fmt::Debug;
use std::hash::Hash;

use serde_json::{Value, json};

use crate::automata::{Alphabet, AnyWord, LassoBuf, TreeBuf, Word};
use crate::format::word;
use crate::model::{Edge, Letter};

/// The subject of a membership query: a word, a lasso or a tree.
pub trait Query: Clone + Debug + Eq + Hash {
    /// The letters that spell it.
    fn spelling(&self) -> impl Iterator<Item = Letter>;

    /// How many letters spell it.
    fn symbols(&self) -> usize;

    /// Its text in a message, with the names of its letters.
    fn describe(&self, alphabet: &Alphabet) -> String;

    /// An object that spells it with the names of its letters, under `word` and other keys.
    fn to_json(&self, alphabet: &Alphabet) -> Value {
        json!({ "word": self.describe(alphabet) })
    }
}

impl Query for Word {
    fn spelling(&self) -> impl Iterator<Item = Letter> {
        self.iter().copied()
    }

    fn symbols(&self) -> usize {
        self.len()
    }

    fn describe(&self, alphabet: &Alphabet) -> String {
        format!("the word `{}`", word::display(&AnyWord::Finite(self.clone()), alphabet))
    }

    fn to_json(&self, alphabet: &Alphabet) -> Value {
        word::to_json(&AnyWord::Finite(self.clone()), alphabet)
    }
}

impl Query for LassoBuf {
    fn spelling(&self) -> impl Iterator<Item = Letter> {
        self.stem().iter().chain(self.cycle()).copied()
    }

    fn symbols(&self) -> usize {
        self.stem().len() + self.cycle().len()
    }

    fn describe(&self, alphabet: &Alphabet) -> String {
        format!("the word `{}`", word::display(&AnyWord::Infinite(self.clone()), alphabet))
    }

    fn to_json(&self, alphabet: &Alphabet) -> Value {
        word::to_json(&AnyWord::Infinite(self.clone()), alphabet)
    }
}

impl Query for TreeBuf {
    fn spelling(&self) -> impl Iterator<Item = Letter> {
        self.nodes().flatten().map(|child| child.letter)
    }

    fn symbols(&self) -> usize {
        self.nodes().map(<[_]>::len).sum()
    }

    fn describe(&self, alphabet: &Alphabet) -> String {
        let child = |edge: &Edge| {
            format!("{} -> {}", word::display_letter(edge.letter, alphabet), edge.target.0)
        };
        let nodes = self.nodes().enumerate().map(|(node, children)| {
            format!("{node}: {}", children.iter().map(child).collect::<Vec<_>>().join(", "))
        });
        format!("the tree `{}`", nodes.collect::<Vec<_>>().join("; "))
    }
}
