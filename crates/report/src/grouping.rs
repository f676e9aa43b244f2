//! Groups rows of any type, and aggregates each group. The only user of polars.
//!
//! Groups are in the order of their first rows, and keep their rows in order, so a report follows
//! the order of its plan.

#![expect(
    deprecated,
    reason = "polars prefers its lazy interface, which doubles the build time"
)]

use polars::prelude::{
    Column, DataFrame, GroupBy, GroupPositions, GroupsIndicator, IdxSize, PolarsResult,
};

/// polars fails on columns of unequal lengths or unexpected types, and no record can cause that.
const WELL_FORMED: &str = "each column has one type, and a value for each row";

/// The rows that have the same texts in `key`.
pub(crate) fn group_by<R: Copy, K: IntoIterator<Item: AsRef<str>>>(
    rows: impl IntoIterator<Item = R>,
    key: impl Fn(R) -> K,
) -> Vec<Vec<R>> {
    Groups::new(rows, key).members()
}

/// A line for each group by `down`, with a place for each group by `across`. Where a line has
/// several rows for one place, the last is kept.
pub(crate) fn pivot<
    R: Copy,
    A: IntoIterator<Item: AsRef<str>>,
    B: IntoIterator<Item: AsRef<str>>,
>(
    rows: &[R],
    down: impl Fn(R) -> A,
    across: impl Fn(R) -> B,
) -> Vec<Vec<Option<R>>> {
    let columns = group_by(0..rows.len(), |row| across(rows[row]));
    let mut places = vec![0; rows.len()];
    for (place, column) in columns.iter().enumerate() {
        column.iter().for_each(|&row| places[row] = place);
    }
    let line = |members: Vec<usize>| {
        let mut line = vec![None; columns.len()];
        members
            .into_iter()
            .for_each(|row| line[places[row]] = Some(rows[row]));
        line
    };
    group_by(0..rows.len(), |row| down(rows[row]))
        .into_iter()
        .map(line)
        .collect()
}

/// Rows, grouped. Each method gives one value for each group.
pub(crate) struct Groups<R> {
    rows: Vec<R>,
    positions: GroupPositions,
}

impl<R: Copy> Groups<R> {
    /// `key` gives the same number of texts for every row.
    pub(crate) fn new<K: IntoIterator<Item: AsRef<str>>>(
        rows: impl IntoIterator<Item = R>,
        key: impl Fn(R) -> K,
    ) -> Self {
        let rows = Vec::from_iter(rows);
        let texts = |&row| Vec::from_iter(key(row).into_iter().map(|it| it.as_ref().to_owned()));
        let keys = Vec::from_iter(rows.iter().map(texts));
        let positions = positions(&keys).expect(WELL_FORMED);
        Self { rows, positions }
    }

    pub(crate) fn members(&self) -> Vec<Vec<R>> {
        let rows = |group: &[IdxSize]| group.iter().map(|&at| self.rows[at as usize]).collect();
        (self.positions.iter())
            .map(|group| match group {
                GroupsIndicator::Idx((_, group)) => rows(group),
                GroupsIndicator::Slice([first, length]) => {
                    self.rows[first as usize..][..length as usize].to_vec()
                }
            })
            .collect()
    }

    pub(crate) fn sums(&self, count: impl Fn(R) -> u64) -> Vec<u64> {
        let counts = Vec::from_iter(self.rows.iter().copied().map(count));
        let sums = self.aggregate(Column::new("count".into(), counts), |groups| groups.sum());
        sums.u64().expect(WELL_FORMED).into_no_null_iter().collect()
    }

    /// A mean leaves out the rows that have no value.
    pub(crate) fn means(&self, value: impl Fn(R) -> Option<f64>) -> Vec<Option<f64>> {
        let values = Vec::from_iter(self.rows.iter().copied().map(value));
        let means = self.aggregate(Column::new("value".into(), values), |groups| groups.mean());
        means.f64().expect(WELL_FORMED).iter().collect()
    }

    fn aggregate(&self, column: Column, method: fn(&GroupBy) -> PolarsResult<DataFrame>) -> Column {
        let frame = column.into_frame();
        let groups = GroupBy::new(&frame, Vec::new(), self.positions.clone(), None);
        method(&groups).expect(WELL_FORMED)[0].clone()
    }
}

fn positions(keys: &[Vec<String>]) -> PolarsResult<GroupPositions> {
    // polars needs a column, even where a key is empty and so all rows are one group.
    let width = keys.first().map_or(0, Vec::len).max(1);
    let column = |index: usize| {
        let texts = keys.iter().map(|key| key.get(index).map(String::as_str));
        Column::new(index.to_string().into(), Vec::from_iter(texts))
    };
    let (columns, frame) = ((0..width).map(column).collect(), DataFrame::empty());
    let (multithreaded, sorted) = (false, true);
    let groups = frame.group_by_with_series(columns, multithreaded, sorted)?;
    Ok(groups.into_groups())
}

#[cfg(test)]
mod tests {
    use super::{Groups, group_by};

    #[test]
    fn groups_keep_the_order_of_their_rows() {
        let rows = [("b", "", 1), ("a", "x", 2), ("b", "", 3), ("", "b", 4)];
        let groups = Groups::new(rows, |row| [row.0, row.1]);
        let [first, second, third, fourth] = rows;
        assert_eq!(
            groups.members(),
            [vec![first, third], vec![second], vec![fourth]]
        );
        assert_eq!(groups.sums(|row| row.2), [4, 2, 4]);
        let means = groups.means(|row| (row.2 > 2).then_some(row.2 as f64));
        assert_eq!(means, [Some(3.0), None, Some(4.0)]);
    }

    #[test]
    fn an_empty_key_gives_one_group_and_no_rows_give_none() {
        assert_eq!(group_by([1, 2], |_| [""; 0]), [[1, 2]]);
        let none = Groups::new([0; 0], |_| ["a", "b"]);
        assert!(none.members().is_empty() && none.sums(|row| row).is_empty());
        assert!(none.means(|_| None).is_empty());
    }
}
