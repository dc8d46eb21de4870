//! The exact teacher for a Mealy machine.
