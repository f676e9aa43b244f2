//! The files of a report.

use std::path::Path;

use rayon::prelude::*;

use crate::analysis::{Analysis, compare};
use crate::figures::{self, Drawing, Figure};
use crate::record::Experiment;
use crate::table::Table;
use crate::{Error, Options, page, tables};

const FIGURE_FORMATS: [&str; 3] = ["svg", "png", "pdf"];

pub(crate) fn write(experiment: &Experiment, dir: &Path, options: Options) -> Result<(), Error> {
    let searches = experiment.repair_searches();
    let (analysis, searches) = (&Analysis::new(experiment)?, &Analysis::new(&searches)?);
    let pairs = compare::pairs(searches);
    fs_err::create_dir_all(dir)?;
    for table in [
        tables::records::trials(analysis),
        tables::cells::summary(analysis),
        tables::differences::comparisons(searches, &pairs),
        tables::records::patches(analysis),
    ] {
        fs_err::write(dir.join(table.name).with_extension("csv"), table.to_csv()?)?;
    }
    let has_census = analysis.cells.iter().any(|it| it.cell.key.is_census());
    let fronts = tables::findings::fronts(analysis);
    for (applies, table) in [
        (has_census, tables::census::plausible_edits(analysis)),
        (fronts.height > 0, fronts),
    ] {
        clear(dir, &[table.name], &["csv"])?;
        if applies {
            fs_err::write(dir.join(table.name).with_extension("csv"), table.to_csv()?)?;
        }
    }
    let tables = tables::all(analysis, searches, &pairs);
    write_tables(&tables, &dir.join("tables"))?;
    let mut figures = figures::all(searches)?;
    figures.push(figures::pareto(analysis)?);
    fs_err::write(
        dir.join("report.html"),
        page::html(analysis, &tables, &figures, options)?,
    )?;
    write_figures(&figures, &dir.join("figures"))
}

fn write_tables(tables: &[Table], folder: &Path) -> Result<(), Error> {
    clear(folder, &tables::NAMES, &["csv", "md", "tex"])?;
    for table in tables {
        let stem = folder.join(table.name);
        fs_err::write(stem.with_extension("csv"), table.to_csv()?)?;
        fs_err::write(stem.with_extension("md"), table.to_markdown())?;
        fs_err::write(stem.with_extension("tex"), table.to_latex())?;
    }
    Ok(())
}

fn write_figures(figures: &[Figure], folder: &Path) -> Result<(), Error> {
    let names: Vec<&str> = figures.iter().map(Figure::name).collect();
    clear(folder, &names, &FIGURE_FORMATS)?;
    let files: Vec<_> = figures.iter().flat_map(Figure::files).collect();
    files.into_par_iter().try_for_each(|(name, svg)| {
        let stem = folder.join(name);
        let drawing = Drawing::new(svg)?;
        fs_err::write(stem.with_extension("svg"), svg)?;
        fs_err::write(stem.with_extension("png"), drawing.to_png()?)?;
        fs_err::write(stem.with_extension("pdf"), drawing.to_pdf()?)?;
        Ok(())
    })
}

/// Makes `folder` and removes what an earlier report may have put there, `name.ext` and, of a figure,
/// `name-2.ext`. The user's own files stay.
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
            .filter(|(_, page)| extensions == FIGURE_FORMATS && page.parse::<u32>().is_ok());
        if names.contains(&paged.map_or(stem, |(name, _)| name)) && extensions.contains(&extension)
        {
            fs_err::remove_file(entry.path())?;
        }
    }
    Ok(())
}
