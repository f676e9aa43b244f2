//! What is measured of subjects and faults before any search.

use std::any::Any;
use std::collections::HashMap;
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
}

struct Known {
    value: Arc<dyn Measurement>,
    is_new: bool,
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
    pub fn save_new<E: From<serde_json::Error>>(
        &self,
        save: impl Fn(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        for (key, slot) in &*self.known.lock() {
            if let Some(known) = slot.lock().as_ref().filter(|it| it.is_new) {
                save(key, &known.value.to_json()?)?;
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
        if let Some(known) = &*slot {
            let value: Arc<dyn Any + Send + Sync> = known.value.clone();
            return Ok(value
                .downcast()
                .expect("a key begins with its kind of measurement"));
        }
        let stored = self.load.as_ref().and_then(|load| {
            let read = serde_json::from_slice(&load(&key)?);
            read.inspect_err(|error| tracing::warn!("ignoring a stored measurement: {error}"))
                .ok()
        });
        let is_new = stored.is_none();
        let value = Arc::new(stored.map_or_else(measure, Ok)?);
        *slot = Some(Known {
            value: value.clone(),
            is_new,
        });
        Ok(value)
    }
}
