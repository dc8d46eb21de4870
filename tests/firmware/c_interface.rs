//! Builds the archive, and runs the C examples and the C tests against it.

use crate::common::project;

fn make(sources: &str) -> String {
    let output = std::process::Command::new("make")
        .current_dir(project("c-examples"))
        .arg(concat!("LARIAT=", env!("CARGO_BIN_EXE_lariat")))
        .arg(concat!("CARGO=", env!("CARGO")))
        .arg(if cfg!(debug_assertions) { "PROFILE=dev" } else { "PROFILE=release" })
        // Examples bring in the tests' features, so the library is not compiled a second time.
        .arg("SELECTION=--workspace --exclude lariat-python --lib --examples")
        .arg(format!("SOURCE_DIR={sources}"))
        .output()
        .expect("make is installed");
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{out}{errors}");
    out.into_owned()
}

#[test]
fn c_programs_give_their_expected_results() {
    assert!(make(".").contains("caught `move`"));
    assert!(make("../tests/firmware").contains("== abi"));
    assert!(make("../tests/mealy").contains("== hosted"));
    assert!(make("../tests/search").contains("== careless"));
}
