//! Learning a DFA, by classification tree or by Angluin's L*.

mod learner;

pub(crate) use learner::DfaLearner;
