//! Small projects, and both engines opened on one.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use regraft_core::Result;
use regraft_core::outcome::Ending;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::{Program, SourceFile};
use regraft_engine::{
    Baseline, Decider, Engine, Lever, Levers, Machine, Needs, PreparedProject, QuickSurvey, Suite,
    TimeLimits, Verdict, measure,
};
use regraft_subject::project::{Project, Tests};
use regraft_subject::{Subject, find_python};
use tempfile::TempDir;
use walkdir::WalkDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/fixtures");
const CHILD_VARIABLES: &str = "REGRAFT_TEST_CHILD_VARIABLES";
const IN_CHILD: &str = "REGRAFT_TEST_IN_CHILD";

/// The repair of the `basic` fixture.
pub(crate) const FIX: (&str, &str) = ("number * 3", "number * 2");
/// An edit of the `basic` fixture that its failing test reaches, to no avail.
pub(crate) const MISS: (&str, &str) = ("number * 3", "number * 4");
/// An edit of the `basic` fixture that reads a name which does not exist there.
pub(crate) const UNBOUND: (&str, &str) = ("return result", "return items");

pub(crate) fn fast() -> Levers {
    Levers::FAST.without(Lever::DiskCache)
}

static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    find_python(&std::env::var("REGRAFT_TEST_PYTHON").unwrap_or("python3".into())).unwrap()
});
static PYTHON_WITH_PYTEST: LazyLock<PathBuf> = LazyLock::new(|| python_with_pytest(&[]));

