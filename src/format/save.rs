//! Writing a file whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Error, Result};

/// Replaces the file at `path` in one step, so that a failure or a power cut leaves it whole.
///
/// A device, a pipe or an open file such as `/dev/stdout` is written to, after what it holds.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("door.ltl");
/// lariat::format::save(&path, b"G(open -> F close)")?;
/// assert_eq!(std::fs::read(&path)?, b"G(open -> F close)");
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the operating system refuses to create, write or rename the file.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents).map_err(|error| Error::from(error).in_file(path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match descriptor(path).as_deref() {
        // These share their position with whatever else is printed.
        Some("1") => return io::stdout().write_all(contents).and_then(|()| io::stdout().flush()),
        Some("2") => return io::stderr().write_all(contents),
        None if existing.as_ref().is_none_or(fs::Metadata::is_file) => {}
        // Renaming would replace it instead of writing to it.
        _ => return fs::File::options().append(true).open(path)?.write_all(contents),
    }
    let path =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new()
        .prefix(".lariat-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // The new name lasts once the folder is synced. Not every system can do that, and the file is
    // whole either way.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The number of the open file that `path` names, as `/dev/stdout` and `/dev/fd/3` do.
fn descriptor(path: &Path) -> Option<String> {
    const MAX_LINKS: usize = 40;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let is_descriptor = |link: &PathBuf| {
        link.parent().and_then(|folder| fs::canonicalize(folder).ok()).as_ref()
            == Some(&descriptors)
    };
    let mut links = std::iter::successors(std::path::absolute(path).ok(), follow).take(MAX_LINKS);
    Some(links.find(is_descriptor)?.file_name()?.to_string_lossy().into_owned())
}
