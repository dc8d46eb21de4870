//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use crate::{Error, Result};

/// Replaces the file at `path` in one step, so that a failure leaves it as it was.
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
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // Renaming would replace a device or a pipe instead of writing to it.
        return fs::write(path, contents);
    }
    let path =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let mut file = tempfile::Builder::new()
        .prefix(".lariat-")
        .make_in(path.parent().unwrap_or(&path), |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(contents)?;
    file.persist(&path)?;
    Ok(())
}
