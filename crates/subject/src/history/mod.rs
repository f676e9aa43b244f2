//! The earlier versions of a subject: the commits of its repository, or its releases on PyPI.

mod excerpt;
mod release;
mod repository;
mod version;

use std::path::Path;
use std::sync::Arc;

use regraft_core::Result;

pub(crate) use self::excerpt::Excerpt;
use self::release::Release;
use self::repository::Repository;
pub use self::version::Version;
use crate::origin::Origin;

const USUAL_RELEASES: usize = 60;
const USUAL_COMMITS: usize = 3000;

/// Two versions, of which the second was made from the first.
#[derive(Clone)]
pub struct Step {
    pub before: Arc<Version>,
    pub after: Arc<Version>,
}

/// The steps that led to a subject, the newest first. Each is read when it is reached.
pub struct History {
    /// The subject's own commit, if it has a repository.
    pub commit: Option<String>,
    pub steps: Box<dyn Iterator<Item = Result<Step>>>,
}

impl History {
    /// Goes back by at most `depth` releases or commits.
    pub(crate) fn of(origin: &Origin, tree: &Path, depth: Option<usize>) -> Result<Self> {
        let repository = match origin {
            Origin::Pypi { name, version, .. } => {
                let count = depth.unwrap_or(USUAL_RELEASES) + 1;
                return Ok(Self::of_releases(Release::up_to(name, version, count)?));
            }
            Origin::Folder(folder) => Repository::around(folder)?,
            Origin::Git { url, .. } => {
                Repository::clone_of(url, &fs_err::read_to_string(tree.with_file_name("commit"))?)?
            }
        };
        Self::of_commits(Arc::new(repository), depth.unwrap_or(USUAL_COMMITS))
    }

    fn of_releases(releases: Vec<Release>) -> Self {
        let mut newer = None;
        let steps = releases.into_iter().filter_map(move |release| {
            let before = match Version::of_release(release) {
                Ok(version) => Arc::new(version),
                Err(regraft_core::Error::Input(why)) => {
                    tracing::warn!("a release is left out: {why}");
                    return None;
                }
                Err(error) => return Some(Err(error)),
            };
            let after = newer.replace(Arc::clone(&before))?;
            Some(Ok(Step { before, after }))
        });
        Self {
            commit: None,
            steps: Box::new(steps),
        }
    }

    fn of_commits(repository: Arc<Repository>, depth: usize) -> Result<Self> {
        let (commit, pairs) = (repository.head.clone(), repository.commits(depth)?);
        // A commit's parent is usually the next commit.
        let mut last: Option<(String, Arc<Version>)> = None;
        let steps = pairs.into_iter().map(move |(commit, parent)| {
            let version = |id: &str| Version::of_commit(&repository, id).map(Arc::new);
            let known = last.take().filter(|(id, _)| *id == commit);
            let after = known.map_or_else(|| version(&commit), |(_, it)| Ok(it))?;
            let before = version(&parent)?;
            last = Some((parent, Arc::clone(&before)));
            Ok(Step { before, after })
        });
        Ok(Self {
            commit: Some(commit),
            steps: Box::new(steps),
        })
    }
}
