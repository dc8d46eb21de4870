//! Loading models from files, standard input and formulas.
