//! PNG and PDF from SVG, with the theme's font and none of the system's.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontResolver, Options, Tree};

use super::theme::Theme;
use crate::error::Error;

/// A figure whose text has been laid out.
pub(crate) struct Drawing {
    tree: Tree,
    units_an_inch: f32,
}

impl Drawing {
    pub(crate) fn new(svg: &str, theme: &Theme) -> Result<Self, Error> {
        let options = Options {
            fontdb: Arc::clone(&theme.fonts),
            font_resolver: FontResolver {
                select_font: Box::new(|_, fonts| Some(fonts.faces().next()?.id)),
                select_fallback: Box::new(|_, _, _| None),
            },
            ..Options::default()
        };
        let tree = Tree::from_str(svg, &options).map_err(Error::render)?;
        Ok(Self {
            tree,
            units_an_inch: theme.units_an_inch,
        })
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let size = self.tree.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height())
            .ok_or_else(|| Error::render("a figure has no area"))?;
        resvg::render(&self.tree, Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().map_err(Error::render)
    }

    pub(crate) fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        let page = svg2pdf::PageOptions {
            dpi: self.units_an_inch,
        };
        let pdf = svg2pdf::to_pdf(&self.tree, svg2pdf::ConversionOptions::default(), page);
        Ok(with_sorted_resources(&pdf.map_err(Error::render)?))
    }
}

/// The converter lists a page's resources in the order of a hash table, each on a line such as
/// `/gs0 12 0 R`. Sorting those lines moves no object.
fn with_sorted_resources(pdf: &[u8]) -> Vec<u8> {
    let is_resource = |line: &&[u8]| {
        let name = line
            .trim_ascii_start()
            .split(|&it| it == b' ')
            .next()
            .unwrap_or_default();
        matches!(name, [b'/', b'a'..=b'z', .., b'0'..=b'9'])
            && (line.ends_with(b" 0 R\n") || line.ends_with(b" 0 R]\n"))
    };
    let mut lines = Vec::from_iter(pdf.split_inclusive(|&it| it == b'\n'));
    for run in lines.chunk_by_mut(|a, b| is_resource(a) && is_resource(b)) {
        run.sort_unstable();
    }
    lines.concat()
}
