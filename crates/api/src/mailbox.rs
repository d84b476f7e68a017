//! Messages that a library sends from vector cores to their cube core.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

/// Those that are on their way, by vector core. On the device they lie in GM, and a flag announces
/// each.
#[derive(Default)]
pub struct Mailbox(RefCell<BTreeMap<u32, VecDeque<Box<dyn Any>>>>);

impl Mailbox {
    pub fn post(&self, vector_core: u32, message: impl Any) {
        let mut queues = self.0.borrow_mut();
        queues
            .entry(vector_core)
            .or_default()
            .push_back(Box::new(message));
    }

    pub fn collect<T: Any>(&self, vector_core: u32) -> Option<T> {
        let message = self.0.borrow_mut().get_mut(&vector_core)?.pop_front()?;
        Some(*message.downcast().ok()?)
    }
}
