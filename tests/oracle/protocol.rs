//! The spelling of requests and replies.

use lariat::automata::{Alphabet, LassoBuf, TreeBuf};
use lariat::learn::{Comparison, Dfa, Mealy, Trees, Weak};
use lariat::model::{Edge, Letter, State};
use lariat::teach::{Codec, Protocol};

const A: Letter = Letter(0);
const B: Letter = Letter(1);

fn codec<K: Protocol>() -> Codec<K> {
    Codec::with_arity(Alphabet::events(["a", "b"]).unwrap(), 2).unwrap()
}

fn request<K: Protocol>(codec: &Codec<K>, query: K::Query) -> String {
    let mut line = String::new();
    codec.write_request(&query, &mut line);
    assert_eq!(codec.read_query(&serde_json::from_str(&line).unwrap()).unwrap(), query);
    line
}

fn tree(children: [(Letter, u32); 4]) -> TreeBuf {
    let edges = children.map(|(letter, node)| Edge { letter, target: State(node) });
    TreeBuf::new(2, 2, edges.into()).unwrap()
}

#[test]
fn requests_are_spelled_as_documented() {
    assert_eq!(request(&codec::<Dfa>(), vec![A, B]), r#"{"ask":"member","word":["a","b"]}"#);
    assert_eq!(request(&codec::<Mealy>(), vec![]), r#"{"ask":"outputs","word":[]}"#);
    assert_eq!(
        request(&codec::<Trees>(), tree([(A, 0), (B, 1), (B, 1), (B, 1)])),
        r#"{"ask":"tree","tree":[[["a",0],["b",1]],[["b",1],["b",1]]]}"#
    );
    let valuations = Codec::<Weak>::new(Alphabet::propositions(["p", "q"]).unwrap()).unwrap();
    assert_eq!(
        request(&valuations, LassoBuf::new(&[Letter(3)], &[Letter(0), Letter(2)])),
        r#"{"ask":"member","word":[["p","q"]],"cycle":[[],["q"]]}"#
    );
    let awkward = Codec::<Dfa>::new(Alphabet::events(["\"\\\n é"]).unwrap()).unwrap();
    assert_eq!(request(&awkward, vec![A]), r#"{"ask":"member","word":["\"\\\n é"]}"#);
}

#[test]
fn a_lasso_stands_for_the_tree_of_that_one_word() {
    let reply = codec::<Trees>().read_comparison(br#"{"word":["a"],"cycle":["b"]}"#).unwrap();
    assert_eq!(reply, Comparison::Different(tree([(A, 1), (A, 1), (B, 1), (B, 1)])));
}

#[test]
fn a_malformed_counterexample_is_explained() {
    fn refuses<K: Protocol>(reply: &str, phrase: &str) {
        let error = codec::<K>().read_comparison(reply.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(phrase), "{reply}: {error}");
    }
    refuses::<Dfa>("false", "true, or a counterexample");
    refuses::<Dfa>(r#"{"error":"busy"}"#, "reports an error: busy");
    refuses::<Dfa>(r#"{"word":["zzz"]}"#, "zzz");
    refuses::<Dfa>(r#"{"word":[],"cycle":["a"]}"#, "a finite word");
    refuses::<Weak>(r#"{"word":["a"]}"#, "cycle");
    refuses::<Weak>(r#"{"word":["a"],"cycle":[]}"#, "cycle");
    refuses::<Trees>(r#"{"tree":[]}"#, "list of nodes");
    refuses::<Trees>(r#"{"tree":[[["a",0]]]}"#, "2 children");
    refuses::<Trees>(r#"{"tree":[[["a",0],["a",4294967296]]]}"#, "below 1");
    refuses::<Trees>(r#"{"tree":[[["a",0],"a"]]}"#, "[letter, node]");
}
