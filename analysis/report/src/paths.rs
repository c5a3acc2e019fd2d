//! A report gets published, so it never shows where on the user's machine a file lies.

use std::cmp::Reverse;

use brink_dataset::Study;

/// The results may come from another system than the one that reports on them.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// `path` if it stays within the folder that it starts from, and otherwise only the name of its file.
pub(crate) fn shown(path: &str) -> &str {
    let leaves_folder = path.starts_with(SEPARATORS)
        || path.split(SEPARATORS).any(|part| part == ".." || part.ends_with(':'));
    if leaves_folder { path.rsplit(SEPARATORS).next().unwrap_or(path) } else { path }
}

/// The study's text, with the path of each file that it refers to as that is [`shown`].
pub(crate) fn hidden_in(study: &Study) -> String {
    let mut paths: Vec<_> = study.files.keys().chain(study.packs.keys()).collect();
    // One path may end with another.
    paths.sort_by_key(|path| Reverse(path.len()));
    paths.into_iter().filter(|path| shown(path) != *path).fold(study.text.clone(), |text, path| {
        // Between double quotes, TOML doubles each backslash.
        text.replace(&path.replace('\\', r"\\"), shown(path)).replace(path, shown(path))
    })
}
