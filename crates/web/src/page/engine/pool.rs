//! Keeps started workers at hand, so that a run does not wait for one to load.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::Failure;
use super::worker::{Worker, WorkerKind};

/// Of each kind.
const MOST_SPARES: usize = 2;

thread_local! {
    static SPARES: RefCell<Vec<Rc<Worker>>> = RefCell::default();
}

/// The sole use of a worker. On drop, one that is busy, broken or bloated is ended.
pub struct PooledWorker(Rc<Worker>);

impl PooledWorker {
    pub fn acquire(kind: WorkerKind) -> Result<Self, Failure> {
        let spare = SPARES.with_borrow_mut(|spares| {
            spares.retain(|worker| worker.is_reusable());
            let place = spares.iter().rposition(|worker| worker.kind == kind)?;
            Some(spares.remove(place))
        });
        match spare {
            Some(worker) => Ok(Self(worker)),
            None => Ok(Self(Rc::new(Worker::start(kind)?))),
        }
    }
}

impl Deref for PooledWorker {
    type Target = Worker;

    fn deref(&self) -> &Worker {
        &self.0
    }
}

impl Drop for PooledWorker {
    fn drop(&mut self) {
        SPARES.with_borrow_mut(|spares| {
            let alike = spares.iter().filter(|spare| spare.kind == self.0.kind);
            if self.0.is_reusable() && alike.count() < MOST_SPARES {
                spares.push(self.0.clone());
            }
        });
    }
}
