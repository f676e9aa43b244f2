//! Reads a file through libclang, which is loaded only when it is first needed.

mod expressions;
mod layouts;
mod statements;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock};

use clang::diagnostic::Severity;
use clang::{Clang, Index, Unsaved};
use regraft_core::source::{SourceFile, Structure};
use regraft_core::{Error, Result};

use self::statements::Reader;
use crate::compilations::Compilations;
use crate::model::Model;

/// Room for libclang's recursion, and for that of the reader.
const STACK_BYTES: usize = 64 << 20;

type Job = Box<dyn FnOnce(&Result<Clang, String>) + Send>;

/// The library's handle belongs to one thread, and a process may have only one.
static THREAD: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        let clang = Clang::new();
        jobs.iter()
            .for_each(|job| drop(catch_unwind(AssertUnwindSafe(|| job(&clang)))));
    };
    drop(
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(work),
    );
    sender
});

/// The compiler's own `stddef.h` and the like, since libclang may be installed without its own.
static BUILT_IN: LazyLock<String> = LazyLock::new(|| {
    let output = Command::new("cc").arg("-print-file-name=include").output();
    let folder = output.map(|it| it.stdout).unwrap_or_default();
    format!("-idirafter{}", String::from_utf8_lossy(&folder).trim())
});

fn with_clang<T: Send + 'static>(
    work: impl FnOnce(&Clang) -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let (sender, answer) = channel();
    let job = move |clang: &Result<Clang, String>| {
        drop(sender.send(clang.as_ref().map_err(String::clone).and_then(work)))
    };
    drop(THREAD.send(Box::new(job)));
    answer
        .recv()
        .unwrap_or(Err("libclang could not be run".into()))
}

/// Fails, with the remedy, unless libclang can be loaded.
pub fn check_libclang() -> Result<()> {
    with_clang(|_| Ok(())).map_err(|why| {
        tracing::debug!("{why}");
        Error::Input(
            "rewriting C expressions needs libclang; install it, as by `apt install libclang1` or \
             `dnf install clang-libs`, or set LIBCLANG_PATH to its folder"
                .into(),
        )
    })
}

/// `source` is the file's text, with each byte at its own offset.
pub(crate) fn read(
    file: &SourceFile,
    source: Arc<str>,
    structure: Structure,
    compilations: &Compilations,
) -> Result<Model, String> {
    let path = compilations.path(&file.path);
    let mut flags = compilations.flags(&file.path).to_vec();
    flags.extend(["-xc", "-Wno-everything", "-ferror-limit=0", &BUILT_IN].map(String::from));
    let generated = compilations.generated.clone();
    with_clang(move |clang| {
        let others = generated
            .iter()
            .map(|(path, text)| Unsaved::new(path, text));
        let files = Vec::from_iter(others.chain([Unsaved::new(&path, &source)]));
        let index = Index::new(clang, false, false);
        let mut parser = index.parser(&path);
        let parser = parser.arguments(&flags).unsaved(&files);
        let unit = parser
            .detailed_preprocessing_record(true)
            .keep_going(true)
            .parse();
        let unit = unit.map_err(|error| error.to_string())?;
        let mut errors = unit.get_diagnostics().into_iter();
        Ok(Model {
            error: errors
                .find(|it| it.get_severity() >= Severity::Error)
                .map(|it| it.to_string()),
            ..Reader::read(&source, &structure, unit.get_entity())
        })
    })
}
