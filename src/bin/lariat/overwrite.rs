//! Refuses a call that would write over a file that it also reads or writes.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use lariat::{Error, Result};

/// The arguments that name a file to write. Every other path is read.
const OUTPUTS: [&str; 4] = ["output", "draw", "junit", "journal"];

/// Checks the paths of the innermost command in `matches`.
pub fn refuse(matches: &ArgMatches) -> Result<()> {
    let innermost = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    let Some((command, matches)) = innermost.last() else { return Ok(()) };
    let paths = matches.ids().flat_map(|id| {
        let paths = matches.try_get_many::<PathBuf>(id.as_str()).ok().flatten();
        paths.into_iter().flatten().map(move |path| (id.as_str(), path))
    });
    let paths: Vec<_> = paths.collect();
    // In this order, so that the journal is the one that would be lost.
    let outputs = OUTPUTS.iter().flat_map(|&flag| paths.iter().filter(move |(id, _)| *id == flag));
    for &(flag, output) in outputs {
        // A model may take the place of its earlier version. `convert` checks that it is one.
        let is_update = |id: &str| {
            flag == "output" && (id == "previous" || (command, id) == ("convert", "model"))
        };
        let mut others = paths.iter().filter(|&&(id, _)| id != flag && !is_update(id));
        if let Some((id, _)) = others.find(|(_, path)| is_same_file(output, path)) {
            // The two models of a comparison are called A and B.
            let role = if id.len() == 1 { "model".into() } else { id.replace('_', " ") };
            return Err(refusal(flag, output, &role));
        }
    }
    Ok(())
}

/// The error for an `output`, given by `flag`, that is also the command's `role`.
pub fn refusal(flag: &str, output: &Path, role: &str) -> Error {
    Error::input(format!("--{flag} would overwrite the {role}"))
        .in_file(output.display())
        .with_help("write to another file")
}

/// Whether writing `output` changes the ordinary file `other`, which may not exist yet.
pub fn is_same_file(output: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| match path.canonicalize() {
        Ok(path) => path.is_file().then_some(path),
        Err(_) => {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    };
    let other = if other == Path::new("-") { Path::new("/dev/stdin") } else { other };
    output != Path::new("-") && resolve(output).is_some_and(|output| resolve(other) == Some(output))
}
