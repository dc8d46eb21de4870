//! Where the model goes, checked before the first query rather than after the last.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf, absolute};

use serde_json::Value;

use super::task::LearnOptions;
use crate::api::{LoadedModel, diff};
use crate::automata::Document;
use crate::format::{self, Format};
use crate::{Error, Remedy, Result};

/// Saves a model if `options` say where, and adds that and what has changed since any previous model
/// to the report. Gives what went wrong.
pub(super) fn deliver(
    document: &Document,
    options: &LearnOptions,
    text: &mut String,
    json: &mut Value,
) -> Vec<Error> {
    let compared = options.previous.as_ref().map(|previous| {
        let (lines, changes) = diff::changes(previous, document)?;
        *text += &format!("\n{lines}");
        json["changes"] = changes;
        Ok(())
    });
    let saved = options.output.as_ref().map(|path| {
        let path = save(document, path, options)?;
        *text += &format!("\nsaved in {}", path.display());
        json["file"] = path.to_string_lossy().into();
        Ok(())
    });
    [compared, saved].into_iter().flatten().filter_map(Result::err).collect()
}

/// Saves a model in its own format, and tells where. An unfinished one may know less than a finished
/// one or than the files that it was learned from, so it replaces neither.
fn save(document: &Document, path: &Path, options: &LearnOptions) -> Result<PathBuf> {
    let models = [&options.previous, &options.spec].into_iter().flatten().map(LoadedModel::name);
    let names = models.chain(options.traces.iter().map(|trace| trace.name.as_deref()));
    let inputs: Vec<_> = names.flatten().map(Path::new).chain(options.journal.as_deref()).collect();
    let mut path = path.to_owned();
    if document.unfinished {
        path.as_mut_os_string().push(".unfinished");
        while inputs.iter().any(|input| same(input, &path)) {
            path.as_mut_os_string().push(".unfinished");
        }
    }
    let text = format::write(document, Format::native(&document.model))?;
    format::save(&path, text.as_bytes()).map(|()| path)
}

/// Refuses a `path` that cannot be written, is named for another `format`, or is the `journal`.
pub(super) fn check(path: &Path, format: Format, journal: Option<&Path>) -> Result<()> {
    let outcome = if journal.is_some_and(|journal| same(journal, path)) {
        Err(Error::input("the model would overwrite the journal"))
    } else {
        check_extension(path, format).and_then(|()| check_writable(path))
    };
    outcome.map_err(|error| error.in_file(path.display()))
}

/// Only a model's own format keeps both the model and the evidence for it.
fn check_extension(path: &Path, format: Format) -> Result<()> {
    match path.extension().map(OsStr::display) {
        Some(found) if Format::of_path(path) != Some(format) => {
            Err(Error::input(format!("this kind of model is saved as {format}, not .{found}"))
                .with_remedy(Remedy::Convert, "other files can be made from that one"))
        }
        _ => Ok(()),
    }
}

fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(Error::input("this is a folder; name a file in it"));
    } else if path.is_file() {
        File::options().append(true).open(path)?;
    } else if path.exists() {
        // Opening a pipe to try it would show its reader the end.
        return Ok(());
    }
    let path = resolve(path)?;
    tempfile::tempfile_in(path.parent().unwrap_or(&path))
        .map(drop)
        .map_err(|error| Error::input(format!("cannot write in this folder: {}", error.kind())))
}

fn same(one: &Path, other: &Path) -> bool {
    matches!((resolve(one), resolve(other)), (Ok(one), Ok(other)) if one == other)
}

fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    path.canonicalize().or_else(|_| absolute(path))
}
