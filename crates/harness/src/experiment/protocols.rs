//! The settings of a matrix's row, for each combination of the axes' values.

use std::collections::HashSet;

use regraft_core::Result;
use regraft_subject::yaml::Node;

use super::settings::Settings;

pub(super) const MAX_CELLS: usize = 100_000;

/// One protocol, from keys that may be any settings but those in `except`.
pub(crate) fn read_settings(keys: &Node, except: &[&str]) -> Result<Settings> {
    let names = Settings::names();
    let names = names.iter().map(String::as_str);
    keys.check_keys(&Vec::from_iter(names.filter(|name| !except.contains(name))))?;
    Ok(read_protocols(keys, &[], &[])?.remove(0))
}

/// The row's `own` settings come before any of the `file`'s.
pub(super) fn read_protocols(file: &Node, axes: &[Node], own: &[&Node]) -> Result<Vec<Settings>> {
    let mut fixed = Settings::default();
    for value in Settings::names().iter().filter_map(|name| file.get(name)) {
        fixed.set(value)?;
    }
    let mut protocols = vec![fixed];
    for axis in axes {
        let name = axis.key();
        if file.get(name).is_some() {
            return Err(axis.error(format!(
                "`{name}` is both fixed and under `vary`; remove one"
            )));
        }
        let values = axis.list()?;
        if protocols.len() * values.len() > MAX_CELLS {
            return Err(axis.error(format!(
                "`vary` makes more than the limit of {MAX_CELLS} cells"
            )));
        }
        distinct(axis, |value| {
            let mut alone = Settings::default();
            alone.set(value).map(|()| alone.describe()[name].clone())
        })?;
        for settings in std::mem::take(&mut protocols) {
            for value in values {
                let mut settings = settings.clone();
                settings.set(value)?;
                protocols.push(settings);
            }
        }
    }
    let given = |name: &str| {
        let nodes = own.iter().copied().chain(axes).chain(file.get(name));
        nodes.into_iter().find(|it| it.key() == name)
    };
    for settings in &mut protocols {
        own.iter().try_for_each(|it| settings.set(it))?;
        match (
            given("test_timeout"),
            settings.timeout,
            settings.test_timeout,
        ) {
            (None, Some(_), _) => settings.test_timeout = None,
            (Some(node), None, None) => {
                return Err(node.error(
                    "with `test_timeout` off, set `timeout`, or a candidate that loops would never end",
                ));
            }
            _ => {}
        }
        match (given("budget"), settings.max_time, settings.budget) {
            (None, Some(_), _) => settings.budget = None,
            (Some(node), None, None) => {
                return Err(
                    node.error("with `budget` off, set `max_time`, or a search might never end")
                );
            }
            _ => {}
        }
    }
    Ok(protocols)
}

/// The items of a list that must have some, and none twice.
pub(super) fn distinct<T: ToString>(
    list: &Node,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<Vec<T>> {
    let mut seen = HashSet::new();
    let mut values = Vec::new();
    for item in list.filled_list()? {
        let value = read(item)?;
        if let Some(again) = seen.replace(value.to_string()) {
            return Err(item.error(format!("`{}` lists {again} twice; remove one", list.key())));
        }
        values.push(value);
    }
    Ok(values)
}
