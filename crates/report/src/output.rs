//! The files of a report.

use std::path::Path;

use crate::analysis::{Analysis, compare};
use crate::{Error, Options, tables};

pub(crate) fn write(analysis: &Analysis, dir: &Path, _options: Options) -> Result<(), Error> {
    let pairs = compare::pairs(analysis);
    let summary = tables::cells::summary(analysis);
    fs_err::create_dir_all(dir)?;
    for table in [
        &tables::records::trials(analysis),
        &summary,
        &tables::differences::comparisons(analysis, &pairs),
        &tables::records::patches(analysis),
    ] {
        fs_err::write(dir.join(table.name).with_extension("csv"), table.to_csv()?)?;
    }

    let tables = tables::all(analysis, &pairs);
    let folder = dir.join("tables");
    clear(&folder, &tables::NAMES, &["csv", "md", "tex"])?;
    for table in &tables {
        let stem = folder.join(table.name);
        fs_err::write(stem.with_extension("csv"), table.to_csv()?)?;
        fs_err::write(stem.with_extension("md"), table.to_markdown())?;
        fs_err::write(stem.with_extension("tex"), table.to_latex())?;
    }
    Ok(())
}

/// Makes `folder` and removes what an earlier report may have put there, `name.ext` and
/// `name-2.ext` alike. The user's own files stay.
fn clear(folder: &Path, names: &[&str], extensions: &[&str]) -> Result<(), Error> {
    fs_err::create_dir_all(folder)?;
    for entry in fs_err::read_dir(folder)? {
        let entry = entry?;
        let file = entry.file_name();
        let Some((stem, extension)) = file.to_str().and_then(|file| file.rsplit_once('.')) else {
            continue;
        };
        let paged = stem
            .rsplit_once('-')
            .filter(|(_, page)| page.parse::<u32>().is_ok());
        if names.contains(&paged.map_or(stem, |(name, _)| name)) && extensions.contains(&extension)
        {
            fs_err::remove_file(entry.path())?;
        }
    }
    Ok(())
}
