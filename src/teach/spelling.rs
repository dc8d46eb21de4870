//! Words, lassos and trees as the fields of a JSON object.

use serde_json::Value;

use crate::automata::{Alphabet, AnyWord, LassoBuf, TreeBuf, Word};
use crate::format::word::{from_json, letter_from_json, letter_to_json};
use crate::learn::table_width;
use crate::learn::tree::uniform_tree;
use crate::model::{Edge, Letter, State};
use crate::{Error, Result};

/// An alphabet with the JSON of each letter at hand, as a run spells millions of them.
#[derive(Debug)]
pub struct Spelling {
    pub(super) alphabet: Alphabet,
    pub(super) arity: usize,
    letters: Vec<String>,
}

impl Spelling {
    pub(super) fn new(alphabet: Alphabet, arity: usize) -> Result<Self> {
        let count = table_width(&alphabet)?;
        let json = |letter| letter_to_json(letter, &alphabet).to_string();
        Ok(Self { letters: Letter::range(count).map(json).collect(), alphabet, arity })
    }

    fn write_word(&self, word: &[Letter], line: &mut String) {
        write_list(word, line, |letter, line| line.push_str(&self.letters[letter.index()]));
    }

    fn read_child(&self, child: &Value, nodes: usize) -> Result<Edge> {
        let Some([letter, node]) = child.as_array().map(Vec::as_slice) else {
            return Err(Error::input("a child must be [letter, node]"));
        };
        let target = node.as_u64().filter(|&node| node < nodes as u64);
        let target =
            target.ok_or_else(|| Error::input(format!("a node must be a number below {nodes}")))?;
        let letter = letter_from_json(letter, &self.alphabet)?;
        Ok(Edge { letter, target: State::at(target as usize) })
    }
}

/// A query that requests and counterexamples can carry.
pub trait Spelled: Sized {
    /// Its outline, for messages.
    const SHAPE: &'static str;

    /// Appends its fields, with no braces around them, to `line`.
    fn write_fields(&self, spelling: &Spelling, line: &mut String);

    /// Reads it from an object.
    fn read_fields(spelling: &Spelling, fields: &Value) -> Result<Self>;

    /// The query as a finite word, if it is one.
    fn as_word(&self) -> Option<&Word> {
        None
    }
}

impl Spelled for Word {
    const SHAPE: &'static str = r#"{"word":[...]}"#;

    fn as_word(&self) -> Option<&Word> {
        Some(self)
    }

    fn write_fields(&self, spelling: &Spelling, line: &mut String) {
        line.push_str(r#""word":"#);
        spelling.write_word(self, line);
    }

    fn read_fields(spelling: &Spelling, fields: &Value) -> Result<Self> {
        match from_json(fields, &spelling.alphabet)? {
            AnyWord::Finite(word) => Ok(word),
            AnyWord::Infinite(_) => Err(Error::input("a finite word has no \"cycle\"")),
        }
    }
}

impl Spelled for LassoBuf {
    const SHAPE: &'static str = r#"{"word":[...],"cycle":[...]}"#;

    fn write_fields(&self, spelling: &Spelling, line: &mut String) {
        line.push_str(r#""word":"#);
        spelling.write_word(self.stem(), line);
        line.push_str(r#","cycle":"#);
        spelling.write_word(self.cycle(), line);
    }

    fn read_fields(spelling: &Spelling, fields: &Value) -> Result<Self> {
        match from_json(fields, &spelling.alphabet)? {
            AnyWord::Infinite(lasso) => Ok(lasso),
            AnyWord::Finite(_) => Err(Error::input("an infinite word needs a \"cycle\"")),
        }
    }
}

impl Spelled for TreeBuf {
    const SHAPE: &'static str = r#"{"tree":[[[letter,node],...],...]}"#;

    fn write_fields(&self, spelling: &Spelling, line: &mut String) {
        line.push_str(r#""tree":"#);
        write_list(self.nodes(), line, |children, line| {
            write_list(children, line, |Edge { letter, target }, line| {
                let (letter, node) = (&spelling.letters[letter.index()], target.index());
                line.extend(["[", letter, ",", &node.to_string(), "]"]);
            });
        });
    }

    fn read_fields(spelling: &Spelling, fields: &Value) -> Result<Self> {
        if fields.get("tree").is_none() && fields.get("cycle").is_some() {
            let word = LassoBuf::read_fields(spelling, fields)?;
            return uniform_tree(&word, spelling.letters.len(), spelling.arity);
        }
        let nodes = fields["tree"].as_array().filter(|nodes| !nodes.is_empty());
        let nodes = nodes.ok_or_else(|| Error::input("\"tree\" must be a list of nodes"))?;
        let (arity, mut edges) = (spelling.arity, Vec::new());
        for (number, node) in nodes.iter().enumerate() {
            let Some(children) = node.as_array().filter(|children| children.len() == arity) else {
                return Err(Error::input(format!("node {number} must list {arity} children")));
            };
            for child in children {
                edges.push(spelling.read_child(child, nodes.len())?);
            }
        }
        Self::new(spelling.letters.len(), arity, edges)
    }
}

fn write_list<T>(
    items: impl IntoIterator<Item = T>,
    line: &mut String,
    write_item: impl Fn(T, &mut String),
) {
    line.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            line.push(',');
        }
        write_item(item, line);
    }
    line.push(']');
}
