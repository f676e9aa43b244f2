//! Diffs, as `patch` and `git apply` read them.

use std::fs;
use std::process::Command;

use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Level;
use regraft_core::source::SourceFile;

use crate::samples::{AWKWARD, awkward_files, file, program, random_patch, rng};

pub(crate) fn assert_applies(originals: &[SourceFile], variant: &Variant) {
    for tool in [["patch", "-p1", "-i"], ["git", "apply", "--"]] {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        for SourceFile { path, bytes } in originals {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), bytes).unwrap();
        }
        fs::write(root.join("change.diff"), variant.diff(originals)).unwrap();
        let output = Command::new(tool[0])
            .args(&tool[1..])
            .arg("change.diff")
            .current_dir(root)
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CEILING_DIRECTORIES", root.parent().unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{tool:?}: {output:?}");
        for (file, bytes) in variant.changed() {
            let path = &originals[*file].path;
            assert_eq!(
                &fs::read(root.join(path)).unwrap(),
                bytes,
                "{tool:?}: {path}"
            );
        }
    }
}

#[test]
fn the_diffs_of_random_patches_apply() {
    let mut rng = rng();
    for level in [Level::Line, Level::Statement] {
        let program = program(awkward_files(), level);
        for _ in 0..10 {
            let scattered = (0..30).map(|_| random_patch(&mut rng, &program, 2));
            let patch: Patch = scattered.flat_map(|it| it.edits().to_vec()).collect();
            assert_applies(program.files(), &patch.apply(&program));
        }
    }
}

#[test]
fn diffs_apply_whatever_the_files_name() {
    let names = ["a b/c d.py", "é☃.py", "q\"\\.py", "t\tn\n.py", "end ", "-x"];
    let originals = names.map(|name| file(name, "a\n"));
    let changes = (0..names.len()).map(|file| (file, b"b\n".to_vec()));
    assert_applies(&originals, &Variant::new(&originals, changes));
}

#[test]
fn diffs_apply_at_the_ends_of_files() {
    let contents = ["", "\n", "a", "a\n", "a\r\n", "a\nb", "b\na\n"];
    let pairs = contents
        .iter()
        .flat_map(|old| contents.map(|new| (*old, new)));
    let originals = pairs.clone().enumerate();
    let originals = Vec::from_iter(originals.map(|(n, (old, _))| file(&n.to_string(), old)));
    let changes = pairs.map(|(_, new)| new.into()).enumerate();
    assert_applies(&originals, &Variant::new(&originals, changes));
}

#[test]
fn a_diff_shows_only_what_changed() {
    let originals = [file("same.py", AWKWARD), file("m.py", "1\n2\n3\n4\n5\n6")];
    let changes = [(1, "1\n2\n3\n4\nx\n6".into()), (0, AWKWARD.into())];
    assert_eq!(
        String::from_utf8(Variant::new(&originals, changes).diff(&originals)).unwrap(),
        "--- a/m.py\n+++ b/m.py\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+x\n 6\n\
         \\ No newline at end of file\n"
    );
}
