use super::*;

const USUAL: [&str; 3] = ["faults: [f/bug-*.yaml]", "levels: [line]", "seeds: 2"];

/// A matrix of `text`, and the usual line for each key that it lacks.
fn load(text: &str) -> Result<Matrix> {
    let folder = tempfile::Builder::new()
        .prefix("odd [name]")
        .tempdir()
        .unwrap();
    let write = |name: &str, text: &str| fs_err::write(folder.path().join(name), text).unwrap();
    fs_err::create_dir(folder.path().join("f")).unwrap();
    for name in ["f/bug-2.yaml", "f/bug-1.yaml"] {
        write(
            name,
            "source: {path: .}\ntargets: [a.py]\ntests: {runner: pytest}",
        );
    }
    let mut lines = vec![text];
    lines.extend(USUAL.iter().filter(|line| !text.contains(&line[..6])));
    write("study.yaml", &lines.join("\n"));
    Matrix::load(&folder.path().join("study.yaml"))
}

#[test]
fn cells_come_in_plan_order() {
    let matrix = load("levels: [AST, Line]\nvary: {insert: [after, before], budget: [5]}").unwrap();
    assert_eq!((&*matrix.name, &matrix.seeds[..]), ("study", &[0, 1][..]));
    assert_eq!(matrix.axes, ["insert", "budget"]);
    let cells = matrix.cells();
    let ids: Vec<_> = cells.iter().map(|cell| cell.key.id()).collect();
    let first = [
        "f/bug-1/statement/tabu/budget=5/insert=after",
        "f/bug-1/statement/tabu/budget=5/insert=before",
        "f/bug-1/line/tabu/budget=5/insert=after",
        "f/bug-1/line/tabu/budget=5/insert=before",
        "f/bug-2/statement/tabu/budget=5/insert=after",
    ];
    assert_eq!(ids[..5], first);
    assert_eq!(
        (cells.len(), cells[4].fault, cells[4].settings.budget),
        (8, 1, Some(5))
    );
}

#[test]
fn every_setting_reads_back_as_it_is_described_whether_fixed_or_varied() {
    let changed = [
        ("budget", "7"),
        ("max_time", "1.5"),
        ("log", "true"),
        ("timeout", "2.5"),
        ("test_timeout", "3"),
        ("test_timeout_floor", "0.25"),
        ("operators", "delete+move"),
        ("insert", "after"),
        ("except_bodies", "false"),
        ("formula", "jaccard"),
        ("coverage", "not_missing"),
        ("weights", "uniform"),
        ("top", "4"),
        ("filter_tests", "false"),
        ("sample", "all"),
        ("fitness", "size+value:-Score"),
        ("neighbours", "9"),
        ("population", "8"),
        ("tournament", "3"),
        ("crossover", "1"),
        ("mutation", "0.25"),
        ("ranker", "uniform"),
        ("further", "12"),
        ("warmup", "0"),
        ("repeats", "2"),
        ("rounds", "7"),
        ("min_gain", "0.1"),
    ];
    let expected = BTreeMap::from(changed.map(|(name, value)| (name.into(), value.into())));
    let fixed = changed
        .map(|(name, value)| format!("{name}: {value}"))
        .join("\n");
    assert_eq!(
        load(&fixed).unwrap().cells()[0].settings.describe(),
        expected
    );
    let varied = changed
        .map(|(name, value)| format!("{name}: [{value}]"))
        .join(", ");
    assert_eq!(
        load(&format!("vary: {{{varied}}}")).unwrap().cells()[0]
            .settings
            .describe(),
        expected
    );
}

#[test]
fn a_row_keeps_its_own_settings_and_runs_once_for_what_it_ignores() {
    let matrix = load(
        "levels: [line, statement]\nmax_time: 9\nvary: {population: [4, 6]}\nalgorithms:\n\
         - {name: tool, command: [ls], deterministic: true}\n\
         - {name: big, algorithm: genetic, population: 200, budget: 7, levels: all}\n\
         - genetic",
    );
    let cells = matrix.unwrap().cells();
    let cells = cells.iter().filter(|it| it.fault == 0).map(|cell| {
        let (settings, seeds) = (cell.settings.describe(), cell.seeds(&[0, 1]).len());
        let (budget, population) = (&settings["budget"], &settings["population"]);
        format!("{} {budget} {population} {seeds}", cell.key.id())
    });
    let expected = [
        "f/bug-1/line/genetic/population=4 off 4 2",
        "f/bug-1/line/genetic/population=6 off 6 2",
        "f/bug-1/statement/genetic/population=4 off 4 2",
        "f/bug-1/statement/genetic/population=6 off 6 2",
        "f/bug-1/all/big 7 200 2",
        "f/bug-1/any/tool off 4 1",
    ];
    assert_eq!(Vec::from_iter(cells), expected);
}

