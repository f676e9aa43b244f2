//! Generated libraries with recorded tests, as subjects that no tool or model has seen.

use std::fmt::Write;

use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};

use crate::construct::Construct;
use crate::fragment::Mode;
use crate::generate::{Generator, Purpose, RecordedTest};
use crate::live::PRINTER;
use crate::pool::Pool;
use crate::render;
use crate::rules::{Errors, Rules, Size};

/// A larger subject has more modules, so its cost grows only with its size.
const MODULE_STATEMENTS: usize = 200;

/// The files of a subject.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneratedSubject {
    /// `subject.yaml`, and the modules and their tests under `src/`.
    pub files: Vec<SourceFile>,
    /// The number of modules that faults may go in.
    pub modules: usize,
    /// The statements of those modules.
    pub statements: usize,
    pub tests: usize,
}

impl GeneratedSubject {
    fn add(&mut self, path: String, text: String) {
        let bytes = text.into_bytes();
        self.files.push(SourceFile { path, bytes });
    }
}

pub(crate) fn generate(pool: &Pool, rules: &Rules, seed: u64) -> Result<GeneratedSubject> {
    if rules[Size::Nesting] == 0 {
        return Err(Error::Input(
            "a subject consists of functions; set `nesting` to 1 or more".to_owned(),
        ));
    }
    let total = rules.statements.max(1);
    let mut rules = rules.clone().without(Construct::Print);
    (rules.guards, rules.errors) = (true, Errors::Drop);
    let modules = total.div_ceil(MODULE_STATEMENTS);
    rules.statements = total.div_ceil(modules);
    let libraries = pool.each(modules, |live, number| {
        Generator::new(live, &rules, Purpose::Library, (seed, number as u64)).library()
    })?;
    let mut subject = GeneratedSubject {
        files: Vec::new(),
        modules,
        statements: 0,
        tests: 0,
    };
    let mut suites = Vec::new();
    for (number, (statements, names, tests)) in libraries.iter().enumerate() {
        let module = format!("part_{number}");
        subject.statements += statements.iter().map(|it| it.size()).sum::<usize>();
        subject.tests += tests.len();
        let suite = suite(&module, names, tests);
        subject.add(
            format!("src/{module}.py"),
            render::block(statements, Mode::Plain),
        );
        subject.add(format!("src/test_{module}.py"), suite);
        suites.push(format!("test_{module}"));
    }
    if subject.tests == 0 {
        return Err(Error::Input(
            "no function could be called within these rules; raise their sizes".to_owned(),
        ));
    }
    subject.add("src/printer.py".to_owned(), PRINTER.to_owned());
    let description = format!(
        "# Written by `regraft smith subject` with seed {seed}.\n\
             source: {{path: src}}\n\
             targets: [part_*.py]\n\
             tests: {{runner: unittest, args: [{}]}}\n",
        suites.join(", ")
    );
    subject.add("subject.yaml".to_owned(), description);
    Ok(subject)
}

fn suite(module: &str, names: &[String], tests: &[RecordedTest]) -> String {
    let mut text = format!(
        "import unittest\n\nfrom {module} import {}\nfrom printer import _text\n\n\n\
         class Recorded(unittest.TestCase):\n    maxDiff = None\n",
        names.join(", ")
    );
    for (number, test) in tests.iter().enumerate() {
        let _ = writeln!(text, "\n    def test_{number:03}_{}(self):", test.subject);
        for line in render::block(&test.statements, Mode::Plain).lines() {
            let _ = writeln!(text, "        {line}");
        }
        // The text is ASCII, and for that a string of JSON is one of Python.
        let expected = serde_json::Value::from(test.expected.as_str());
        let _ = writeln!(text, "        self.assertEqual(_text(result), {expected})");
    }
    text
}
