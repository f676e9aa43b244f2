//! Describes an ordinary Python project that has no subject file.

use std::path::{Path, PathBuf};

use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};

use crate::beyond::OutwardLink;
use crate::django::manage_script;
use crate::lending::pytest_for;
use crate::project::{Project, Tests};
use crate::pyggi::Config;
use crate::python::{Interpreter, find_python, has_module};
use crate::targets::{find_targets, named_sources};
use crate::test_files::{may_hold_tests, needs_pytest, supports_tests, test_files, text_of};

/// Folders in which people keep a project's virtual environment, the likeliest first.
const ENVIRONMENTS: [&str; 3] = [".venv", "venv", "env"];
/// Variables that name the environment that a shell has activated.
const ACTIVATED: [&str; 2] = ["VIRTUAL_ENV", "CONDA_PREFIX"];
/// Folders that hold copies of the source, unless they are packages of it.
const BUILT: [&str; 3] = ["build", "dist", "site-packages"];
/// The most links out of the root that a warning names.
const NAMED_LINKS: usize = 3;

/// Finds whatever is not given: the interpreter, the test runner, and every Python file that is
/// not a test. A PyGGI configuration in the root gives the targets and the tests.
///
/// If the tests need pytest and no interpreter was named or found that has it, pytest is
/// installed in Regraft's cache.
pub fn discover(
    root: &Path,
    targets: &[String],
    python: Option<&str>,
    test_args: &[String],
) -> Result<Project> {
    let root = fs_err::canonicalize(root)?;
    if !root.is_dir() {
        let root = root.display();
        return Err(Error::Input(format!(
            "{root} is not a folder; name the project's root"
        )));
    }
    let config = Config::find(&root)?;
    let activated = ACTIVATED.iter().filter_map(std::env::var_os);
    let environment = own_environment(&root)?
        .or_else(|| config.as_ref()?.python(&root))
        .or_else(|| first_python(activated.map(PathBuf::from)));
    let chosen = python.or(environment.as_deref().and_then(Path::to_str));
    let targets = match (targets, &config) {
        ([], Some(config)) => config.targets(&root)?,
        ([], None) => own_sources(&root)?,
        (patterns, _) => named_sources(&root, patterns)?,
    };
    let interpreter = chosen.map_or_else(usual_interpreter, find_python)?;
    let mut project = Project::new(
        root,
        targets,
        Tests::Pytest(test_args.to_vec()),
        interpreter,
    );
    if let Some(config) = config {
        config.configure(&mut project, test_args);
        if matches!(project.tests, Tests::Pytest(_)) && !has_pytest(&project.python)? {
            lend_pytest(&mut project, python.is_some(), "`test_command`")?;
        }
    } else if test_args.first().is_some_and(|first| first == "discover") {
        project.tests = Tests::Unittest(test_args.to_vec());
    } else if let Some(manage) = manage_script(&project.root, &project.python, test_args)? {
        project.targets.retain(|file| file.path != manage);
        let args = test_args.to_vec();
        project.tests = Tests::Django { manage, args };
    } else if !has_pytest(&project.python)? {
        do_without_pytest(&mut project, python.is_some(), test_args)?;
    } else if test_args.is_empty() {
        project.tests = Tests::Pytest(overlooked_by_pytest(&project.root));
    }
    Ok(project)
}

fn own_sources(root: &Path) -> Result<Vec<SourceFile>> {
    let is_apart = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let folder = root.join(folder);
        let entries = || folder.read_dir().into_iter().flatten().flatten();
        BUILT.contains(&&*name) && !folder.join("__init__.py").exists()
            // The helpers beside the tests in `testing/` or `testsuite/` are tests too.
            || name.starts_with("test")
                && entries().any(|entry| may_hold_tests(entry.file_name().as_ref()))
    };
    for link in OutwardLink::find(root).iter().take(NAMED_LINKS) {
        tracing::warn!("{}", link.explain(root));
    }
    let mut files = find_targets(root, ".").map_err(|error| match error {
        Error::Input(message) if message.contains("matches no file") => Error::Input(format!(
            "{} has no Python file, tests apart; name the project's root or, for another \
             language, a subject file",
            root.display()
        )),
        other => other,
    })?;
    files.retain(|file| !Path::new(&file.path).ancestors().skip(1).any(is_apart));
    // A project may be nothing but such a module.
    let (helpers, others): (Vec<_>, Vec<_>) =
        (files.into_iter()).partition(|file| supports_tests(file.path.as_ref()));
    Ok(if others.is_empty() { helpers } else { others })
}

