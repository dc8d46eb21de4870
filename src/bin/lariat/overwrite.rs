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
    for &(flag, output) in paths.iter().filter(|(id, _)| OUTPUTS.contains(id)) {
        // A model may take the place of its earlier version. `convert` checks that it is one.
        let is_update = |id: &str| {
            flag == "output" && (id == "previous" || (command, id) == ("convert", "model"))
        };
        let clashes = |&(id, path): &(&str, &PathBuf)| {
            id != flag && !is_update(id) && is_same_file(output, path)
        };
        if paths.iter().any(clashes) {
            return Err(refusal(flag, output));
        }
    }
    Ok(())
}

pub fn refusal(flag: &str, output: &Path) -> Error {
    Error::input(format!("--{flag} would overwrite a file that this command also uses"))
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
