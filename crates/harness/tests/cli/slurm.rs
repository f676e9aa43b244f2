//! What `scripts/slurm-submit` asks of `sbatch`. `scripts/test-slurm` runs it on a real Slurm.

use crate::lab::{Lab, REGRAFT, assert_contains, repository, texts};

#[test]
fn an_array_option_reaches_the_shards_and_not_the_merge() {
    let lab = Lab::new();
    lab.write_executable("bin/sbatch", "#!/bin/sh\necho \"$@\" >>calls\necho 7\n");
    let path = std::env::var("PATH").unwrap();
    let path = format!("{}:{path}", lab.path("bin").display());
    let submit = |options: &str, code| {
        lab.write("calls", "");
        let mut script = lab.program(repository().join("scripts/slurm-submit").to_str().unwrap());
        script.env("PATH", &path).env("REGRAFT", REGRAFT);
        script.args(["m.yaml", "out", "8"]).args(options.split(' '));
        texts(script.output().unwrap(), code).1
    };
    for (options, array) in [
        ("--time=5", "0-7 "),
        ("--array=0-7%2 --time=5", "0-7%2 "),
        ("--time=5 -a %3", "0-7%3 "),
        ("-a3,5 --time=5", "3,5 "),
    ] {
        submit(options, 0);
        let calls = lab.read("calls");
        let (shards, merge) = calls.split_once('\n').unwrap();
        assert_contains(shards, &format!(".log --time=5 --array={array}"));
        assert_contains(merge, ".log --time=5 --dependency=afterany:7 ");
    }
    assert_contains(&submit("--array=1-8", 2), "the shards are 0 to 7");
}
