//! An operator that a user has written as a Python function.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::Rng;
use regraft_core::patch::Edit;
use regraft_core::source::{PointId, Program};
use regraft_core::{Error, Result};
use regraft_engine::{Account, Machine};
use regraft_search::{CustomOperator, Stream, Task};
use regraft_subject::yaml::Node;
use serde_json::json;

use super::calls::ask_program;
use super::host::Host;
use super::object::Object;
use super::wire::{Call, read_patch};
use crate::context::Context;

#[derive(Clone, Debug, PartialEq)]
pub struct PythonOperator {
    pub name: String,
    object: Arc<Object>,
}

impl PythonOperator {
    /// Reads an item of `operators` that is not a name.
    pub fn read(item: &Node) -> Result<Self> {
        item.check_keys(&["name", "python", "parameters"])?;
        let object = Object::read(item.require("python", "mine.py:guard")?, item)?;
        let name = item.get("name").map_or(Ok(&*object.name), Node::word)?;
        if !name
            .chars()
            .all(|it| it.is_alphanumeric() || "_-.".contains(it))
        {
            return Err(
                item.error("an operator's name takes only letters, digits, `_`, `-` and `.`")
            );
        }
        Ok(Self {
            name: name.to_owned(),
            object: object.into(),
        })
    }

    pub fn fingerprint(&self) -> String {
        self.object.fingerprint()
    }
}

/// The operators of one trial, each in its process.
pub struct RunningOperators {
    /// The trial's own, with them in its space.
    pub task: Task,
    failure: Arc<Mutex<Option<Error>>>,
}

impl RunningOperators {
    pub fn start(operators: &[PythonOperator], context: &Context) -> Result<Self> {
        let (mut space, failure) = (context.task.space()?.clone(), Arc::default());
        for operator in operators {
            space = space.with_operator(Running {
                host: Mutex::new(Some(Host::start(&operator.object, "operator", context)?)),
                machine: context.machine.clone(),
                max_time: context.max_time.unwrap_or_default(),
                failure: Arc::clone(&failure),
            });
        }
        let task = context.task.with_space(space);
        Ok(Self { task, failure })
    }

    /// A draw cannot fail, so an operator that does interrupts the search. This gives the cause.
    pub fn check(&self) -> Result<()> {
        self.failure.lock().take().map_or(Ok(()), Err)
    }
}

struct Running {
    /// None once it has failed, or run out of time.
    host: Mutex<Option<Host>>,
    machine: Machine,
    max_time: f64,
    failure: Arc<Mutex<Option<Error>>>,
}

impl CustomOperator for Running {
    fn edits(&self, program: &Program, target: PointId, stream: &mut Stream) -> Vec<Edit> {
        let (seed, mut host) = (stream.next_u64(), self.host.lock());
        match host.as_mut().map(|it| operate(it, program, target, seed)) {
            None => {}
            Some(Ok(Some(edits))) => return edits,
            // It may have been waiting, which costs nothing, but the search cannot go on without it.
            Some(Ok(None)) => Account::current().iter().for_each(|account| {
                let left = (self.max_time - account.seconds()).max(0.0);
                account.add(Duration::from_secs_f64(left) + Duration::from_nanos(1));
            }),
            Some(Err(error)) => {
                self.failure.lock().get_or_insert(error);
                self.machine.interrupt();
            }
        }
        *host = None;
        Vec::new()
    }
}

fn operate(
    host: &mut Host,
    program: &Program,
    target: PointId,
    seed: u64,
) -> Result<Option<Vec<Edit>>> {
    host.send(&json!([target.index(), seed]))?;
    while let Some(call) = host.next_call()? {
        match call {
            // At the level `all`, a target may be either, and an operator is not told which.
            Call::Done { patch } if patch.iter().any(|it| it.rewrites_a_line(program)) => {
                return host.answer(Ok(json!(null))).map(|()| Some(Vec::new()));
            }
            Call::Done { patch } => match read_patch(patch, program) {
                Ok(patch) => {
                    host.answer(Ok(json!(null)))?;
                    return Ok(Some(patch.edits().to_vec()));
                }
                Err(refusal) => host.answer(Err(refusal))?,
            },
            other => host.answer(ask_program(other, program))?,
        }
    }
    Ok(None)
}
