//! The manual's commands run, and its links lead somewhere.
//!
//! The `sh` blocks of a page run in order, in one scratch folder that holds `demo/` from
//! `regraft init`, `examples/`, `experiments/` and `faults/`. A comment on the line before a block
//! changes that:
//!
//! - `<!-- not run: REASON -->`: its `regraft` commands are only parsed.
//! - `<!-- exits CODE -->`: it must end with that code.
//! - `<!-- file: PATH -->`: a block of any language is saved for the later ones.

mod page;

use std::cell::LazyCell;
use std::path::Path;

use page::{Page, Treatment};

use crate::lab::{Lab, REGRAFT, repository, texts};

fn pages() -> Vec<Page> {
    let root = glob::Pattern::escape(repository().to_str().unwrap());
    let patterns = ["*.md", "docs/**/*.md"].into_iter();
    let paths = patterns.flat_map(|it| glob::glob(&format!("{root}/{it}")).unwrap());
    paths.map(|path| Page::read(path.unwrap())).collect()
}

#[test]
fn its_commands_run() {
    let programs = Path::new(REGRAFT).parent().unwrap().display();
    let search_path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let (mut ran, mut failures) = (0, Vec::new());
    for page in pages() {
        let lab = LazyCell::new(scratch);
        for block in &page.blocks {
            let expected = match &block.treatment {
                Treatment::Run { code } => *code,
                Treatment::Save { path } => {
                    lab.write(path, &block.text);
                    continue;
                }
                Treatment::Parse => continue,
            };
            let mut shell = lab.program("bash");
            shell.args(["-euo", "pipefail", "-c", &block.text]);
            let output = shell.env("PATH", &search_path).output().unwrap();
            ran += 1;
            if output.status.code() != Some(expected) {
                let messages = String::from_utf8_lossy(&output.stderr);
                failures.push(format!("{}: {}\n{messages}", block.place, output.status));
                break;
            }
        }
    }
    assert!(ran > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

fn scratch() -> Lab {
    let lab = Lab::empty();
    let shipped = ["examples", "experiments", "faults"].map(|it| repository().join(it));
    let mut copy = lab.program("cp");
    texts(copy.arg("-R").args(shipped).arg(".").output().unwrap(), 0);
    lab.printed("init demo");
    lab
}

#[test]
fn the_commands_that_are_not_run_are_well_formed() {
    let (mut parsed, mut failures) = (0, Vec::new());
    for block in pages().iter().flat_map(|page| &page.blocks) {
        if block.treatment != Treatment::Parse {
            continue;
        }
        for args in calls_of_regraft(&block.text) {
            parsed += 1;
            let command = regraft::command_line().no_binary_name(true);
            match command.try_get_matches_from(&args) {
                Err(error) if error.use_stderr() => {
                    failures.push(format!("{}: {error}", block.place));
                }
                _ => {}
            }
        }
    }
    assert!(parsed > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

/// The arguments of each call in a shell script, directly or through `cargo run`.
fn calls_of_regraft(script: &str) -> Vec<Vec<String>> {
    let is_operator = |word: &String| {
        let word = word.trim_start_matches(char::is_numeric);
        word.starts_with(['&', '|', ';', '<', '>'])
    };
    let mut calls = Vec::new();
    for line in script.replace("\\\n", " ").replace("; ", " ; ").lines() {
        let words = shlex::Shlex::new(line).collect::<Vec<_>>();
        for command in words.split(is_operator) {
            let is_prefix = |word: &&str| word.contains('=') || ["do", "time"].contains(word);
            let words = command.iter().map(String::as_str).skip_while(is_prefix);
            let args = match &Vec::from_iter(words)[..] {
                ["cargo", "run", "--release", "--", args @ ..] => args.to_vec(),
                [program, args @ ..] if Path::new(program).ends_with("regraft") => args.to_vec(),
                _ => continue,
            };
            calls.push(args.into_iter().map(String::from).collect());
        }
    }
    calls
}

#[test]
fn calls_are_found_among_other_commands() {
    let script = "cd x && A=1 regraft run 'a b' \\\n  --jobs 2 2>log | head # regraft no\n\
                  cargo run --release -- init d; echo regraft";
    let expected = [vec!["run", "a b", "--jobs", "2"], vec!["init", "d"]];
    assert_eq!(calls_of_regraft(script), expected);
}

#[test]
fn its_links_resolve() {
    let mut broken = Vec::new();
    for page in pages() {
        for (place, link) in page.links.iter().filter(|(_, link)| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                file => page.path.with_file_name(file),
            };
            let has_anchor = || Page::read(target.clone()).anchors.contains(anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{place}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}
