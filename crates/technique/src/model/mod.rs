//! A language model behind an OpenAI-compatible endpoint, as a proposer of patches.

mod endpoint;
mod excerpt;
mod prompt;
mod replies;

use std::path::PathBuf;

use regraft_core::Result;
use regraft_core::patch::Patch;
use regraft_search::Evaluator;
use regraft_subject::yaml::Node;
use serde_json::{Map, Value, json};

use self::endpoint::Endpoint;
use self::excerpt::Excerpt;
use self::prompt::{Failure, Template};
pub use self::replies::REPLIES;
use self::replies::{Exchange, Replies};
use crate::context::{Context, Finish, Shortfall, Usage};
use crate::offers::Offers;
use crate::reading::{digest, json, parameters};

/// Parameters of a request that are common enough to be keys of their own.
const SHORTHANDS: [&str; 2] = ["temperature", "max_tokens"];
const KEYS: [&str; 9] = [
    "url",
    "name",
    "key_env",
    "timeout",
    "prompt",
    "functions",
    "samples",
    "parameters",
    "replay",
];
const MOST_REQUESTS: u64 = 10_000;

#[derive(Debug)]
pub struct Model {
    endpoint: Endpoint,
    name: String,
    template: Template,
    functions: u64,
    samples: u64,
    parameters: Map<String, Value>,
    /// A results folder whose replies stand for the server.
    pub(crate) replay: Option<PathBuf>,
}

impl Model {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&[&KEYS[..], &SHORTHANDS].concat())?;
        let count = |key, usual| {
            let what = format!("a whole number from 1 to {MOST_REQUESTS}");
            let read = |it: &Node| it.parse_if(&what, |it| (1..=MOST_REQUESTS).contains(it));
            node.get(key).map_or(Ok(usual), read)
        };
        let mut parameters = parameters(node)?;
        for value in SHORTHANDS.iter().filter_map(|it| node.get(it)) {
            parameters.insert(value.key().to_owned(), json(value)?);
        }
        Ok(Self {
            endpoint: Endpoint::read(node)?,
            name: node.require("name", "my-model")?.word()?.to_owned(),
            template: Template::read(node.get("prompt"))?,
            functions: count("functions", 3)?,
            samples: count("samples", 5)?,
            parameters,
            replay: node.get("replay").map(Replies::folder_in).transpose()?,
        })
    }

    /// Without the address, which changes from one start of a server to the next.
    pub(crate) fn fingerprint(&self) -> String {
        let all = json!([
            self.template.text,
            self.functions,
            self.samples,
            self.parameters
        ]);
        let hash = digest(&[&all.to_string()], &[] as &[PathBuf]).unwrap_or_default();
        format!("model {} ({hash})", self.name)
    }

    pub(crate) fn secrets(&self) -> &[String] {
        self.endpoint.key_env.as_slice()
    }

    /// Asks about each suspicious function in turn, round after round, until a reply repairs.
    pub(crate) fn run(&self, context: &Context, evaluator: &mut Evaluator) -> Result<Finish> {
        let (failure, program) = (Failure::of(context.task)?, context.task.program());
        let excerpts = Excerpt::most_suspicious(context.task, self.functions as usize);
        let requests = (0..self.samples).flat_map(|it| excerpts.iter().map(move |at| (it, at)));
        let (mut offers, mut usage) = (Offers::new(evaluator), Usage::default());
        let (mut patchless, mut refusals) = (0, 0);
        let found = context.charging(|| {
            for (sample, excerpt) in requests {
                if offers.is_over(evaluator) {
                    break;
                }
                let exchange = self.ask(excerpt, &failure, sample, usage.requests > 0, context)?;
                context.charge(exchange.seconds);
                exchange.count(&mut usage);
                refusals += usize::from(exchange.is_refusal());
                for reply in exchange.texts() {
                    match excerpt.variant(reply, program) {
                        _ if offers.is_over(evaluator) => {}
                        Some(it) => offers.judge(Patch::from_variant(&it, program), evaluator)?,
                        None => patchless += 1,
                    }
                }
            }
            Result::<_>::Ok(offers.finish(evaluator))
        })?;
        let counts = [
            (patchless, "replies without a patch"),
            (refusals, "prompts refused"),
        ];
        let notes = counts.iter().filter(|it| it.0 > 0);
        let has_time = context.seconds_left() != Some(0.0);
        Ok(Finish {
            found,
            shortfall: (evaluator.spent() == 0 && has_time).then_some(Shortfall::NoPatch),
            note: Vec::from_iter(notes.map(|(count, what)| format!("{what}: {count}"))).join("; "),
            usage: Some(usage),
        })
    }

    fn ask(
        &self,
        excerpt: &Excerpt,
        failure: &Failure,
        sample: u64,
        has_asked: bool,
        context: &Context,
    ) -> Result<Exchange> {
        // Servers take a signed 32-bit seed.
        let seed = context
            .seed
            .wrapping_mul(MOST_REQUESTS)
            .wrapping_add(sample)
            % (1 << 31);
        let request = |failure: &Failure| {
            let prompt = self.template.fill(excerpt, failure, context.task.program());
            let mut request = json!({"model": self.name, "seed": seed});
            request["messages"] = json!([{"role": "user", "content": prompt}]);
            (self.parameters.iter()).for_each(|(name, value)| request[name] = value.clone());
            request
        };
        // An error may quote an address or a time, and still be the same.
        let question = json!([
            request(&failure.without_error()),
            context.row,
            context.fault,
            context.seed,
            sample
        ]);
        let replies = Replies::for_question(&question, context.replies);
        let seconds_left = context.seconds_left();
        if let Some(stored) = replies.find(self.replay.as_deref(), seconds_left, has_asked)? {
            return Ok(stored);
        }
        let exchange = self
            .endpoint
            .ask(request(failure), seconds_left, context.machine)?;
        replies.keep(&exchange)?;
        Ok(exchange)
    }
}
