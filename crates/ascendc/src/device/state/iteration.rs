//! The two ways to go through the tiles of a Matmul object. A kernel may call Iterate for each
//! tile, or call `Iterate<false>` once and let each GetTensorC move on by itself.

use ascope_api::Matmul;

pub struct MatmulIterator<'a> {
    pub matmul: Matmul<'a>,
    is_async: bool,
    /// Whether GetTensorC has had the tile in hand.
    is_taken: bool,
    /// Whether it was a GetTensorC that moved on to that tile.
    has_moved_itself: bool,
}

impl<'a> MatmulIterator<'a> {
    pub fn new(matmul: Matmul<'a>) -> Self {
        Self {
            matmul,
            is_async: false,
            is_taken: false,
            has_moved_itself: false,
        }
    }

    pub fn iterate(&mut self, is_sync: bool, adds: bool) -> bool {
        (self.is_async, self.is_taken) = (!is_sync, false);
        // Such a kernel never makes the last call, which ends a round.
        let ends_round = std::mem::take(&mut self.has_moved_itself);
        self.step(adds) || ends_round && self.step(adds)
    }

    /// The object, at a tile that GetTensorC has not had.
    pub fn at_next_tile(&mut self) -> &Matmul<'a> {
        if self.is_async && self.is_taken {
            self.has_moved_itself = self.step(false);
        }
        self.is_taken = true;
        &self.matmul
    }

    fn step(&mut self, adds: bool) -> bool {
        match (self.is_async, adds) {
            (_, true) => self.matmul.iterate_adding(),
            // With no workspace to work ahead into, each tile is computed when it is asked for.
            (true, _) if self.matmul.has_workspace() => self.matmul.iterate_async(),
            _ => self.matmul.iterate(),
        }
    }
}
