//! The interpreter, variables and import roots with which tests start.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regraft_core::{Error, Result};
use regraft_subject::project::Project;
use serde::Deserialize;

use crate::machine::Machine;

/// Variables that tests do not inherit. They change from one shell or job to the next, or they
/// would change how the agent runs.
const WITHHELD: [&str; 14] = [
    "_",
    "OLDPWD",
    "SHLVL",
    "COLUMNS",
    "LINES",
    "WINDOWID",
    "TERM_SESSION_ID",
    "INVOCATION_ID",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONPYCACHEPREFIX",
    "PYTHONINSPECT",
    "PYTHONSAFEPATH",
    "PYTEST_CURRENT_TEST",
    "COVERAGE_PROCESS_START",
];
const WITHHELD_PREFIXES: [&str; 3] = ["SLURM", "TMUX", "REGRAFT_"];
/// Those of a login session. Tests get them, but no cache is keyed by them.
const SESSION_PREFIXES: [&str; 2] = ["SSH_", "XDG_"];
/// Variables that are set anew for each folder.
const PER_FOLDER: [&str; 3] = ["PWD", "PYTHONPATH", "NUMBA_CACHE_DIR"];
/// Variables that name folders in which programs keep their files. A copy has its own.
pub(crate) const PLACES: [&str; 9] = [
    "HOME",
    "XDG_RUNTIME_DIR",
    "TMPDIR",
    "TMP",
    "TEMP",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
];

/// What the agent's `describe.py` prints.
#[derive(Debug, Deserialize)]
pub(crate) struct Interpreter {
    pub name: String,
    pub version: (u32, u32),
    pub prefixes: Vec<PathBuf>,
    /// Where it looks for modules.
    pub path: Vec<PathBuf>,
    user_base: PathBuf,
}

#[derive(Debug)]
pub(crate) struct Environment {
    pub interpreter: Interpreter,
    pub variables: BTreeMap<OsString, OsString>,
    /// Relative to the project's root, unless they lie outside it.
    pub import_roots: Vec<PathBuf>,
}

impl Environment {
    pub(crate) fn new(project: &Project, machine: &Machine) -> Result<Self> {
        let is_inherited = |name: &OsStr| {
            let is_secret = machine.is_secret(name) && !is_basic(name);
            let name = name.to_string_lossy();
            !is_secret
                && !WITHHELD
                    .iter()
                    .chain(&PER_FOLDER)
                    .chain(&PLACES)
                    .any(|it| name == *it)
                && !WITHHELD_PREFIXES
                    .iter()
                    .chain(&SESSION_PREFIXES)
                    .any(|it| name.starts_with(it))
        };
        let mut variables: BTreeMap<_, _> =
            (std::env::vars_os().filter(|(name, _)| is_inherited(name))).collect();
        let interpreter = describe(project, machine)?;
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let beside_python = project.python.parent().map(Path::to_owned);
        let programs = (beside_python.into_iter()).chain(std::env::split_paths(&search_path));
        variables.extend([
            ("PATH".into(), join_paths(programs)?),
            ("PYTHONHASHSEED".into(), "0".into()),
            // In a copy the tests get an empty home, but keep the packages installed in the real one.
            (
                "PYTHONUSERBASE".into(),
                interpreter.user_base.clone().into(),
            ),
        ]);
        variables.extend((project.env.iter()).map(|(name, value)| (name.into(), value.into())));
        let given = (variables.remove(OsStr::new("PYTHONPATH")))
            .or_else(|| std::env::var_os("PYTHONPATH"))
            .unwrap_or_default();
        Ok(Self {
            import_roots: import_roots(project, &interpreter, &given),
            interpreter,
            variables,
        })
    }
}

/// Whether any program may need this variable, and so it is nobody's secret.
pub(crate) fn is_basic(name: &OsStr) -> bool {
    const NAMES: [&str; 8] = [
        "PATH",
        "LANG",
        "TZ",
        "TERM",
        "USER",
        "LOGNAME",
        "SHELL",
        "LD_LIBRARY_PATH",
    ];
    let name = name.to_string_lossy();
    NAMES.contains(&&*name)
        || ["LC_", "PYTHON", "PYENV_"]
            .iter()
            .any(|it| name.starts_with(it))
}

