//! The manual's shell examples run, and print what it says they do. Its Rust examples are doctests.
#![cfg(unix)]

mod command;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> =
        docs.filter(|path| path.extension().is_some_and(|e| e == "md")).collect();
    pages.extend(["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)));
    pages
}

/// Each command that starts with `nonant`, and the output shown under it in a `console` block.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        for line in body.replace("\\\n", "").lines() {
            match (language, line.strip_prefix("$ ")) {
                ("sh", _) => examples.push((line.into(), String::new())),
                ("console", Some(command)) => examples.push((command.into(), String::new())),
                ("console", None) => examples.last_mut().unwrap().1 += &format!("{line}\n"),
                _ => {}
            }
        }
    }
    examples.retain(|(line, _)| line.starts_with("nonant ") && !line.starts_with("nonant serve"));
    examples
}

fn shell(script: &str, folder: &Path) -> String {
    let script = format!("nonant() {{ \"$NONANT\" \"$@\"; }}\n{script}");
    let done = Command::new("bash")
        .args(["-e", "-o", "pipefail", "-c", &script])
        .env("NONANT", env!("CARGO_BIN_EXE_nonant"))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(done.status.success(), "{script}\n{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&done.stdout).into_owned()
}

#[test]
fn shell_examples_run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.join("examples")).unwrap();
    fs::write(folder.join("puzzle.txt"), command::NEWSPAPER).unwrap();
    let files_that_a_reader_would_have = "
        nonant generate --count 5 --seed 1 | tee puzzles.txt > puzzles.sdm
        nonant convert --to opensudoku puzzles.txt > book.opensudoku
        nonant convert --to sdk puzzle.txt > stuck.sdk";
    shell(files_that_a_reader_would_have, folder);
    let all: Vec<_> =
        pages().iter().flat_map(|page| examples(&fs::read_to_string(page).unwrap())).collect();
    assert!(all.len() > 15);
    for (line, shown) in all {
        let printed = shell(&line, folder);
        assert!(shown.is_empty() || printed == shown, "{line} printed\n{printed}");
    }
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{page:?} links to {target}");
        }
    }
}
