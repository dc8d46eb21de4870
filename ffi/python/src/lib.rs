//! `lariat._native`: the library's jobs for the Python package, which adds defaults and docstrings.

mod jobs;
mod learning;
mod model;
mod monitor;
mod running;
mod system;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::jobs::{check, compile, diff, equiv};
    #[pymodule_export]
    use super::learning::{learn, learn_logs, test};
    #[pymodule_export]
    use super::model::{Model, load, parse};
    #[pymodule_export]
    use super::monitor::Monitor;
    #[pymodule_export]
    use super::running::Error;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
