//! How the Matmul objects of a core reach the cube.

use std::cell::{Cell, RefCell};

use ascope_base::{CoreKind, Count, Finding, Pipe};
use ascope_sim::{CrossFlag, NotOnDevice, Step};

use super::engine::Engine;
use super::fetch::Fetch;
use super::misuse::MatmulMisuse;
use super::server::{self, CubeRequest};
use crate::{Core, GlobalTensor, TPipe};

/// Scalar cycles to write a request: assumed, as 16 stores.
const REQUEST_CYCLES: u32 = 64;

/// Dropping it lets the cube core end.
pub struct Link<'a> {
    pipe: &'a TPipe<'a>,
    /// Charged to the line that registered the objects.
    core: Core,
    system_workspace: Option<GlobalTensor>,
    /// On a cube core, which computes for itself.
    engine: Option<RefCell<Engine>>,
    /// Whether a copy of results to UB may still be reading GM that the cube writes next.
    is_fetching: Cell<bool>,
}

impl<'a> Link<'a> {
    pub fn new(pipe: &'a TPipe<'a>, core: Core, system_workspace: Option<GlobalTensor>) -> Self {
        Self {
            pipe,
            engine: (core.kind() == CoreKind::Cube).then(RefCell::default),
            core,
            system_workspace,
            is_fetching: Cell::new(false),
        }
    }

    /// The core, with all its instructions charged to the calling line.
    #[track_caller]
    pub fn core(&self) -> Core {
        self.pipe.core.charged_to_caller()
    }

    pub fn send(&self, core: &Core, request: CubeRequest) {
        match (&self.engine, request) {
            (Some(engine), CubeRequest::Compute(products, epoch)) => {
                for product in &products {
                    engine.borrow_mut().run(core, product, epoch, || {});
                }
            }
            (Some(engine), _) => engine.borrow_mut().end(core),
            // The calls that need a cube core say so themselves.
            (None, _) if !core.chip().has_cube_cores() => {}
            (None, request) => self.post(core, request),
        }
    }

    /// A request leaves through MTE3, and so comes after all that the core has stored.
    fn post(&self, core: &Core, request: CubeRequest) {
        let sub_block = core.sub_block_idx();
        let pipe = match request {
            CubeRequest::Compute(..) => Pipe::Mte3,
            CubeRequest::End | CubeRequest::Quit => Pipe::Scalar,
        };
        core.block.step(|step| {
            if pipe == Pipe::Mte3 && self.is_fetching.take() {
                self.order(step, Pipe::Mte2, Pipe::Mte3);
            }
            step.scalar_work(REQUEST_CYCLES);
            step.set_cross_flag(server::flag(sub_block, sub_block), pipe);
        });
        core.mailbox
            .post(core.block_idx(), (request, core.block.caller()));
    }

    fn order(&self, step: &mut Step, from: Pipe, to: Pipe) {
        let pool = &mut self.pipe.pool.borrow_mut();
        if let Some(flag) = pool.reserve(step, from, to) {
            step.set_flag(flag);
            pool.consume(step, flag);
        }
    }

    /// Waits for the cube core's next answer, and then copies results to UB if there are any.
    pub async fn receive(&self, core: Core, answer: CrossFlag, fetch: Option<Fetch>) {
        if self.engine.is_none() {
            core.block.wait_for_any([answer.id]).await;
        }
        if let Some(fetch) = fetch {
            fetch.run(&core);
            self.is_fetching.set(true);
            // As in the vendor's library, so that a vector call can follow with no queue between.
            core.block
                .step(|step| self.order(step, Pipe::Mte2, Pipe::Vector));
        }
    }

    /// This core's part of the system workspace, where results wait on their way to UB.
    pub fn staging(&self, bytes: u64) -> Result<GlobalTensor, Finding> {
        let (core, room) = (&self.core, u64::from(self.core.chip().arch.ub_bytes));
        if self.engine.is_some() {
            let call = "Matmul → UB".to_owned();
            return Err(NotOnDevice::NeedsVectorCore { call }.into());
        }
        if bytes > room {
            let (needed, size) = (Count(bytes), Count(room));
            return Err(MatmulMisuse::ResultTooLarge { needed, size }.into());
        }
        let workspace = self
            .system_workspace
            .ok_or(MatmulMisuse::NoSystemWorkspace)?;
        Ok(workspace.at(u64::from(core.block_idx()) * room / u64::from(workspace.dtype.size())))
    }
}

/// Ends the run if the result is a fault.
pub fn checked<T>(core: &Core, result: Result<T, Finding>) -> Option<T> {
    core.block.step(|step| step.succeeds(result))
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        self.send(&self.core, CubeRequest::Quit);
    }
}