/// The interpreter of the project's own environment.
fn own_environment(root: &Path) -> Result<Option<PathBuf>> {
    let entries = fs_err::read_dir(root)?.flatten().map(|entry| entry.path());
    let mut others = Vec::from_iter(entries.filter(|it| it.join("pyvenv.cfg").is_file()));
    others.sort();
    let usual = ENVIRONMENTS.iter().map(|name| root.join(name));
    Ok(first_python(usual.chain(others)))
}

fn first_python(environments: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    let mut pythons = environments.map(|folder| folder.join("bin/python"));
    pythons.find(|python| python.exists())
}

/// `python3`, unless only the interpreter beside the `pytest` command has pytest.
fn usual_interpreter() -> Result<PathBuf> {
    let python = find_python("python3").or_else(|error| find_python("python").or(Err(error)))?;
    let beside_pytest = which::which_global("pytest").map(|it| it.with_file_name("python"));
    if !has_pytest(&python)?
        && let Ok(other) = beside_pytest
        && let Ok(other) = find_python(&other.to_string_lossy())
        && has_pytest(&other)?
    {
        return Ok(other);
    }
    Ok(python)
}

fn has_pytest(python: &Path) -> Result<bool> {
    has_module(python, "pytest")
}

/// The test files, if all have names such as `tests.py`, which only unittest looks for.
fn overlooked_by_pytest(root: &Path) -> Vec<String> {
    let name = |path: &PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut files = test_files(root);
    if (files.iter().map(name)).any(|it| it.starts_with("test_") || it.ends_with("_test.py")) {
        return Vec::new();
    }
    files.retain(|path| name(path).starts_with("test"));
    files
        .iter()
        .map(|it| it.to_string_lossy().into_owned())
        .collect()
}

/// Chooses unittest if it would find all the tests, and otherwise lends the project a pytest.
fn do_without_pytest(project: &mut Project, is_named: bool, test_args: &[String]) -> Result<()> {
    let root = &project.root;
    let mut files = test_files(root);
    let needy = files
        .iter()
        .find(|it| needs_pytest(&root.join(it)))
        .cloned();
    files.retain(|path| is_discovered(&root.join(path)));
    // One discovery has one start, and would silently miss the tests under another.
    let is_apart = |it: &&PathBuf| start_for(root, it) != start_for(root, &files[0]);
    let missed = files.iter().find(is_apart).filter(|_| test_args.is_empty());
    let Some(needy) = needy.as_ref().or(missed) else {
        project.tests = Tests::Unittest(match test_args {
            [] => unittest_args(root, &files),
            // `python -m unittest tests` would find nothing.
            [folder] if root.join(folder).is_dir() => discovery(folder, "test*.py"),
            given => given.to_vec(),
        });
        return Ok(());
    };
    lend_pytest(project, is_named, &needy.to_string_lossy())
}

/// Refuses instead if the user has named the interpreter.
fn lend_pytest(project: &mut Project, is_named: bool, needy: &str) -> Result<()> {
    let python = project.python.to_string_lossy();
    let lack = format!("{needy} needs pytest, which {python} lacks");
    let remedy = format!("run `{python} -m pip install pytest`, or choose another with --python");
    if is_named {
        return Err(Error::Input(format!("{lack}; {remedy}")));
    }
    tracing::info!("{lack}; using one from Regraft's cache");
    let lent = pytest_for(&Interpreter::find(&python)?);
    project.lent_packages = Some(lent.map_err(|error| match error {
        Error::Input(why) => Error::Input(format!("{lack}; {remedy}. Regraft tried, but: {why}")),
        other => other,
    })?);
    Ok(())
}

/// Whether the file is named as discovery wants, and is not just data or a helper.
fn is_discovered(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("test_")
        || name.ends_with("_test.py")
        || name.starts_with("test") && text_of(path).contains("unittest")
}

/// Discovery does not enter a folder that is not a package unless it starts there.
fn start_for<'a>(root: &Path, file: &'a Path) -> Option<&'a Path> {
    let mut folders = file.ancestors().skip(1).filter(|it| *it != "");
    folders.find(|folder| !root.join(folder).join("__init__.py").exists())
}

fn unittest_args(root: &Path, files: &[PathBuf]) -> Vec<String> {
    let has_suffix = |file: &PathBuf| file.to_string_lossy().ends_with("_test.py");
    let pattern = match files.iter().any(has_suffix) {
        true => "*test*.py",
        false => "test*.py",
    };
    let start = files.first().and_then(|file| start_for(root, file));
    discovery(&start.unwrap_or(".".as_ref()).to_string_lossy(), pattern)
}

fn discovery(start: &str, pattern: &str) -> Vec<String> {
    Vec::from(["discover", "-s", start, "-p", pattern].map(String::from))
}
