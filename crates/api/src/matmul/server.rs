//! The program of a cube core in a mixed launch: it computes what its vector cores ask for.

use ascope_base::Pipe;
use ascope_sim::{CrossFlag, CrossMode, Origin};

use super::engine::{Engine, Epoch};
use super::product::Product;
use crate::Core;

pub enum CubeRequest {
    /// Its products run in turn, so that one can add to the last.
    Compute(Vec<Product>, Epoch),
    End,
    Quit,
}

/// On the cube core, each vector core has a flag. On a vector core, each object has one.
pub fn flag(sub_block: u32, number: u32) -> CrossFlag {
    CrossFlag {
        mode: CrossMode::Single { sub_block },
        id: CrossFlag::LIBRARY_ID + number as u8,
    }
}

/// Serves the vector cores in turn, until all have quit.
pub async fn serve(core: &Core) {
    let mut engine = Engine::default();
    let mut clients: Vec<u32> = (0..core.task_ratio()).collect();
    while !clients.is_empty() {
        let ids = clients.iter().map(|&client| flag(client, client).id);
        let client = u32::from(core.block.wait_for_any(ids).await - CrossFlag::LIBRARY_ID);
        clients.retain(|&other| other != client);
        match core
            .mailbox
            .collect::<(CubeRequest, Origin)>(core.block_idx() * core.task_ratio() + client)
        {
            Some((CubeRequest::Quit, _)) | None => {}
            Some((request, caller)) => {
                handle(&core.acting_for(caller), &mut engine, request);
                clients.push(client);
            }
        }
    }
    engine.end(core);
}

fn handle(core: &Core, engine: &mut Engine, request: CubeRequest) {
    // Reading a request is a miss in the scalar cache.
    core.scalar_work(core.chip().arch.load.latency);
    let CubeRequest::Compute(products, epoch) = request else {
        return engine.end(core);
    };
    let answer = || {
        core.block
            .step(|step| step.set_cross_flag(epoch.answer, Pipe::Fixpipe))
    };
    for product in &products {
        engine.run(core, product, epoch, answer);
    }
}
