//! PNG and PDF from SVG, with the built-in font and none of the system's.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{Options, Tree};

use super::canvas::UNITS_AN_INCH;
use crate::error::Error;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
    fonts.set_sans_serif_family("DejaVu Sans");
    Arc::new(fonts)
});

/// A figure whose text has been laid out.
pub(crate) struct Drawing(Tree);

impl Drawing {
    pub(crate) fn new(svg: &str) -> Result<Self, Error> {
        let options = Options {
            fontdb: Arc::clone(&FONTS),
            ..Options::default()
        };
        Tree::from_str(svg, &options)
            .map(Self)
            .map_err(Error::render)
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let size = self.0.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height())
            .ok_or_else(|| Error::render("a figure has no area"))?;
        resvg::render(&self.0, Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().map_err(Error::render)
    }

    pub(crate) fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        let page = svg2pdf::PageOptions { dpi: UNITS_AN_INCH };
        svg2pdf::to_pdf(&self.0, svg2pdf::ConversionOptions::default(), page).map_err(Error::render)
    }
}
