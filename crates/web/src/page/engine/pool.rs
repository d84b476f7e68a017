//! Keeps started workers at hand, so that a run does not wait for one to load.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::Failure;
use super::worker::Worker;

const MOST_SPARES: usize = 2;

thread_local! {
    static SPARES: RefCell<Vec<Rc<Worker>>> = RefCell::default();
}

/// The sole use of a worker. On drop, one that is busy, broken or bloated is ended.
pub struct Lease(Rc<Worker>);

impl Lease {
    pub fn take() -> Result<Self, Failure> {
        let spare = SPARES.with_borrow_mut(|spares| {
            spares.retain(|worker| worker.is_reusable());
            spares.pop()
        });
        match spare {
            Some(worker) => Ok(Self(worker)),
            None => Ok(Self(Rc::new(Worker::start()?))),
        }
    }
}

/// Starts a spare worker unless there is one.
pub fn warm_up() {
    drop(Lease::take());
}

impl Deref for Lease {
    type Target = Worker;

    fn deref(&self) -> &Worker {
        &self.0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        SPARES.with_borrow_mut(|spares| {
            if self.0.is_reusable() && spares.len() < MOST_SPARES {
                spares.push(self.0.clone());
            }
        });
    }
}
