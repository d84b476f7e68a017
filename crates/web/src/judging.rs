//! What the page asks a worker for the judge.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {}

impl Request {
    pub fn needs_compiler(&self) -> bool {
        match *self {}
    }
}
