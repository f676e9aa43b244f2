//! What a terminal shows of a report.

use crate::analysis::Inputs;
use crate::headline::Headline;
use crate::table::Table;
use crate::tables::{cells, census, findings, ranking};

pub struct Overview {
    pub headline: Headline,
    /// The rows over all faults. It may have none.
    pub ranking: Table,
    /// The table of `summary.csv`: a row for each cell of the matrix.
    pub summary: Table,
    /// What those do not tell: the censuses and the improvements, if there are any.
    pub supplements: Vec<Table>,
}

impl Overview {
    pub(crate) fn new(inputs: &Inputs) -> Self {
        let mut supplements = vec![
            census::counts(inputs.all),
            findings::improvements(inputs.all),
        ];
        supplements.retain(|table| table.height > 0);
        Self {
            headline: Headline::new(inputs),
            ranking: ranking::ranking(inputs.pool),
            summary: cells::summary(inputs.stored),
            supplements,
        }
    }
}
