//! Journals and oracles' replies, for each kind of learner.

use lariat::automata::{Alphabet, LassoBuf, TreeBuf};
use lariat::learn::{Comparison, Dfa, Mealy, Roca, Trees, Weak};
use lariat::model::{Edge, Letter};
use lariat::teach::{Codec, Protocol, Replay};

/// A codec over the events `a` and `b`, and one over the propositions `p` and `q`.
fn codecs<K: Protocol>(arity: usize) -> impl Iterator<Item = Codec<K>> {
    let alphabets = [Alphabet::events(["a", "b"]), Alphabet::propositions(["p", "q"])];
    alphabets.into_iter().flatten().flat_map(move |alphabet| Codec::with_arity(alphabet, arity))
}

pub fn journal(data: &[u8]) -> bool {
    fn reads<K: Protocol>(data: &[u8], arity: usize) -> bool {
        codecs::<K>(arity).any(|codec| Replay::read(data, &codec).is_ok())
    }
    reads::<Dfa>(data, 1)
        | reads::<Mealy>(data, 1)
        | reads::<Weak>(data, 1)
        | reads::<Trees>(data, 2)
        | reads::<Roca>(data, 1)
}

pub fn reply(data: &[u8]) -> bool {
    let word = vec![Letter(0), Letter(1)];
    let tree = TreeBuf::new(2, 2, vec![Edge::default(); 2]).expect("the tree is valid");
    answers::<Dfa>(data, &word, 1)
        | answers::<Mealy>(data, &word, 1)
        | answers::<Weak>(data, &LassoBuf::new(&[], &word), 1)
        | answers::<Trees>(data, &tree, 2)
}

/// A counterexample that is accepted must be written and read back the same.
fn answers<K: Protocol>(data: &[u8], query: &K::Query, arity: usize) -> bool {
    let mut accepted = Codec::<K>::read_answer(query, data).is_ok();
    for codec in codecs::<K>(arity) {
        if let Ok(Comparison::Different(counterexample)) = codec.read_comparison(data) {
            let mut line = String::new();
            codec.write_comparison(Some(&counterexample), &mut line);
            let again = codec.read_comparison(line.as_bytes());
            assert!(
                matches!(again, Ok(Comparison::Different(it)) if it == counterexample),
                "{line}"
            );
            accepted = true;
        }
    }
    accepted
}
