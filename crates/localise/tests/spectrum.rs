//! Spectra, checked against the definitions of the coverage models.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regraft_core::coverage::{Coverage, FileLines, LineSet, Location};
use regraft_localise::{CoverageModel, Formula, Spectrum, TieBreak};

fn ids(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|n| format!("{prefix}{n}")).collect()
}

fn file(lines: u32, statements: Vec<u32>) -> FileLines {
    let mut file = FileLines::default();
    (file.lines, file.executable, file.statements) = (lines, statements.clone(), statements);
    file
}

fn coverage(files: Vec<FileLines>, at_import: LineSet) -> Coverage {
    let mut coverage = Coverage::default();
    (coverage.files, coverage.at_import) = (files, at_import);
    coverage
}

fn lines(lines: impl IntoIterator<Item = u32>) -> LineSet {
    let locations = lines.into_iter().map(|line| Location { file: 0, line });
    locations.collect()
}

fn random_coverage(rng: &mut ChaCha8Rng, tests: &[String]) -> Coverage {
    let mut statements = || (1..=20).filter(|_| rng.random_bool(0.4)).collect();
    let files = vec![file(20, statements()), file(20, statements())];
    let mut executed = |chance| {
        let all = (0..2).flat_map(|file| (1..=20).map(move |line| Location { file, line }));
        all.filter(|_| rng.random_bool(chance)).collect()
    };
    let mut coverage = coverage(files, executed(0.1));
    coverage.tests = tests.iter().map(|id| (id.clone(), executed(0.3))).collect();
    coverage
}

/// The definition, without regard for speed.
fn covers(coverage: &Coverage, model: CoverageModel, id: &str, location: Location) -> bool {
    let Location { file, line } = location;
    let ran = |line| {
        let location = Location { file, line };
        coverage.at_import.contains(location) || coverage.tests[id].contains(location)
    };
    if model == CoverageModel::Executed {
        return ran(line);
    }
    let statements = &coverage.files[file].statements;
    let missed_around =
        |pair: &[u32]| pair[0] < line && line < pair[1] && !ran(pair[0]) && !ran(pair[1]);
    let missed = statements.contains(&line) && !ran(line);
    !missed && !statements.windows(2).any(missed_around)
}

#[test]
fn scores_and_covering_tests_follow_the_definitions() {
    let (failing, passing) = (ids("f", 2), ids("p", 4));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for model in [CoverageModel::Executed, CoverageModel::NotMissing].repeat(50) {
        let coverage = random_coverage(&mut rng, &[&failing[..], &passing].concat());
        let spectrum = Spectrum::new(&coverage, &failing, &passing, model);
        let ranking = spectrum.rank(Formula::Jaccard, TieBreak::Max);
        for location in (0..2).flat_map(|file| (1..=20).map(move |line| Location { file, line })) {
            let [failed, passed] = [&failing, &passing].map(|ids| {
                let covering = ids
                    .iter()
                    .filter(|id| covers(&coverage, model, id, location));
                covering.cloned().collect::<Vec<_>>()
            });
            let expected = failed.len() as f64 / (2 + passed.len()) as f64;
            let entry = ranking.entries().iter().find(|it| it.location == location);
            assert_eq!(
                entry.map(|it| it.score),
                (expected > 0.0).then_some(expected)
            );
            assert_eq!(spectrum.passing_tests_covering(&[location]), passed);
        }
    }
}

#[test]
fn the_papers_model_suspects_the_lines_around_an_executed_statement() {
    let mut coverage = coverage(vec![file(9, vec![1, 3, 5, 8])], lines([1]));
    coverage.tests = [("f0".to_owned(), lines([5])), ("p0".to_owned(), lines([]))].into();
    let top = |model| {
        let spectrum = Spectrum::new(&coverage, &ids("f", 1), &ids("p", 1), model);
        LineSet::from_iter(spectrum.rank(Formula::Ochiai, TieBreak::Max).top(4))
    };
    assert_eq!(top(CoverageModel::NotMissing), lines([4, 5, 6, 7]));
    assert_eq!(top(CoverageModel::Executed), lines([1, 5]));
}

#[test]
fn nothing_is_suspicious_when_no_test_fails() {
    let coverage = coverage(Vec::new(), lines([1]));
    let spectrum = Spectrum::new(&coverage, &[], &ids("p", 1), CoverageModel::Executed);
    assert_eq!(spectrum.rank(Formula::Op2, TieBreak::Max).entries(), []);
}

#[test]
fn a_large_suite_on_a_large_program_is_localised() {
    let (failing, passing) = (ids("f", 1), ids("p", 20_000));
    let mut coverage = coverage(vec![file(50_000, (1..=50_000).collect())], lines([]));
    coverage.tests.insert("f0".to_owned(), lines(1..=50_000));
    for (n, id) in (1..).zip(&passing) {
        let executed = lines((2 * n..2 * n + 20).chain([50_002 - n]));
        coverage.tests.insert(id.clone(), executed);
    }
    let spectrum = Spectrum::new(&coverage, &failing, &passing, CoverageModel::NotMissing);
    let ranking = spectrum.rank(Formula::Ochiai, TieBreak::Max);
    assert_eq!(ranking.entries().len(), 50_000);
    assert_eq!(LineSet::from_iter(ranking.top(1)), lines([1]));
    let second = Location { file: 0, line: 2 };
    assert_eq!(spectrum.passing_tests_covering(&[second]), ["p0"]);
}

#[test]
fn names_are_read_in_any_spelling_and_written_in_one() {
    let typed = r#"["DStar", "AVERAGE", "Not-Missing"]"#;
    let read: (Formula, TieBreak, CoverageModel) = serde_json::from_str(typed).unwrap();
    let written = serde_json::to_string(&read).unwrap();
    assert_eq!(written, r#"["dstar","average","not_missing"]"#);
}

#[test]
fn an_unknown_name_is_told_the_known_ones() {
    assert_eq!(
        "mean".parse::<TieBreak>().unwrap_err().to_string(),
        "unknown tie-break `mean`; use `max`, `min` or `average`"
    );
}
