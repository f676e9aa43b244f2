//! The keys that say how a subject is built, tested and localised.

use std::collections::HashSet;
use std::sync::Arc;

use regraft_core::Result;

use crate::cases::MOST_CASES;
use crate::project::Tests;
use crate::results::{Junit, Pattern, Pyggi, ResultParser};
use crate::targets::inside;
use crate::weights::Given;
use crate::yaml::Node;

const RUNNERS: [&str; 5] = ["pytest", "unittest", "django", "command", "pyggi"];

/// The value of `tests`.
#[derive(Clone, Debug)]
pub(super) struct Testing {
    pub tests: Tests,
    pub results: Option<Arc<dyn ResultParser>>,
}

impl PartialEq for Testing {
    fn eq(&self, other: &Self) -> bool {
        let identity = |it: &Self| it.results.as_ref().map(|parser| parser.identity());
        self.tests == other.tests && identity(self) == identity(other)
    }
}

impl Eq for Testing {}

impl Testing {
    pub(super) fn read(node: &Node) -> Result<Self> {
        Self::read_beside(node, &[])
    }

    /// From a map that may have `others` among its keys.
    pub(super) fn read_beside(node: &Node, others: &[&str]) -> Result<Self> {
        if !node.is_map() {
            return Err(node.expected("like {runner: pytest, args: [tests]}"));
        }
        if let Some(tests) = read_cases(node, others)? {
            return Ok(Self {
                tests,
                results: None,
            });
        }
        let own = ["runner", "args", "command", "pattern", "junit", "manage"];
        node.check_keys(&[&own, others].concat())?;
        let runner = match node.get("runner") {
            None if node.get("command").is_some() => "command".to_owned(),
            _ => node.require("runner", "pytest")?.parse_if(
                "django, pytest, unittest, command or pyggi",
                |name: &String| RUNNERS.contains(&name.as_str()),
            )?,
        };
        Ok(Self {
            tests: read_tests(node, &runner)?,
            results: read_parser(node, &runner)?,
        })
    }
}

/// None unless the tests are a driver's, or files.
fn read_cases(node: &Node, others: &[&str]) -> Result<Option<Tests>> {
    let has_any = |keys: [&str; 2]| keys.iter().any(|it| node.get(it).is_some());
    if has_any(["driver", "ids"]) {
        node.check_keys(&[&["driver", "ids"], others].concat())?;
        let list = node.require("ids", "[n1, p1]")?;
        let (ids, mut seen) = (read_command(list)?, HashSet::new());
        if let Some(id) = ids.iter().find(|it| !seen.insert(*it)) {
            return Err(list.error(format!("`{id}` is listed twice; list each test once")));
        } else if ids.len() > MOST_CASES {
            return Err(list.expected(&format!("at most {MOST_CASES} tests")));
        }
        let command = read_command(node.require("driver", "./test.sh")?)?;
        return Ok(Some(Tests::Driver { command, ids }));
    } else if !has_any(["inputs", "outputs"]) {
        return Ok(None);
    }
    node.check_keys(&[&["command", "inputs", "outputs", "skip"], others].concat())?;
    let pattern = |key, example| {
        let node = node.require(key, example)?;
        let pattern = Some(read_glob(node)?).filter(|it| it.matches('*').count() == 1);
        pattern.ok_or_else(|| {
            node.expected(&format!(
                "a path with one `*` for the test's name, such as {example}"
            ))
        })
    };
    Ok(Some(Tests::Files {
        command: read_command(node.require("command", "./program")?)?,
        inputs: pattern("inputs", "\"cases/*.in\"")?,
        outputs: pattern("outputs", "\"cases/*.out\"")?,
        skip: node.optional("skip", read_words)?.unwrap_or_default(),
    }))
}

