//! Edits and patches, to and from their Python classes.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use regraft::{Edit, Patch, Place, PointId, Program, Rewrite, Side, Splice};

use crate::objects::{class, record, tuple};
use crate::{Error, exception};

pub(crate) fn patch_to_python<'py>(py: Python<'py>, patch: &Patch) -> PyResult<Bound<'py, PyAny>> {
    let edits = tuple(py, patch.edits(), edit_to_python)?;
    record(py, "Patch", (edits,))
}

pub(crate) fn edit_to_python<'py>(py: Python<'py>, edit: &Edit) -> PyResult<Bound<'py, PyAny>> {
    let (target, ingredient) = (edit.target().index(), edit.ingredient().map(PointId::index));
    let unknown = || Error::new_err(format!("{edit:?} has no Python class"));
    match edit {
        Edit::Delete { .. } => record(py, "Delete", (target,)),
        Edit::Replace { .. } => record(py, "Replace", (target, ingredient)),
        Edit::Insert { side, .. } => record(py, "Insert", (target, ingredient, side_name(*side))),
        Edit::Rewrite { rewrite, .. } => {
            let text = &rewrite.text[..];
            match rewrite.place {
                Place::Part { start, end } => record(py, "Rewrite", (target, (start, end), text)),
                Place::Guard => record(py, "Rewrite", (target, "guard", text)),
                Place::Beside(side) => record(py, "Rewrite", (target, side_name(side), text)),
                _ => Err(unknown()),
            }
        }
        Edit::Splice { splice: it, .. } => record(
            py,
            "Splice",
            (target, it.file, (it.start, it.end), &it.text[..]),
        ),
        _ => Err(unknown()),
    }
}

/// Takes any iterable of edits, and refuses those that `program` could not apply.
pub(crate) fn patch_from_python(edits: &Bound<'_, PyAny>, program: &Program) -> PyResult<Patch> {
    let edits = edits.try_iter()?;
    edits.map(|it| edit_from_python(&it?, program)).collect()
}

pub(crate) fn patches_from_python(
    patches: &Bound<'_, PyAny>,
    program: &Program,
) -> PyResult<Vec<Patch>> {
    let patches = patches.try_iter()?;
    patches.map(|it| patch_from_python(&it?, program)).collect()
}

fn edit_from_python(edit: &Bound<'_, PyAny>, program: &Program) -> PyResult<Edit> {
    let is = |name| edit.is_instance(&class(edit.py(), name)?);
    let point = |field| {
        let (index, count): (isize, _) = (edit.getattr(field)?.extract()?, program.points().len());
        match usize::try_from(index) {
            Ok(index) if index < count => Ok(PointId::new(index)),
            _ => Err(Error::new_err(format!(
                "{edit} names no point; the program has {count}, numbered from 0"
            ))),
        }
    };
    if is("Delete")? {
        let target = point("target")?;
        Ok(Edit::Delete { target })
    } else if is("Replace")? {
        let (target, ingredient) = (point("target")?, point("ingredient")?);
        Ok(Edit::Replace { target, ingredient })
    } else if is("Insert")? {
        Ok(Edit::Insert {
            target: point("target")?,
            ingredient: point("ingredient")?,
            side: side_named(&edit.getattr("side")?.extract::<String>()?)?,
        })
    } else if is("Rewrite")? {
        let (target, rewrite) = (point("target")?, rewrite_from_python(edit)?);
        let edit = Edit::Rewrite { target, rewrite };
        // Reading an edit's text checks that its place lies in the statement.
        let text = Patch::from_iter([edit.clone()]).to_text(program);
        Patch::parse(&text, program).map_err(exception)?;
        Ok(edit)
    } else if is("Splice")? {
        let file: usize = edit.getattr("file")?.extract()?;
        let (start, end): (usize, usize) = edit.getattr("place")?.extract()?;
        let bytes = (program.files().get(file)).and_then(|it| it.bytes.get(start..end));
        bytes.ok_or_else(|| Error::new_err(format!("{edit} names bytes that no target has")))?;
        let text = edit.getattr("text")?.cast::<PyBytes>()?.as_bytes().into();
        let splice = Splice {
            file,
            start,
            end,
            text,
        };
        Ok(Edit::splicing(splice, program))
    } else {
        Err(PyTypeError::new_err(format!(
            "a patch holds Delete, Replace, Insert, Rewrite and Splice edits, not {edit:?}"
        )))
    }
}

fn rewrite_from_python(edit: &Bound<'_, PyAny>) -> PyResult<Rewrite> {
    let place = edit.getattr("place")?;
    let place = match place.extract::<String>().as_deref() {
        Ok("guard") => Place::Guard,
        Ok(side) => Place::Beside(side_named(side)?),
        Err(_) => (place.extract()).map(|(start, end)| Place::Part { start, end })?,
    };
    let text = edit.getattr("text")?.cast::<PyBytes>()?.as_bytes().into();
    Ok(Rewrite { place, text })
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Before => "before",
        Side::After => "after",
    }
}

fn side_named(name: &str) -> PyResult<Side> {
    let mut sides = [Side::Before, Side::After].into_iter();
    (sides.find(|&side| name.eq_ignore_ascii_case(side_name(side))))
        .ok_or_else(|| Error::new_err(format!("`{name}` is no side; use before or after")))
}
