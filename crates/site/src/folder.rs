//! Replacing the files in a folder without harming anything that we did not write.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

/// Lists what the last build wrote, a path a line.
const RECORD: &str = ".rehearse-files";

/// Writes `files` and removes those of the last call that are no longer among them.
///
/// Everything is first written aside, so a failure such as a full disk leaves the folder as it was.
pub fn write(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let record = std::fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let is_inside = |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let earlier: BTreeSet<&str> = record.lines().filter(is_inside).collect();
    for (name, contents) in files {
        let path = folder.join(name);
        let is_ours = earlier.contains(&**name) && !path.is_dir();
        let is_blocked = path.ancestors().skip(1).any(Path::is_file);
        if is_blocked || (path.exists() && !is_ours && std::fs::read(&path).ok().as_ref() != Some(contents)) {
            let message = format!(
                "something that Rehearse did not write is in the way of {}; move it or choose another folder",
                path.display()
            );
            return Err(io::Error::new(ErrorKind::AlreadyExists, message));
        }
    }

    std::fs::create_dir_all(folder)?;
    let aside = tempfile::Builder::new().prefix(".rehearse-").tempdir_in(folder)?;
    for (index, (_, contents)) in files.iter().enumerate() {
        std::fs::write(aside.path().join(index.to_string()), contents)?;
    }
    let current: BTreeSet<&str> = files.iter().map(|(name, _)| &**name).collect();
    let save_record = |names: &BTreeSet<&str>| {
        std::fs::write(aside.path().join(RECORD), names.iter().flat_map(|name| [name, "\n"]).collect::<String>())?;
        std::fs::rename(aside.path().join(RECORD), folder.join(RECORD))
    };
    // Both sets are on record while both may be on disk, so a build that is killed here can be repeated.
    save_record(&(&earlier | &current))?;
    for (index, (name, _)) in files.iter().enumerate() {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::rename(aside.path().join(index.to_string()), path)?;
    }
    for stale in (&earlier - &current).into_iter().map(|name| folder.join(name)).filter(|path| path.is_file()) {
        std::fs::remove_file(stale)?;
    }
    save_record(&current)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &[&str]) -> Vec<(String, Vec<u8>)> {
        names.iter().map(|name| (name.to_string(), b"ours".to_vec())).collect()
    }

    #[test]
    fn a_rebuild_removes_only_its_own_stale_files() {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), &files(&["index.html", "assets/old.js"])).unwrap();
        std::fs::write(folder.path().join("assets/CNAME"), "hers").unwrap();
        write(folder.path(), &files(&["index.html", "assets/new.js"])).unwrap();
        let exists = ["assets/old.js", "assets/new.js", "assets/CNAME"].map(|name| folder.path().join(name).exists());
        assert_eq!(exists, [false, true, true]);
    }

    #[test]
    fn a_foreign_file_in_the_way_stops_the_build_before_it_writes() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("index.html"), "hers").unwrap();
        assert!(write(folder.path(), &files(&["bank.json", "index.html"])).is_err());
        assert_eq!(std::fs::read_to_string(folder.path().join("index.html")).unwrap(), "hers");
        assert!(!folder.path().join("bank.json").exists());
    }
}
