//! Every request to a model with its reply, so that none is made twice.

use std::path::{Path, PathBuf};

use regraft_core::file::replace_durably;
use regraft_core::{Error, Result};
use regraft_subject::yaml::Node;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::context::Usage;

/// Where a results folder keeps them.
pub const REPLIES: &str = "store/replies";

/// One request and what came of it. It holds no header, and so no key.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Exchange {
    pub request: Value,
    /// The body of a completion or of a refusal. Null if the trial's time ran out first.
    pub reply: Value,
    /// How long the reply took, without the tries before it.
    pub seconds: f64,
}

impl Exchange {
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let choices = self.reply["choices"].as_array().into_iter().flatten();
        choices.map(|it| it["message"]["content"].as_str().unwrap_or_default())
    }

    pub(super) fn is_refusal(&self) -> bool {
        !self.reply.is_null() && self.reply.get("choices").is_none()
    }

    pub(super) fn count(&self, usage: &mut Usage) {
        let tokens = |name| self.reply["usage"][name].as_u64().unwrap_or(0);
        usage.requests += 1;
        usage.prompt_tokens += tokens("prompt_tokens");
        usage.completion_tokens += tokens("completion_tokens");
    }
}

/// The place of one exchange in a store.
pub(super) struct Replies {
    folder: PathBuf,
    name: String,
}

impl Replies {
    /// Where the results folder that `node` names keeps its replies.
    pub(super) fn folder_in(node: &Node) -> Result<PathBuf> {
        let folder = node.path()?.join(REPLIES);
        match folder.is_dir() {
            true => Ok(folder),
            false => Err(node.expected("a results folder in which a model was asked")),
        }
    }

    pub(super) fn for_question(question: &Value, folder: &Path) -> Self {
        let hash = blake3::hash(question.to_string().as_bytes()).to_hex();
        Self {
            folder: folder.to_owned(),
            name: format!("{}.json", &hash[..32]),
        }
    }

    /// None if the server must be asked, which it never is in a `replay`. The trial `has_asked` before.
    pub(super) fn find(
        &self,
        replay: Option<&Path>,
        seconds_left: Option<f64>,
        has_asked: bool,
    ) -> Result<Option<Exchange>> {
        // One that was given up on says nothing to a trial that can wait longer.
        let suffices = |it: &Exchange| {
            !it.reply.is_null() || seconds_left.is_some_and(|left| left <= it.seconds)
        };
        if let Some(own) = self.read(&self.folder)?.filter(suffices) {
            return Ok(Some(own));
        }
        let Some(folder) = replay else {
            return Ok(None);
        };
        let exchange = match (self.read(folder)?, seconds_left) {
            (Some(stored), _) if !stored.reply.is_null() => stored,
            // The first run's time ended about here.
            (stored, Some(seconds)) if has_asked || stored.is_some() => Exchange {
                request: Value::Null,
                reply: Value::Null,
                seconds,
            },
            _ => {
                return Err(Error::Input(format!(
                    "{} holds no reply to this request; replay with the first run's row, faults, seeds, \
                     prompt and parameters, or remove `replay` to ask the server",
                    folder.display()
                )));
            }
        };
        self.keep(&exchange)?;
        Ok(Some(exchange))
    }

    fn read(&self, folder: &Path) -> Result<Option<Exchange>> {
        let path = folder.join(&self.name);
        if !path.exists() {
            return Ok(None);
        }
        serde_json::from_slice(&fs_err::read(&path)?).map_err(|error| {
            Error::Input(format!(
                "{} is damaged ({error}); delete it",
                path.display()
            ))
        })
    }

    /// A crash leaves it whole or absent.
    pub(super) fn keep(&self, exchange: &Exchange) -> Result<()> {
        let json = serde_json::to_vec_pretty(exchange).map_err(std::io::Error::from)?;
        fs_err::create_dir_all(&self.folder)?;
        Ok(replace_durably(&self.folder.join(&self.name), &json)?)
    }
}
