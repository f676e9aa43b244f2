//! Recognises a project whose tests are run by `manage.py test`.

use std::path::{Path, PathBuf};

use regraft_core::Result;

use crate::folders::own_files;
use crate::python::has_module;
use crate::test_files::{PYTEST_SETTINGS, needs_pytest, test_files, text_of};

const SETTINGS_VARIABLE: &str = "DJANGO_SETTINGS_MODULE";

/// The path of `manage.py` from the root, unless the project has none or is set up for pytest.
pub(super) fn manage_script(
    root: &Path,
    python: &Path,
    test_args: &[String],
) -> Result<Option<String>> {
    let is_script = |path: &PathBuf| {
        path.ends_with("manage.py") && text_of(&root.join(path)).to_lowercase().contains("django")
    };
    let scripts = own_files(root, 2).filter(is_script);
    let Some(script) = scripts.min_by_key(|path| path.iter().count()) else {
        return Ok(None);
    };
    let files = Vec::from_iter(test_files(root).iter().map(|path| root.join(path)));
    let (for_pytest, others): (Vec<&PathBuf>, _) = files.iter().partition(|it| needs_pytest(it));
    // A library may keep a demonstration site in a folder, and its tests elsewhere.
    let site = root.join(script.parent().unwrap_or(root));
    let (inside, outside): (Vec<_>, Vec<_>) = (others.into_iter())
        .filter(|path| text_of(path).contains("def test"))
        .partition(|path| path.starts_with(&site));
    if inside.len() <= outside.len() {
        return Ok(None);
    }
    let sets_up = |path: &Path| path.ends_with("conftest.py") && text_of(path).contains("django");
    let names_settings = |text: &str| text.contains(SETTINGS_VARIABLE) || text.contains("--ds");
    let suits_plugin = !for_pytest.is_empty()
        || test_args.iter().any(|it| names_settings(it))
        || (PYTEST_SETTINGS.iter()).any(|name| names_settings(&text_of(&root.join(name))));
    let is_for_pytest = suits_plugin && has_module(python, "pytest_django")?
        || files.iter().any(|it| sets_up(it)) && has_module(python, "pytest")?;
    Ok((!is_for_pytest).then(|| script.to_string_lossy().into_owned()))
}
