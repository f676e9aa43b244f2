//! Finding interpreters and making virtual environments.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use regraft_core::{Error, Result};

use crate::cache::{Entry, cache_dir};
use crate::requires::Requires;

const OLDEST: [u32; 3] = [3, 6, 0];

/// The absolute path of the interpreter that `name`, a name on `PATH` or a path, stands for.
///
/// Shims are resolved, but a virtual environment's link is not. A name that `PATH` does not
/// provide is looked for among pyenv's installed versions.
pub fn find_python(name: &str) -> Result<PathBuf> {
    Ok(Interpreter::find(name)?.path)
}

/// An interpreter that has been seen to start.
pub(super) struct Interpreter {
    pub(super) path: PathBuf,
    version: [u32; 3],
}

impl Interpreter {
    pub(super) fn find(name: &str) -> Result<Self> {
        let found = if name.contains('/') {
            Self::probe(&std::path::absolute(name)?)
        } else {
            Self::on_path(name).or_else(|why| Self::in_pyenv(name).ok_or(why))
        };
        let found = found.map_err(|why| {
            Error::Input(format!(
                "the interpreter `{name}` {why}. Install it, or choose another with --python, \
                 by a name such as python3 or by its path"
            ))
        })?;
        if found.version < OLDEST {
            let [major, minor, _] = found.version;
            return Err(Error::Input(format!(
                "`{name}` is Python {major}.{minor}; choose 3.6 or later with --python"
            )));
        }
        Ok(found)
    }

    fn on_path(name: &str) -> Result<Self, String> {
        // A relative entry would let whatever folder we are in supply the interpreter.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut outcome = Err("is not on PATH".to_owned());
        for folder in std::env::split_paths(&path).filter(|folder| folder.is_absolute()) {
            let candidate = folder.join(name);
            if outcome.is_err() && candidate.is_file() {
                outcome = Self::probe(&candidate);
            }
        }
        outcome
    }

    /// pyenv's shim fails for a version that is installed but not selected.
    fn in_pyenv(name: &str) -> Option<Self> {
        let root = std::env::var_os("PYENV_ROOT")
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(".pyenv")))?;
        std::fs::read_dir(root.join("versions"))
            .ok()?
            .flatten()
            .map(|version| version.path())
            .filter(|version| !version.join("pyvenv.cfg").exists())
            .filter_map(|version| Self::probe(&version.join("bin").join(name)).ok())
            .max_by(|a, b| (a.version, &a.path).cmp(&(b.version, &b.path)))
    }

    fn probe(program: &Path) -> Result<Self, String> {
        let ask = |flag| {
            Command::new(program)
                .args([flag, "-c", include_str!("probe.py")])
                .stdin(Stdio::null())
                .output()
                .map_err(|error| format!("cannot be started: {error}"))
        };
        // -I keeps the current folder off the import path. Python 2 has no such option.
        let mut output = ask("-I")?;
        if output.stderr.starts_with(b"Unknown option: -I") {
            output = ask("-E")?;
        }
        // Start-up files may print lines of their own.
        let (version, path): (_, PathBuf) = output
            .stdout
            .rsplit(|&byte| byte == b'\n')
            .find_map(|line| serde_json::from_slice(line).ok())
            .ok_or_else(|| {
                let complaint = String::from_utf8_lossy(&output.stderr);
                let complaint = complaint.lines().next().unwrap_or("no answer");
                format!("does not run as Python ({complaint})")
            })?;
        let path = if path.is_absolute() {
            path
        } else {
            program.to_owned()
        };
        Ok(Self { path, version })
    }

    /// Its path and version, by which its environments are cached.
    pub(super) fn identity(&self) -> [String; 2] {
        let [major, minor, micro] = self.version;
        let path = self.path.to_string_lossy().into_owned();
        [path, format!("{major}.{minor}.{micro}")]
    }

    /// The interpreter of a cached virtual environment that holds `requires`.
    pub(super) fn environment(&self, requires: &Requires) -> Result<PathBuf> {
        let identity = self.identity();
        let key = Vec::from_iter(identity.iter().chain(requires.lines()).map(String::as_str));
        let folder = Entry::obtain(&cache_dir()?.join("environments"), &key, |entry| {
            self.install(entry, requires, &entry.folder)
        })?;
        Ok(folder.join("env/bin/python"))
    }

    /// Makes a virtual environment, `env`, that holds `requires`. pip runs in `folder`.
    pub(super) fn install(&self, entry: &Entry, requires: &Requires, folder: &Path) -> Result<()> {
        let python = self.make_environment(entry)?;
        if !requires.is_empty() {
            let mut install = pip(&python, "install");
            install.args(requires.arguments()).current_dir(folder);
            entry.run(&mut install, "install what `requires` lists")?;
        }
        Ok(())
    }

    /// Lets the entry's environment import this interpreter's packages, after its own.
    pub(super) fn share_packages(&self, entry: &Entry) -> Result<()> {
        let link = site_packages(&entry.folder)?.join("interpreter.pth");
        Ok(fs_err::write(link, installed(&self.path)?.0.join("\n"))?)
    }

    /// Makes an empty virtual environment, `env`, and returns its interpreter.
    pub(super) fn make_environment(&self, entry: &Entry) -> Result<PathBuf> {
        let [major, minor, micro] = self.version;
        tracing::info!("making a virtual environment for Python {major}.{minor}.{micro}");
        entry.run(
            Command::new(&self.path).args(["-I", "-m", "venv", "env"]),
            "make a virtual environment (Debian and Ubuntu need the package python3-venv)",
        )?;
        // Older versions leave this name out, and tests that start `python3.X` would escape.
        let bin = entry.folder.join("env/bin");
        let versioned = bin.join(format!("python{major}.{minor}"));
        if !versioned.exists() {
            fs_err::os::unix::fs::symlink("python", versioned)?;
        }
        Ok(bin.join("python"))
    }
}