/// The interpreter of a cached environment that holds pytest and `plugins`.
pub(crate) fn python_with_pytest(plugins: &[&str]) -> PathBuf {
    let pytest = std::env::var("REGRAFT_TEST_PYTEST").unwrap_or("pytest==9.2.0".into());
    let subject = serde_json::json!({
        "source": {"path": Path::new(FIXTURES).join("basic")},
        "targets": ["m.py"],
        "tests": {"runner": "pytest"},
        "requires": ([&[pytest.as_str()], plugins].concat()),
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    fs_err::write(file.path(), subject.to_string()).unwrap();
    let subject = Subject::load(file.path()).unwrap();
    subject.prepare(PYTHON.to_str()).unwrap().python
}

/// Runs `body` in a copy of this program that has `variables`, as the test called `name`.
pub(crate) fn in_child(name: &str, variables: &[(&str, &str)], body: impl FnOnce()) {
    if std::env::var_os(IN_CHILD).is_some() {
        return body();
    }
    run_child(
        Command::new(std::env::current_exe().unwrap()),
        name,
        variables,
    );
}

fn run_child(mut child: Command, name: &str, variables: &[(&str, &str)]) {
    child.args([name, "--exact"]).env(IN_CHILD, "1");
    let output = child.envs(variables.iter().copied()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{variables:?}: {said}");
}

/// Runs `body` with `variables`, in a copy of the calling test that is not root's.
pub(crate) fn unprivileged(variables: &[(&str, &str)], body: impl FnOnce()) {
    const NOBODY: u32 = 65534;
    let (name, asked) = (std::thread::current(), format!("{variables:?}"));
    if let Some(running) = std::env::var_os(CHILD_VARIABLES) {
        // A test may ask for several children, and each runs only its own body.
        return (running == *asked).then(body).unwrap_or_default();
    }
    // Neither this program's folder nor root's interpreter need be readable by others.
    let (mut child, home) = (Command::new("/proc/self/exe"), TempDir::new().unwrap());
    if is_root() {
        std::os::unix::fs::chown(&home, Some(NOBODY), Some(NOBODY)).unwrap();
        child.uid(NOBODY).gid(NOBODY).current_dir("/").env_clear();
        child.env("PATH", "/usr/bin:/bin").env("HOME", home.path());
    }
    child.env(CHILD_VARIABLES, asked);
    run_child(child, name.name().unwrap(), variables);
}

/// As [`unprivileged`], and also as root if that is who runs the tests.
pub(crate) fn as_each_user(variables: &[(&str, &str)], body: impl FnOnce()) {
    if is_root() && std::env::var_os(CHILD_VARIABLES).is_none() {
        let mut child = Command::new("/proc/self/exe");
        child.env(CHILD_VARIABLES, format!("{variables:?}"));
        run_child(child, std::thread::current().name().unwrap(), variables);
    }
    unprivileged(variables, body);
}

fn is_root() -> bool {
    // SAFETY: the call cannot fail.
    unsafe { libc::geteuid() == 0 }
}

/// Measures a project as it stands. A test hangs if it has no result in `hang_timeout` seconds.
pub(crate) fn quick(project: &PreparedProject, hang_timeout: f64) -> Result<Baseline> {
    let survey = QuickSurvey {
        hang_timeout,
        longest_wait: hang_timeout,
        to_fix: &[],
    };
    survey.measure(project)
}

pub(crate) fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

/// A project in a temporary folder. Unless told otherwise, its target is `m.py` and unittest runs
/// the functions of `test_m.py`.
pub(crate) struct Sample {
    folder: TempDir,
    targets: Vec<String>,
    /// What its first baseline showed, which a results folder would store.
    needs: OnceLock<Needs>,
    pub project: Project,
    pub limits: TimeLimits,
}

impl Sample {
    /// The files of the named fixtures, later ones over earlier ones.
    pub(crate) fn of(fixtures: &[&str]) -> Self {
        let folder = TempDir::with_prefix("sample").unwrap();
        let root = folder.path().canonicalize().unwrap();
        let tests = Tests::Unittest(words(&["as_unittest"]));
        let project = Project::new(root, Vec::new(), tests, PYTHON.clone());
        let mut sample = Self {
            folder,
            targets: words(&["m.py"]),
            needs: OnceLock::new(),
            project,
            limits: TimeLimits {
                test_timeout_floor: 20.0,
                ..TimeLimits::default()
            },
        };
        for fixture in fixtures {
            let root = Path::new(FIXTURES).join(fixture);
            for file in WalkDir::new(&root).into_iter().map(Result::unwrap) {
                if file.file_type().is_file() {
                    let path = file.path().strip_prefix(&root).unwrap();
                    sample = sample.with(path, fs_err::read(file.path()).unwrap());
                }
            }
        }
        sample.with("as_unittest.py", include_str!("fixtures/as_unittest.py"))
    }

    /// The same project, moved to a folder `name` within its old root.
    pub(crate) fn nested(mut self, name: &str) -> Self {
        let entries = Vec::from_iter(self.path("").read_dir().unwrap().flatten());
        self.project.root.push(name);
        fs_err::create_dir(&self.project.root).unwrap();
        for entry in entries {
            fs_err::rename(entry.path(), self.path(entry.file_name())).unwrap();
        }
        self
    }

    pub(crate) fn path(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.project.root.join(inside)
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs_err::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn with(self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(path);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, content).unwrap();
        self
    }

    pub(crate) fn appending(self, path: &str, text: &str) -> Self {
        let text = self.read(path) + text;
        self.with(path, text)
    }

    pub(crate) fn replacing(self, path: &str, (old, new): (&str, &str)) -> Self {
        let text = replace_once(self.read(path).as_bytes(), old, new).expect(old);
        self.with(path, text)
    }

    pub(crate) fn moving(self, from: &str, to: &str) -> Self {
        let text = self.read(from);
        fs_err::remove_file(self.path(from)).unwrap();
        self.with(to, text)
    }

    pub(crate) fn targets(mut self, paths: &[&str]) -> Self {
        self.targets = words(paths);
        self
    }

    pub(crate) fn pytest(mut self, args: &[&str]) -> Self {
        self.project.tests = Tests::Pytest(words(args));
        self.project.python = PYTHON_WITH_PYTEST.clone();
        self
    }

    pub(crate) fn unittest(mut self, args: &[&str]) -> Self {
        self.project.tests = Tests::Unittest(words(args));
        self
    }

    pub(crate) fn command(mut self, command: &[&str]) -> Self {
        self.project.tests = Tests::Command(words(command));
        self
    }

    /// Gives the project an empty virtual environment, and returns its `site-packages`.
    pub(crate) fn own_environment(&mut self, folder: &Path) -> PathBuf {
        let mut venv = Command::new(&self.project.python);
        venv.args(["-m", "venv", "--clear", "--without-pip"]);
        venv.arg(folder);
        assert!(venv.status().unwrap().success());
        self.project.python = folder.join("bin/python");
        let mut versions = folder.join("lib").read_dir().unwrap();
        let version = versions.next().unwrap().unwrap();
        version.path().join("site-packages")
    }

    pub(crate) fn bench(&self, jobs: usize, levers: Levers) -> PreparedProject {
        let file = |path: &String| SourceFile {
            path: path.clone(),
            bytes: fs_err::read(self.path(path)).unwrap(),
        };
        let project = Project {
            targets: self.targets.iter().map(file).collect(),
            ..self.project.clone()
        };
        let bench = PreparedProject::new(&Machine::new(jobs, levers).unwrap(), project).unwrap();
        self.needs.get().inspect(|needs| bench.provide(needs));
        bench
    }

    pub(crate) fn baseline(&self) -> Result<Baseline> {
        let bench = self.bench(2, fast());
        let baseline = measure::baseline(&bench, None, &self.limits);
        self.needs.get_or_init(|| bench.needs());
        baseline
    }

    pub(crate) fn open(self) -> Engines {
        let baseline = self.baseline().unwrap();
        let suite = Suite::whole(&baseline, &self.limits);
        Engines::new(self, baseline, &suite)
    }

    /// Measures the tests as they are, and then puts a fault in `m.py`.
    pub(crate) fn seed(self, fault: (&str, &str)) -> Engines {
        let reference = measure::reference(&self.bench(2, fast()), &self.limits).unwrap();
        let sample = self.replacing("m.py", fault);
        let bench = sample.bench(2, fast());
        let baseline = measure::baseline(&bench, Some(&reference), &sample.limits).unwrap();
        let suite = Suite::whole(&baseline, &sample.limits);
        Engines::new(sample, baseline, &suite)
    }

    /// The processes that work in a view or copy of this project, and have `word` in their command line.
    pub(crate) fn processes(&self, word: &str) -> Vec<i32> {
        let name = self.folder.path().file_name().unwrap().to_str().unwrap();
        let is_ours = |process: &Path| {
            let folder = process.join("cwd").read_link();
            folder.is_ok_and(|it| it.to_string_lossy().contains(name))
                && fs_err::read_to_string(process.join("cmdline")).is_ok_and(|it| it.contains(word))
        };
        let entries = Path::new("/proc")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        (entries.filter(|entry| is_ours(&entry.path())))
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect()
    }
}

/// None if `old` does not occur.
fn replace_once(text: &[u8], old: &str, new: &str) -> Option<Vec<u8>> {
    let mut places = (0..text.len()).filter(|&at| text[at..].starts_with(old.as_bytes()));
    let at = places.next()?;
    assert_eq!(places.next(), None, "`{old}` is ambiguous");
    Some([&text[..at], new.as_bytes(), &text[at + old.len()..]].concat())
}

/// Replacements, each of a piece of text that occurs once in the targets.
pub(crate) type Edits<'a> = &'a [(&'a str, &'a str)];

/// Both engines on one faulty program. Every judgement checks that they agree.
pub(crate) struct Engines {
    pub fast: Engine,
    pub plain: Engine,
    pub baseline: Baseline,
    pub targets: Vec<SourceFile>,
    pub sample: Sample,
}

impl Engines {
    pub(crate) fn new(sample: Sample, baseline: Baseline, suite: &Suite) -> Self {
        assert!(suite.failing() > 0, "{:?}", baseline.excluded());
        let benches = [fast(), Levers::PLAIN].map(|levers| sample.bench(2, levers));
        let targets = benches[0].targets().to_vec();
        let [fast, plain] = benches.map(|bench| Engine::new(&bench, &baseline, suite).unwrap());
        Self {
            fast,
            plain,
            baseline,
            targets,
            sample,
        }
    }

    /// A further engine, with nothing in its memory.
    pub(crate) fn engine(&self, jobs: usize, levers: Levers) -> Engine {
        let bench = self.sample.bench(jobs, levers);
        Engine::new(&bench, &self.baseline, self.plain.suite()).unwrap()
    }

    /// A candidate is accepted if fewer tests fail than this.
    pub(crate) fn bound(&self) -> usize {
        self.plain.suite().failing()
    }

    pub(crate) fn variant(&self, edits: Edits) -> Variant {
        let mut files = Vec::from_iter(self.targets.iter().map(|file| file.bytes.clone()));
        for (old, new) in edits {
            let edit = |file: &mut Vec<u8>| replace_once(file, old, new).map(|it| *file = it);
            assert_eq!(files.iter_mut().filter_map(edit).count(), 1, "`{old}`");
        }
        Variant::new(&self.targets, files.into_iter().enumerate())
    }

    pub(crate) fn verdict(&self, engine: &Engine, edits: Edits) -> Verdict {
        let verdicts = engine.judge_each([self.variant(edits)], self.bound());
        verdicts.unwrap().remove(0)
    }

    /// The fast verdicts, each of which must agree with a full run.
    pub(crate) fn judge_alike(&self, patches: &[Patch], program: &Program) -> Vec<Verdict> {
        let variants = || patches.iter().map(|patch| patch.apply(program));
        let fast = self.fast.judge_each(variants(), self.bound()).unwrap();
        let plain = self.plain.judge_each_in_full(variants()).unwrap();
        for ((patch, fast), plain) in patches.iter().zip(&fast).zip(&plain) {
            let patch = patch.to_text(program);
            assert!(self.agree(fast, plain), "{patch}\n{fast:?}\n{plain:?}");
        }
        fast
    }

    /// The fast verdict and the plain one.
    #[track_caller]
    pub(crate) fn judge(&self, edits: Edits) -> (Verdict, Verdict) {
        let [fast, plain] = [&self.fast, &self.plain].map(|engine| self.verdict(engine, edits));
        assert!(
            self.agree(&fast, &plain),
            "{edits:?}\nfast: {fast:?}\nplain: {plain:?}"
        );
        (fast, plain)
    }

    pub(crate) fn agree(&self, fast: &Verdict, plain: &Verdict) -> bool {
        !fast.is_contradicted_by(plain)
            && fast.is_below(self.bound()) == plain.is_below(self.bound())
    }

    #[track_caller]
    pub(crate) fn accept(&self, edits: Edits) {
        let (fast, plain) = self.judge(edits);
        let outcome = || self.plain.run(&self.variant(edits));
        assert!(plain.is_below(self.bound()), "{edits:?}: {:?}", outcome());
        assert_eq!(fast.decider(), Decider::Plain, "{edits:?}");
    }

    #[track_caller]
    pub(crate) fn reject(&self, edits: Edits) -> (Verdict, Verdict) {
        let (fast, plain) = self.judge(edits);
        assert!(!plain.is_below(self.bound()), "{edits:?} was accepted");
        (fast, plain)
    }

    #[track_caller]
    pub(crate) fn reject_by(&self, lever: Lever, edits: Edits) {
        let (mut fast, _) = self.reject(edits);
        // Under heavy load, a failure is rightly doubted and left to a new process.
        for _ in 0..2 {
            if fast.decider() != Decider::Lever(lever) {
                fast = self.verdict(&self.engine(2, self::fast()), edits);
            }
        }
        assert_eq!(fast.decider(), Decider::Lever(lever), "{edits:?}");
    }

    #[track_caller]
    pub(crate) fn reject_as(&self, ending: Ending, edits: Edits) {
        let (fast, plain) = self.reject(edits);
        assert_eq!([fast.ending(), plain.ending()], [ending; 2], "{edits:?}");
    }

    /// For a fixture whose test wants "right" where the target has "wrong `what`": `lever` rejects
    /// another wrong word, and the right one is accepted.
    #[track_caller]
    pub(crate) fn mend(&self, what: &str, lever: Lever) {
        let wrong = format!("wrong {what}\"");
        self.reject_by(lever, &[(&wrong, "no better\"")]);
        self.accept(&[(&wrong, "right\"")]);
    }

    /// The lines of the first target that a test executes.
    pub(crate) fn lines(&self, test: &str) -> Vec<u32> {
        let lines = self.baseline.coverage().tests[test].iter();
        Vec::from_iter(lines.filter(|it| it.file == 0).map(|it| it.line))
    }
}