/// The variables of the login session that tests get.
pub(crate) fn session_variables() -> impl Iterator<Item = (OsString, OsString)> {
    let is_of_session = |(name, _): &(OsString, _)| {
        let name = name.to_string_lossy();
        SESSION_PREFIXES.iter().any(|it| name.starts_with(it)) && !PLACES.contains(&&*name)
    };
    std::env::vars_os().filter(is_of_session)
}

pub(crate) fn join_paths(paths: impl Iterator<Item = PathBuf>) -> io::Result<OsString> {
    std::env::join_paths(paths).map_err(io::Error::other)
}

fn describe(project: &Project, machine: &Machine) -> Result<Interpreter> {
    let unusable = |cause: &dyn std::fmt::Display| {
        let python = project.python.display();
        Error::Input(format!("cannot use the interpreter {python}: {cause}"))
    };
    let output = Command::new(&project.python)
        .arg("-B")
        .arg(machine.agent_file("describe.py"))
        .env_remove("PYTHONPATH")
        .env_remove("PYTHONPYCACHEPREFIX")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| unusable(&error))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(printed.lines().last().unwrap_or_default())
        .map_err(|_| unusable(&String::from_utf8_lossy(&output.stderr).trim()))
}

/// The folders that go before all others on the tests' path, so that the variant's modules hide any
/// installed ones and, in a copy, the user's own.
fn import_roots(project: &Project, interpreter: &Interpreter, given: &OsStr) -> Vec<PathBuf> {
    let inside = |path: &Path| {
        let real = path.canonicalize().ok()?;
        real.strip_prefix(&project.root).ok().map(Path::to_owned)
    };
    let mut roots = project.pythonpath.clone();
    roots.extend(
        std::env::split_paths(given)
            .filter(|path| !path.as_os_str().is_empty())
            .map(|path| inside(&project.root.join(&path)).unwrap_or(path)),
    );
    // An editable install. The environment itself may lie in the project too, and is not copied.
    let is_installed = |path: &Path| {
        (interpreter.prefixes.iter()).any(|prefix| {
            path.starts_with(prefix) && inside(prefix).is_some_and(|it| it != Path::new(""))
        })
    };
    let editable = interpreter.path.iter().filter(|path| !is_installed(path));
    roots.extend(editable.filter_map(|path| inside(path)));
    for target in project
        .targets
        .iter()
        .filter(|file| file.language().is_interpreted())
    {
        let target = Path::new(&target.path);
        let is_package = |folder: &&Path| project.root.join(folder).join("__init__.py").exists();
        let outermost = target.ancestors().skip(1).filter(is_package).last();
        if target.starts_with("src")
            && outermost.is_none_or(|package| package.starts_with("src") && package != "src")
        {
            roots.push("src".into());
        } else if let Some(package) = outermost {
            // A package below a plain folder may belong to a namespace, which the root serves.
            let parent = package.parent();
            if !parent.is_some_and(|it| hides_library(&project.root.join(it), interpreter)) {
                roots.push(parent.unwrap_or(Path::new("..")).to_owned());
            }
        }
    }
    roots.push(PathBuf::new());
    let mut seen = std::collections::HashSet::new();
    roots.retain(|root| seen.insert(root.clone()));
    roots
}

/// Whether importing from `folder` would hide a module of the standard library.
fn hides_library(folder: &Path, interpreter: &Interpreter) -> bool {
    let mut libraries = interpreter.path.iter();
    let Some(library) = libraries.find(|path| path.join("os.py").exists()) else {
        return false;
    };
    let has = |folder: &Path, name: &OsStr| {
        let module = folder.join(name);
        module.with_extension("py").exists() || module.join("__init__.py").exists()
    };
    (folder.read_dir().into_iter().flatten().flatten())
        .filter_map(|entry| entry.path().file_stem().map(OsStr::to_owned))
        .any(|name| has(folder, &name) && has(library, &name))
}
