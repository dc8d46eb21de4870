//! How many queries the methods ask.

use lariat::search::Method;

use crate::search::instances::{
    Family, Instance, all_but, automaton, avoiding, everything, mean_costs, word,
};

#[test]
fn fast_halves_the_queries_on_random_instances() {
    for family in
        [Family::Deterministic, Family::Nondeterministic, Family::Tree(2), Family::Tree(3)]
    {
        let [fast, paper] = mean_costs(Instance::failing(11, family, 12).take(200));
        assert!(2.0 * fast <= paper, "{family:?}: {fast} against {paper}");
    }
}

#[test]
fn fast_asks_a_tenth_when_one_long_lasso_is_bad() {
    let [fast, paper] = mean_costs(Instance::needles(12).take(4));
    assert!(10.0 * fast <= paper, "{fast} against {paper}");
}

#[test]
fn abbaccadd() {
    let instance = Instance::infinite(everything(4), all_but(4, &[], &word("abbaccadd")));
    assert!(instance.cost(Method::Fast) <= 110);
    // The count that the paper's algorithms give when pairs of lengths go by their sum.
    assert_eq!(instance.cost(Method::Paper), 1050);
}

#[test]
fn a_long_stem_or_cycle_in_the_model_fits_the_default_budget() {
    let chain: String = (1..=1000).map(|next| format!("{}*:a{next} ", next - 1)).collect();
    let instance = |last: &str| {
        let model = automaton(2, &format!("{chain}1000*:{last}"));
        Instance::infinite(model, avoiding(2, &word("b")))
    };
    assert!(instance("a1000,b1000").cost(Method::Fast) < 20);
    assert!(instance("a0,b0").cost(Method::Fast) < 20);
}
