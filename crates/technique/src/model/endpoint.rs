//! Requests for a chat completion, tried again where the API says that this may help.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use regraft_core::{Error, Result};
use regraft_engine::Machine;
use regraft_subject::yaml::Node;
use serde_json::Value;
use ureq::http::Uri;
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::replies::Exchange;
use crate::reading::{redact, variable, variable_name};

const MOST_TRIES: u32 = 7;
/// Seconds before the second try. Each further wait is twice as long.
const FIRST_WAIT: f64 = 0.5;
const LONGEST_WAIT: f64 = 300.0;
const USUAL_TIMEOUT: f64 = 600.0;
const INTERRUPT_CHECK: Duration = Duration::from_millis(50);
/// What a server says, in one form or another, of a prompt that it will never take.
const BAD_PROMPTS: [&str; 6] = [
    "context_length",
    "context length",
    "context size",
    "context window",
    "content_filter",
    "invalid_prompt",
];

#[derive(Debug)]
pub(super) struct Endpoint {
    url: Uri,
    pub key_env: Option<String>,
    timeout: f64,
    agent: Agent,
    /// Held by a request whose time is charged, so that no other trial's delays it.
    turn: Mutex<()>,
}

struct Response {
    status: u16,
    /// The seconds that the server asks for before another try.
    wait: Option<f64>,
    body: String,
}

impl Endpoint {
    pub(super) fn read(model: &Node) -> Result<Self> {
        let node = model.require("url", "\"http://localhost:8080/v1\"")?;
        let (base, query) = node
            .word()?
            .split_at(node.word()?.find('?').unwrap_or(node.word()?.len()));
        let base = base
            .trim_end_matches('/')
            .trim_end_matches("/chat/completions");
        let url = format!("{base}/chat/completions{query}")
            .parse::<Uri>()
            .ok();
        let url = url.filter(|it| matches!(it.scheme_str(), Some("http" | "https")));
        let url =
            url.ok_or_else(|| node.expected("an address such as http://localhost:8080/v1"))?;
        if url.authority().is_some_and(|it| it.as_str().contains('@')) {
            return Err(node.error("`url` must not hold a password; name a variable in `key_env`"));
        }
        #[expect(
            deprecated,
            reason = "it lacks only post-quantum key exchange, and the other provider is slow to build"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            // Source goes only where the matrix says. A proxy cannot read what TLS carries.
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| url.scheme_str() == Some("https")))
            .tls_config(
                TlsConfig::builder()
                    .unversioned_rustls_crypto_provider(provider)
                    .build(),
            )
            .build();
        let seconds = |it: &Node| {
            it.parse_if("seconds, from 0.1 to 86400", |it| {
                (0.1..=86_400.0).contains(it)
            })
        };
        Ok(Self {
            key_env: model.get("key_env").map(variable_name).transpose()?,
            timeout: model.get("timeout").map_or(Ok(USUAL_TIMEOUT), seconds)?,
            agent: agent.into(),
            turn: Mutex::new(()),
            url,
        })
    }

    /// A server that cannot be reached or refuses the account is an error, and no result of the model.
    pub(super) fn ask(
        &self,
        request: Value,
        seconds_left: Option<f64>,
        machine: &Machine,
    ) -> Result<Exchange> {
        let _turn = seconds_left.map(|_| self.turn.lock());
        let last_moment = seconds_left.filter(|&it| it < self.timeout);
        let mut tries = 0;
        loop {
            tries += 1;
            let started = Instant::now();
            let response = self.post(&request, last_moment.unwrap_or(self.timeout), machine)?;
            let seconds = started.elapsed().as_secs_f64();
            let exchange = |reply, seconds| Exchange {
                request: request.clone(),
                reply,
                seconds,
            };
            let (why, wait) = match response {
                Ok(response) => {
                    let body = redact(&response.body, self.key_env.as_slice());
                    let reply: Value = serde_json::from_str(&body).unwrap_or_default();
                    let is_bad_prompt = BAD_PROMPTS.iter().any(|it| body.contains(it));
                    match response.status {
                        200 if reply["choices"].is_array() => return Ok(exchange(reply, seconds)),
                        400 | 413 if is_bad_prompt || response.status == 413 => {
                            return Ok(exchange(body.into(), seconds));
                        }
                        status => {
                            let said = reply["error"]["message"].as_str().unwrap_or(&body);
                            let said = String::from_iter(
                                said.chars().filter(|it| !it.is_control()).take(300),
                            );
                            let why = format!("it answers {status}: {said}");
                            let may_pass = matches!(status, 200 | 408 | 409 | 429 | 500..);
                            if !may_pass || body.contains("insufficient_quota") {
                                return Err(self.failure(&why));
                            }
                            (why, response.wait)
                        }
                    }
                }
                Err(ureq::Error::Timeout(_)) if let Some(left) = last_moment => {
                    return Ok(exchange(Value::Null, seconds.max(left)));
                }
                Err(error) => (error.to_string(), None),
            };
            if tries == MOST_TRIES {
                return Err(self.failure(&format!("after {tries} tries, {why}")));
            }
            // Trials that were refused together should not all come back together.
            let jitter = 1.0 + f64::from(started.elapsed().subsec_nanos() % 256) / 1024.0;
            let usual = FIRST_WAIT * f64::from(1 << (tries - 1));
            let wait = (wait.unwrap_or(usual) * jitter).min(LONGEST_WAIT);
            tracing::warn!("{}: {why}; trying again in {wait:.1} s", self.place());
            let until = Instant::now() + Duration::from_secs_f64(wait);
            while Instant::now() < until && !machine.is_interrupted() {
                std::thread::sleep(INTERRUPT_CHECK);
            }
        }
    }

    fn post(
        &self,
        body: &Value,
        seconds: f64,
        machine: &Machine,
    ) -> Result<Result<Response, ureq::Error>> {
        let limit = Some(Duration::from_secs_f64(seconds));
        let mut request = self
            .agent
            .post(&self.url)
            .config()
            .timeout_global(limit)
            .build();
        if let Some(name) = &self.key_env {
            let key = variable(name)?.to_string_lossy().trim().to_owned();
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let body = body.to_string();
        let send = move || {
            let mut response = request.content_type("application/json").send(body)?;
            let number = |name| {
                response
                    .headers()
                    .get(name)?
                    .to_str()
                    .ok()?
                    .trim()
                    .parse::<f64>()
                    .ok()
            };
            let wait = number("retry-after-ms")
                .map(|it| it / 1000.0)
                .or(number("retry-after"));
            Ok(Response {
                status: response.status().as_u16(),
                wait: wait.filter(|it| *it >= 0.0),
                body: response.body_mut().read_to_string()?,
            })
        };
        if machine.is_interrupted() {
            return Err(Error::Interrupted);
        }
        // A request cannot be cancelled, so an interruption leaves its thread behind.
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || sender.send(send()).is_ok())?;
        loop {
            match receiver.recv_timeout(INTERRUPT_CHECK) {
                Ok(response) => return Ok(response),
                Err(RecvTimeoutError::Timeout) if !machine.is_interrupted() => {}
                Err(_) => return Err(Error::Interrupted),
            }
        }
    }

    /// Without the query, which may hold a key.
    fn place(&self) -> String {
        let host = self.url.authority().map_or("", |it| it.as_str());
        format!("{host}{}", self.url.path())
    }

    fn failure(&self, why: &str) -> Error {
        Error::Input(format!(
            "the model at {} cannot be asked: {why}. Check `url`, `name` and `key_env`; the same \
             command resumes, and repeats no request that was answered",
            self.place()
        ))
    }
}
