//! `regraft init`

use std::path::PathBuf;

use anyhow::Result;

use super::new_files::write_all_new;

/// Write a starter experiment, DIR/quick.yaml, with a small subject and its faults
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft init demo && regraft run demo/quick.yaml")]
pub(super) struct Args {
    /// The folder to write to; no file in it is overwritten
    dir: PathBuf,
}

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../../../../", $path)))),*]
    };
}

const MATRIX: &str = include_str!("../../../../experiments/quick.yaml");
const SUBJECT: &[(&str, &str)] = &embed![
    "faults/demo/subject.yaml",
    "faults/demo/src/billing.py",
    "faults/demo/src/inventory.py",
    "faults/demo/src/test_shop.py",
    "faults/demo/fault-01.yaml",
    "faults/demo/fault-02.yaml",
    "faults/demo/fault-03.yaml",
    "faults/demo/fault-04.yaml",
    "faults/demo/fault-05.yaml",
    "faults/demo/fault-06.yaml",
];

pub(super) fn run(args: &Args) -> Result<()> {
    let matrix = MATRIX.replace("../faults/", "faults/");
    let files = [&[("quick.yaml", matrix.as_str())], SUBJECT].concat();
    let files = (files.iter()).map(|(name, text)| (args.dir.join(name), text.as_bytes()));
    write_all_new(&Vec::from_iter(files))?;
    let matrix = args.dir.join("quick.yaml").display().to_string();
    tracing::info!("Next: regraft run {}", shlex::try_quote(&matrix)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::experiment::matrix::Matrix;

    #[test]
    fn the_starter_is_the_bundled_quick_experiment() {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().join("new");
        run(&Args { dir: dir.clone() }).unwrap();
        let bundled = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments/quick.yaml");
        let [starter, bundled] =
            [dir.join("quick.yaml"), bundled].map(|path| Matrix::load(&path).unwrap());
        let cells =
            |it: &Matrix| Vec::from_iter(it.cells().into_iter().map(|it| (it.key, it.settings)));
        assert_eq!(cells(&starter), cells(&bundled));
        let targets = |matrix: &Matrix| matrix.faults[0].subject().prepare(None).unwrap().targets;
        assert_eq!(targets(&starter), targets(&bundled));
    }
}
