//! What is measured of subjects and faults before any search.

use std::any::Any;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use parking_lot::Mutex;
use regraft_core::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

type Load = Box<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

/// Measurements that are made once, however many tasks ask for them, and that a resumed run takes
/// from its store.
#[derive(Default)]
pub struct Measurements {
    load: Option<Load>,
    known: Mutex<HashMap<String, Arc<Mutex<Option<Known>>>>>,
    /// A nameless file of those that are set aside.
    shelf: Mutex<Option<File>>,
}

struct Known {
    value: Value,
    is_new: bool,
}

enum Value {
    Held(Arc<dyn Measurement>),
    /// The offset and length of its JSON on the shelf.
    SetAside(u64, usize),
}

trait Measurement: Any + Send + Sync {
    fn to_json(&self) -> serde_json::Result<Vec<u8>>;
}

impl<T: Any + Send + Sync + Serialize> Measurement for T {
    fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }
}

impl Measurements {
    /// `load` gives the JSON that is stored under a key, if any is.
    pub fn stored(load: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        let load: Load = Box::new(load);
        Self {
            load: Some(load),
            ..Self::default()
        }
    }

    /// Hands `save` the key and JSON of each measurement that did not come from the store.
    pub fn save_new<E: From<io::Error>>(
        &self,
        save: impl Fn(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        for (key, slot) in &*self.known.lock() {
            if let Some(known) = slot.lock().as_ref().filter(|it| it.is_new) {
                save(key, &self.json(&known.value)?)?;
            }
        }
        Ok(())
    }

    /// The measurement under `key`, which `measure` makes unless it is known.
    pub fn once<T>(&self, key: String, measure: impl FnOnce() -> Result<T>) -> Result<Arc<T>>
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let slot = Arc::clone(self.known.lock().entry(key.clone()).or_default());
        let mut slot = slot.lock();
        match slot.as_ref().map(|known| &known.value) {
            Some(Value::Held(value)) => {
                let value: Arc<dyn Any + Send + Sync> = value.clone();
                return Ok(value
                    .downcast()
                    .expect("a key begins with its kind of measurement"));
            }
            Some(aside) => {
                let value = serde_json::from_slice(&self.json(aside)?);
                return Ok(Arc::new(value.map_err(io::Error::from)?));
            }
            None => {}
        }
        let stored = self.load.as_ref().and_then(|load| {
            let read = serde_json::from_slice(&load(&key)?);
            read.inspect_err(|error| tracing::warn!("ignoring a stored measurement: {error}"))
                .ok()
        });
        let is_new = stored.is_none();
        let value = Arc::new(stored.map_or_else(measure, Ok)?);
        *slot = Some(Known {
            value: Value::Held(value.clone()),
            is_new,
        });
        Ok(value)
    }

    /// Moves the measurements with the chosen keys out of memory. They can still be saved and used.
    pub fn set_aside(&self, is_chosen: impl Fn(&str) -> bool) -> Result<()> {
        let slots = Vec::from_iter(
            (self.known.lock().iter())
                .filter(|(key, _)| is_chosen(key))
                .map(|(_, slot)| Arc::clone(slot)),
        );
        for slot in slots {
            if let Some(Known { value, .. }) = &mut *slot.lock() {
                let json = self.json(value)?;
                let mut shelf = self.shelf.lock();
                let file = match &mut *shelf {
                    Some(file) => file,
                    empty => empty.insert(tempfile::tempfile()?),
                };
                let offset = file.stream_position()?;
                file.write_all(&json)?;
                *value = Value::SetAside(offset, json.len());
            }
        }
        Ok(())
    }

    fn json(&self, value: &Value) -> io::Result<Vec<u8>> {
        match *value {
            Value::Held(ref value) => Ok(value.to_json()?),
            Value::SetAside(offset, length) => {
                let (shelf, mut json) = (self.shelf.lock(), vec![0; length]);
                let file = shelf.as_ref().expect("something has been set aside");
                file.read_exact_at(&mut json, offset)?;
                Ok(json)
            }
        }
    }
}
