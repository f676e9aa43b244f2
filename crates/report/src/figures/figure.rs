//! A figure, with all that goes with it.

use crate::format::one_line;
use crate::table::Table;
use crate::table::latex::escape;

pub(crate) struct Figure {
    /// The stem of its files.
    pub(crate) name: String,
    pub(crate) caption: String,
    /// The SVG of each page, of which it has at least one.
    pub(crate) pages: Vec<String>,
    /// What it shows.
    pub(crate) data: Table,
}

impl Figure {
    /// None if there are no pages.
    pub(super) fn new(name: &str, caption: &str, pages: Vec<String>, data: Table) -> Option<Self> {
        let (name, caption) = (name.to_owned(), one_line(caption.trim()));
        (!pages.is_empty()).then_some(Self {
            name,
            caption,
            pages,
            data,
        })
    }

    /// A float for each page, whose PDF is at `paths`.
    pub(crate) fn latex(&self, paths: impl Iterator<Item = String>, two_columns: bool) -> String {
        let (name, caption) = (&self.name, escape(&self.caption));
        let kind = if two_columns { "figure*" } else { "figure" };
        let float = |(page, path): (usize, String)| {
            let caption_line = match page {
                0 => format!(r"\caption{{{caption}}}\label{{fig:{name}}}"),
                _ => r"\addtocounter{figure}{-1}\caption[]{Continued.}".to_owned(),
            };
            [
                format!(r"\begin{{{kind}}}[tp]"),
                format!(r"\centering\includegraphics[width=\linewidth,height=0.85\textheight,keepaspectratio]{{{path}}}"),
                caption_line,
                // acmart wants a description for screen readers.
                format!(r"\ifdefined\Description\Description{{{caption}}}\fi"),
                format!("\\end{{{kind}}}\n"),
            ]
            .join("\n")
        };
        format!(
            "% Needs \\usepackage{{graphicx}}\n{}",
            String::from_iter(paths.enumerate().map(float))
        )
    }
}