pub(crate) fn has_module(python: &Path, name: &str) -> Result<bool> {
    Ok(ask(python, include_str!("has_module.py"), &[name])?
        .status
        .success())
}

/// Runs a script about the interpreter's packages, where it cannot import from a project.
pub(crate) fn ask(python: &Path, script: &str, args: &[&str]) -> Result<Output> {
    let mut command = Command::new(python);
    command.args(["-B", "-c", script]).args(args);
    Ok(command.current_dir("/").stdin(Stdio::null()).output()?)
}

/// The interpreter's folders of packages, and each package's version.
pub(super) fn installed(python: &Path) -> Result<(Vec<String>, BTreeMap<String, String>)> {
    let output = ask(python, include_str!("installed.py"), &[])?;
    let printed = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(printed.lines().last().unwrap_or_default()).map_err(|_| {
        let complaint = String::from_utf8_lossy(&output.stderr);
        Error::Input(format!("its packages cannot be listed: {complaint}"))
    })
}

/// Its parent is `python3.14`, `python3.14t` or `pypy3.11`, by the kind of interpreter.
pub(super) fn site_packages(entry: &Path) -> Result<PathBuf> {
    let library = entry.join("env/lib");
    let versions = fs_err::read_dir(&library)?.flatten();
    let mut folders = versions.map(|it| it.path().join("site-packages"));
    (folders.find(|folder| folder.is_dir()))
        .ok_or_else(|| Error::Input(format!("{} has no site-packages", library.display())))
}

/// A pip command that heeds the user's index settings, but installs only into the environment.
pub(super) fn pip(python: &Path, action: &str) -> Command {
    let mut command = Command::new(python);
    command
        .args([
            "-I",
            "-m",
            "pip",
            action,
            "--quiet",
            "--disable-pip-version-check",
        ])
        .env("PIP_USER", "0")
        .env_remove("PIP_TARGET")
        .env_remove("PIP_PREFIX")
        .env_remove("PYTHONPATH");
    command
}