fn read_tests(node: &Node, runner: &str) -> Result<Tests> {
    let (args, command) = (node.get("args"), node.get("command"));
    let words = args.or(command).map(read_words).transpose()?;
    let words = words.unwrap_or_default();
    let manage = node.get("manage");
    if let Some(manage) = manage.filter(|_| runner != "django") {
        return Err(manage.error("only `runner: django` takes `manage`"));
    }
    match (runner, command) {
        (_, Some(command)) if args.is_some() => {
            Err(command.error("give `command` or `args`, not both"))
        }
        ("pytest" | "unittest" | "django", Some(command)) => {
            Err(command.error(format!("{runner} takes `args`, not `command`")))
        }
        ("pytest", None) => Ok(Tests::Pytest(words)),
        ("unittest", None) => Ok(Tests::Unittest(words)),
        ("django", None) => Ok(Tests::Django {
            manage: manage.map_or(Ok("manage.py".into()), read_glob)?,
            args: words,
        }),
        _ if words.is_empty() => {
            Err(node.error("the command is missing; add it, as in `command: make test`"))
        }
        _ => Ok(Tests::Command(words)),
    }
}

fn read_parser(node: &Node, runner: &str) -> Result<Option<Arc<dyn ResultParser>>> {
    Ok(match (runner, node.get("pattern"), node.get("junit")) {
        (_, Some(_), Some(junit)) => return Err(junit.error("give `pattern` or `junit`, not both")),
        ("command", None, Some(junit)) => {
            Some(Arc::new(junit.locate(Junit::new(&read_glob(junit)?))?))
        }
        ("pyggi", Some(stray), _) | (_, _, Some(stray)) => {
            let key = stray.key();
            return Err(stray.error(format!("{runner} gives its own results; remove `{key}`")));
        }
        (_, Some(pattern), None) => Some(Arc::new(pattern.locate(Pattern::new(pattern.text()?))?)),
        ("pyggi", None, None) => Some(Arc::new(Pyggi)),
        (_, None, None) => None,
    })
}

pub(super) fn read_weights(node: &Node) -> Result<Given> {
    const FORMS: &str = "{csv: weights.csv} or {lcov: \"coverage/*.info\", command: make coverage}";
    if !node.is_map() {
        return Err(node.expected(&format!("like {FORMS}")));
    }
    node.check_keys(&["csv", "lcov", "command"])?;
    match (node.get("csv"), node.get("lcov"), node.get("command")) {
        (Some(csv), None, None) => Given::csv(&csv.path()?),
        (None, Some(lcov), command) => {
            let command = command.map(read_command).transpose()?.unwrap_or_default();
            lcov.locate(Given::lcov(&read_glob(lcov)?, command))
        }
        _ => Err(node.error(format!("write `weights` as {FORMS}"))),
    }
}

pub(super) fn read_command(node: &Node) -> Result<Vec<String>> {
    let words = read_words(node)?;
    match words.is_empty() {
        true => Err(node.error(format!("`{}` is blank; give it a command", node.key()))),
        false => Ok(words),
    }
}

fn read_glob(node: &Node) -> Result<String> {
    let glob = inside(node.word()?)
        .ok_or_else(|| node.expected("a path or glob inside the source, relative to its top"))?;
    Ok(glob.to_string_lossy().into_owned())
}

/// A list of words, or one string that is split as a shell would split it.
fn read_words(node: &Node) -> Result<Vec<String>> {
    if node.is_list() {
        return node.each(|word| Ok(word.text()?.to_owned()));
    }
    let words = shlex::split(node.text()?).ok_or_else(|| node.error("a quote is never closed"))?;
    let is_operator =
        |word: &&String| ["&&", "||", "|", ";", "<", ">", ">>", "2>&1"].contains(&word.as_str());
    if let Some(operator) = words.iter().find(is_operator) {
        return Err(node.error(format!(
            "no shell runs this, so `{operator}` would be an argument; write [sh, -c, \"…\"]"
        )));
    }
    Ok(words)
}
