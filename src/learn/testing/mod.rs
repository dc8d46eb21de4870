//! Testing a finite hypothesis when the teacher cannot compare.
