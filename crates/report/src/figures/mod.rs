//! Which figures there are.

mod axes;
mod bands;
mod canvas;
mod critical_difference;
mod curves;
mod export;
mod figure;
mod fronts;
mod heat_map;
mod marks;
mod pooled;
mod ranking;
mod scale;
mod single_faults;
mod symbols;
mod theme;
mod upset;
mod vary;

pub(crate) use self::export::Drawing;
pub(crate) use self::figure::Figure;
pub use self::fronts::plot_front;
pub(crate) use self::theme::Theme;
use crate::analysis::Inputs;
use crate::style::Cost;
use crate::tables::Section;

type Draw = Box<dyn Fn(&Inputs, &Theme) -> Option<Figure> + Send + Sync>;

/// A figure that a report has if there is something to show in it.
pub(crate) struct FigureSpec {
    pub(crate) name: String,
    /// Those of the single faults are made only if the faults are few, or if asked for.
    pub(crate) section: Section,
    pub(crate) draw: Draw,
}

pub(crate) const PARETO: &str = "pareto";

impl FigureSpec {
    fn new(
        name: &str,
        section: Section,
        draw: impl Fn(&Inputs, &Theme) -> Option<Figure> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            section,
            draw: Box::new(draw),
        }
    }

    /// For a matrix with these axes, in the order of the page.
    pub(crate) fn all<'a>(axes: impl IntoIterator<Item = &'a String>) -> Vec<Self> {
        use Section::{Pooled, Ranking, Results};

        let mut all = vec![
            Self::new("ranking", Ranking, |it, theme| {
                ranking::figure(it.pool, theme)
            }),
            Self::new("success_by_budget", Pooled, |it, theme| {
                curves::figure(it.pool, theme, Cost::Evaluations)
            }),
            Self::new("success_by_time", Pooled, |it, theme| {
                curves::figure(it.pool, theme, Cost::Time)
            }),
            Self::new("critical_difference", Pooled, |it, theme| {
                critical_difference::figure(it.pool, theme)
            }),
            Self::new("upset", Pooled, |it, theme| upset::figure(it.pool, theme)),
            Self::new("heat_map", Pooled, |it, theme| {
                heat_map::figure(it.pool, theme)
            }),
        ];
        for axis in axes {
            let (name, axis) = (vary::name(axis), axis.clone());
            all.push(Self::new(&name, Pooled, move |it, theme| {
                vary::figure(it.pool, theme, &axis)
            }));
        }
        all.extend([
            Self::new("successes", Results, |it, theme| {
                single_faults::successes(it.searches, theme)
            }),
            Self::new("evaluations", Results, |it, theme| {
                single_faults::evaluations(it.searches, theme)
            }),
            Self::new("time", Results, |it, theme| {
                single_faults::time(it.searches, theme)
            }),
            Self::new("valid_rates", Results, |it, theme| {
                single_faults::valid_rates(it.searches, theme)
            }),
            Self::new("fates", Results, |it, theme| {
                single_faults::fates(it.searches, theme)
            }),
            Self::new(PARETO, Results, |it, theme| fronts::figure(it.all, theme)),
        ]);
        all
    }
}