#[test]
fn tests_get_their_own_limits_unless_the_matrix_sets_a_timeout() {
    let limits = |text| {
        let settings = load(text).unwrap().cells().remove(0).settings;
        (settings.timeout, settings.test_timeout)
    };
    assert_eq!(limits(""), (None, Some(10.0)));
    assert_eq!(limits("timeout: off"), (None, Some(10.0)));
    assert_eq!(limits("timeout: 20"), (Some(20.0), None));
    assert_eq!(limits("vary: {timeout: [20]}"), (Some(20.0), None));
    assert_eq!(
        limits("timeout: 20\ntest_timeout: 5"),
        (Some(20.0), Some(5.0))
    );
}

#[test]
fn bad_matrices_are_refused_with_their_cause() {
    let many = Vec::from_iter((1..=400).map(|n| n.to_string())).join(",");
    for (text, cause) in [
        (
            "budgets: 1",
            ":1: unknown key `budgets`; did you mean `budget`?",
        ),
        ("name: ../up", "fit to name a folder"),
        ("levels: []", "empty list"),
        ("levels: [ast, statement]", "lists statement twice"),
        (
            "algorithms: [annealing]",
            "is no algorithm; use best_first, ",
        ),
        ("fitness: speed", ":1: `speed` is no fitness"),
        ("fitness: [time, Time]", "lists time twice"),
        ("vary: {fitness: [tests, time]}", "split the matrix"),
        ("fitness: size\nalgorithms: exhaustive", "a census counts"),
        ("crossover: 2", ":1: `crossover` must be from 0 to 1"),
        ("rounds: 5", ":1: `rounds` must be from 6"),
        ("seeds: 0", "a count from 1"),
        ("seeds: [1, 1]", "lists 1 twice"),
        (
            "seeds: 100000\nvary: {top: [1, 2, 3, 4, 5, 6]}",
            "1200000 trials",
        ),
        ("budget: -1", "whole number"),
        ("budget: off", "set `max_time`"),
        ("algorithms: [{name: a}]", "exactly one of `algorithm`"),
        ("algorithms: [{command: [ls]}]", "`name` is missing"),
        (
            "algorithms: [{name: a, comand: [ls]}]",
            "did you mean `command`?",
        ),
        (
            "algorithms: [{name: a, command: [./absent]}]",
            "found beside the matrix",
        ),
        (
            "algorithms: [{name: a, command: ls, env: [sk-1]}]",
            "and not its value",
        ),
        (
            "algorithms: [{name: Tabu, command: [ls]}]",
            "name of an algorithm",
        ),
        ("algorithms: [{name: a/b, algorithm: tabu}]", "no slash"),
        (
            "algorithms: [tabu, {algorithm: tabu, top: 3, weights: top}]",
            "lists tabu twice",
        ),
        (
            "algorithms: [{algorithm: tabu, population: 9}]",
            "changes no trial of tabu",
        ),
        (
            "algorithms: [{algorithm: tabu, network: true}]",
            "takes no `network`",
        ),
        (
            "algorithms: [{name: a, python: mine.py}]",
            "such as mine.py:Annealing",
        ),
        (
            "algorithms: [{name: a, patches: 'p/{fault}.diff'}]",
            "no fault has a patch",
        ),
        (
            "algorithms: [{name: a, model: {name: m, url: here}}]",
            "an address such as",
        ),
        ("timeout: nan", "number of seconds"),
        ("test_timeout: off", "would never end"),
        ("operators: [delete, delete]", "lists delete twice"),
        ("faults: [absent-*.yaml]", "no file matches"),
        ("faults: [f]", "not a folder"),
        (
            "faults: [f/bug-1.yaml, f/bug-*.yaml]",
            "f/bug-1 is listed twice",
        ),
        ("vary: {inserts: [after]}", "did you mean `insert`?"),
        ("vary: {top: []}", "empty list"),
        ("vary: {timeout: [1, 1.0]}", "lists 1 twice"),
        (
            "vary: {operators: [[delete, move], [move, delete]]}",
            "delete+move twice",
        ),
        ("top: 1\nvary: {top: [2]}", ":2: `top` is both fixed"),
        (
            &format!("vary: {{top: [{many}], budget: [{many}]}}"),
            "100000 cells",
        ),
    ] {
        let message = load(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn every_bundled_matrix_loads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments");
    for file in fs_err::read_dir(&folder)
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        if file
            .extension()
            .is_some_and(|extension| extension == "yaml")
        {
            Matrix::load(&file).unwrap();
        }
    }
    let paper = Matrix::load(&folder.join("paper.yaml")).unwrap();
    assert_eq!(paper.cells().len() * paper.seeds.len(), 400);
}
