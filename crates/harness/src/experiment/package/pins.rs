//! What stands in a package for the environments and repositories of this machine.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The exact packages that an interpreter has, as a file of requirements.
pub(super) fn freeze(python: &Path) -> Result<String> {
    let freeze = [
        "-I",
        "-m",
        "pip",
        "freeze",
        "--all",
        "--exclude-editable",
        "--disable-pip-version-check",
    ];
    let printed = output(Command::new(python).args(freeze))?;
    // What `setup` installed from a folder, it installs again. Debian lists a package that does not exist.
    let is_portable = |line: &&str| {
        !line.contains("file:")
            && !["pip==", "pkg_resources==", "pkg-resources=="]
                .iter()
                .any(|it| line.starts_with(it))
    };
    let pin = |line: &str| {
        line.split_once(" @ ")
            .map_or(line.to_owned(), |(name, url)| {
                format!("{name} @ {}", without_password(url))
            })
    };
    Ok(printed
        .lines()
        .filter(is_portable)
        .map(|it| pin(it) + "\n")
        .collect())
}

/// Whether `written` requirements name no file, and pin all that was `frozen` but what comes with
/// an environment.
pub(super) fn are_pinned(written: &[&str], frozen: &str) -> bool {
    let normal = |line: &str| {
        line.split(';')
            .next()
            .unwrap_or_default()
            .replace(' ', "")
            .replace('_', "-")
            .to_lowercase()
    };
    let pins = Vec::from_iter(written.iter().map(|it| normal(it)));
    let mut installed = frozen.lines().filter(|it| !it.starts_with("setuptools=="));
    pins.iter().all(|it| it.contains("==")) && installed.all(|it| pins.contains(&normal(it)))
}

/// As in git, a colon before any slash marks a remote.
pub(super) fn is_remote(location: &str) -> bool {
    !location.starts_with("file:")
        && location
            .split('/')
            .next()
            .is_some_and(|head| head.contains(':'))
}

/// Over HTTP, even a user's name may be a token.
pub(super) fn without_password(url: &str) -> String {
    let stripped = url
        .split_once("://")
        .filter(|(scheme, _)| scheme.contains("http"))
        .and_then(|(scheme, rest)| {
            let at = rest.split('/').next()?.rfind('@')?;
            Some(format!("{scheme}://{}", &rest[at + 1..]))
        });
    stripped.unwrap_or_else(|| url.to_owned())
}

/// Where others can fetch `revision` of a repository of this machine, if its origin has that.
pub(super) fn origin_of(repository: &Path, revision: &str) -> Option<String> {
    let git = |args: &[&str]| output(Command::new("git").arg("-C").arg(repository).args(args)).ok();
    let url = git(&["remote", "get-url", "origin"]).filter(|it| is_remote(it))?;
    let holders = git(&[
        "for-each-ref",
        "--count=1",
        "--contains",
        revision,
        "refs/remotes/origin",
    ])?;
    (!holders.is_empty()).then(|| without_password(&url))
}

/// Its history, without its settings, hooks and uncommitted files.
pub(super) fn clone_bare(repository: &Path, to: &Path) -> Result<()> {
    output(
        Command::new("git")
            .args([
                "clone",
                "--quiet",
                "--bare",
                "--no-local",
                "--template=",
                "--",
            ])
            .args([repository, to]),
    )?;
    output(
        Command::new("git")
            .arg("--git-dir")
            .arg(to)
            .args(["remote", "remove", "origin"]),
    )?;
    // Archives and commits drop an empty folder, without which this is no repository.
    Ok(fs_err::write(to.join("refs/.keep"), "")?)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::{are_pinned, without_password};

    #[test]
    fn requirements_stay_only_if_they_pin_every_package() {
        let frozen = "Py_Test==9.0\npluggy==1.7\nsetuptools==65.5\n";
        assert!(are_pinned(
            &["py-test == 9.0", "pluggy==1.7; os_name == 'posix'"],
            frozen
        ));
        for loose in [
            &["py-test==9.0"][..],
            &["py-test", "pluggy==1.7"],
            &["-r pins.txt"],
        ] {
            assert!(!are_pinned(loose, frozen), "{loose:?}");
        }
    }

    #[test]
    fn an_address_loses_its_credentials_and_nothing_else() {
        assert_eq!(
            without_password("git+https://me:p@ss@example.org/a.git@v1"),
            "git+https://example.org/a.git@v1"
        );
        for url in [
            "https://example.org/a.git@v1",
            "ssh://git@example.org/a.git",
            "git@example.org:a.git",
        ] {
            assert_eq!(without_password(url), url);
        }
    }
}
