//! Runs a compiled kernel on the cores.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ascope_api::{Core, GlobalTensor, Grid, Host, Matmul, Site, TPipe};
use ascope_case::{Code, CoreKind, DType, Message, TilingStep};
use ascope_lang::{FunctionId, Machine, Program, SiteId, Trap};

use super::kernel::Kernel;
use super::natives::{self, Binding};
use super::{Console, task_type};

/// The runtime's own limit.
const MOST_BLOCKS: u32 = u16::MAX as u32;
/// Of the vector cores whose Matmul results can go to UB.
const MOST_STAGED_CORES: u32 = 256;

pub enum Argument {
    Bits(u64),
    /// A struct that is passed by value.
    Bytes(Vec<u8>),
}

impl Argument {
    /// What the entry is started with. A struct is copied into the machine's memory.
    pub(super) fn pass(arguments: &[Self], machine: &mut Machine) -> Result<Vec<u64>, Trap> {
        let pass = |argument: &Self| match argument {
            Self::Bits(bits) => Ok(*bits),
            Self::Bytes(bytes) => {
                let address = machine.memory.allocate(bytes.len() as u64)?;
                machine.memory.write(address, bytes).map(|()| address)
            }
        };
        arguments.iter().map(pass).collect()
    }
}

pub struct Launch<'a> {
    pub program: Rc<Program>,
    pub function: FunctionId,
    pub blocks: u32,
    pub arguments: Vec<Argument>,
    pub tiling_key: u64,
    /// What GetSysWorkSpacePtr gives.
    pub workspace: Option<u64>,
    /// Describes the launch to the reader.
    pub tiling: Vec<TilingStep>,
    /// The interpreted steps that are left. All blocks draw on them.
    pub steps: &'a mut u64,
    pub console: &'a mut Console,
}

/// What the blocks of a launch have in common.
pub struct Shared<'a> {
    pub program: &'a Rc<Program>,
    pub function: FunctionId,
    pub arguments: &'a [Argument],
    pub tiling_key: u64,
    pub workspace: Option<u64>,
    /// Where results of Matmul wait on their way to UB.
    pub staging: Option<GlobalTensor>,
    /// By [`ascope_lang::NativeId`].
    pub bindings: Vec<Option<&'static Binding>>,
    pub steps: &'a Cell<u64>,
    pub console: &'a RefCell<Console>,
    /// The simulator's number for each site that has been reached.
    sites: Vec<Cell<Option<Site>>>,
}

impl Shared<'_> {
    pub fn site(&self, core: &Core, id: SiteId) -> Site {
        let known = &self.sites[id.index()];
        let site = (known.get()).unwrap_or_else(|| core.site(self.program.location(id)));
        known.set(Some(site));
        site
    }
}

/// Whatever goes wrong becomes a diagnostic of `host`.
pub fn launch(host: &mut Host, launch: Launch) {
    let (program, info) = (&launch.program, launch.program.info(launch.function));
    host.enter_at(&info.location);
    if launch.blocks > MOST_BLOCKS {
        let message = Message::new("argument.range").with("name", "numBlocks");
        let message = (message.with("value", launch.blocks)).with("limit", MOST_BLOCKS);
        return host.launch(1, launch.tiling, async |core| {
            core.halt(Trap::error(Code::BadArgument, message.clone()));
        });
    }
    let grid = Grid {
        cores: task_type::cores(&launch),
        blocks: launch.blocks,
    };
    let staging = task_type::uses_matmul(&launch).then(|| {
        let cores = grid.count(CoreKind::Vector).min(MOST_STAGED_CORES);
        let bytes = Matmul::system_workspace_bytes(host.chip(), cores);
        host.blank("system workspace", DType::U8, bytes)
    });
    let console = RefCell::new(std::mem::take(launch.console));
    let shared = Shared {
        program,
        function: launch.function,
        arguments: &launch.arguments,
        tiling_key: launch.tiling_key,
        workspace: launch.workspace.or(staging.map(|staging| staging.address)),
        staging,
        bindings: program
            .natives()
            .iter()
            .map(|name| natives::find(name))
            .collect(),
        steps: Cell::from_mut(launch.steps),
        console: &console,
        sites: vec![Cell::new(None); program.locations().len()],
    };
    host.launch_on(grid, launch.tiling, async |core| {
        let pipe = TPipe::new(core).with_reserve();
        let mut kernel = Kernel::new(core, &pipe, &shared);
        if let Err(trap) = kernel.run().await {
            core.halt(trap);
        }
    });
    *launch.console = console.take();
    if let Some(staging) = staging {
        host.release(staging.address);
    }
}
