//! A folder of fixes, with a file of JSON lines for each repository.

use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regraft_core::source::SourceFile;
use serde::{Deserialize, Serialize};

/// One commit's change to one file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Fix {
    pub commit: String,
    pub path: String,
    pub old: String,
    pub new: String,
    /// The lines that the commit adds to tests.
    pub tests: String,
}

impl Fix {
    pub(crate) fn file(&self, text: &str) -> SourceFile {
        SourceFile {
            path: self.path.clone(),
            bytes: text.into(),
        }
    }
}

/// What a repository's fixes may be used for. Its name alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Split {
    Training,
    /// For choosing features and settings.
    Validation,
    /// For the figures that are reported.
    Test,
}

pub(crate) struct Repository {
    pub name: String,
    path: PathBuf,
}

impl Repository {
    pub(crate) fn new(corpus: &Path, name: &str) -> Self {
        Self {
            name: name.into(),
            path: corpus.join(format!("{name}.jsonl")),
        }
    }

    /// Those of some splits, in the order of their names.
    pub(crate) fn all(corpus: &Path, splits: &[Split]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for entry in fs_err::read_dir(corpus)? {
            let name = entry?.file_name();
            let name = name.to_string_lossy();
            all.extend(name.strip_suffix(".jsonl").map(|it| Self::new(corpus, it)));
        }
        all.retain(|it| splits.contains(&it.split()));
        ensure!(
            !all.is_empty(),
            "{} holds no repository of that split; run `collect` first",
            corpus.display()
        );
        all.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(all)
    }

    fn split(&self) -> Split {
        match blake3::hash(self.name.as_bytes()).as_bytes()[0] % 10 {
            0 | 1 => Split::Test,
            2 | 3 => Split::Validation,
            _ => Split::Training,
        }
    }

    pub(crate) fn read(&self) -> Result<Vec<Fix>> {
        let reader = BufReader::new(fs_err::File::open(&self.path)?);
        let fixes = serde_json::Deserializer::from_reader(reader).into_iter();
        (fixes.collect::<Result<_, _>>()).with_context(|| self.path.display().to_string())
    }

    pub(crate) fn write(&self, fixes: &[Fix]) -> Result<()> {
        let mut writer = BufWriter::new(fs_err::File::create(&self.path)?);
        for fix in fixes {
            serde_json::to_writer(&mut writer, fix)?;
            writeln!(writer)?;
        }
        Ok(writer.flush()?)
    }
}
