//! A program's handle on the core that runs it.

use std::cell::RefCell;
use std::future::poll_fn;
use std::mem;
use std::panic::Location;
use std::rc::Rc;
use std::task::Poll;

use ascope_base::{CoreKind, Pipe};

use crate::machine::Machine;
use crate::step::MIXED_SYNC_ALL;
use crate::work::{self, Work};
use crate::{Caller, Chip, CrossFlag, CrossMode, Grid, Origin, Site, Step};

/// One block of a launch, on one of its cores.
#[derive(Clone)]
pub struct Block {
    pub(crate) machine: Rc<RefCell<Machine>>,
    pub grid: Grid,
    pub kind: CoreKind,
    /// Among the programs that run on its kind of core.
    pub index: u32,
    /// Of those programs.
    pub count: u32,
    pub(crate) core: usize,
    pub(crate) charged_to: Option<Origin>,
}

impl Block {
    pub fn chip(&self) -> &'static Chip {
        self.machine.borrow().shared.options.chip
    }

    pub fn is_halted(&self) -> bool {
        self.machine.borrow().shared.halted
    }

    /// The same block, but every instruction counts for `origin`. It is for library calls.
    #[must_use]
    pub fn charged_to(&self, origin: Origin) -> Self {
        Self {
            charged_to: Some(origin),
            ..self.clone()
        }
    }

    /// The line that its instructions count for, if they are run from the calling one.
    #[track_caller]
    pub fn caller(&self) -> Origin {
        self.origin(&self.machine.borrow(), Location::caller())
    }

    /// The number of a line of interpreted source.
    pub fn site(&self, location: &ascope_base::Location) -> Site {
        self.machine.borrow_mut().shared.sites.at(location)
    }

    /// From here on its instructions count for this line, and not for their Rust callers.
    pub fn reach(&self, line: Site) {
        self.machine.borrow_mut().cores[self.core].program.line = Some(line);
    }

    /// What the simulator has done for any core since this was last asked.
    pub fn take_work(&self) -> Work {
        let Machine { shared, cores, .. } = &mut *self.machine.borrow_mut();
        let comparisons = cores[self.core].program.order.comparisons.take();
        shared.work.ticks +=
            comparisons * work::COMPARISON + mem::take(&mut shared.findings.added) * work::FINDING;
        mem::take(&mut shared.work)
    }

    fn origin(&self, machine: &Machine, caller: Caller) -> Origin {
        let reached = machine.cores[self.core].program.line;
        let line = reached.or(machine.shared.entry).map(Origin::Source);
        self.charged_to.or(line).unwrap_or(Origin::Rust(caller))
    }

    /// Runs instructions for the calling line, unless the run has ended.
    #[track_caller]
    pub fn step<T: Default>(&self, run: impl FnOnce(&mut Step) -> T) -> T {
        self.step_at(Location::caller(), run)
    }

    pub fn step_at<T: Default>(&self, caller: Caller, run: impl FnOnce(&mut Step) -> T) -> T {
        let mut machine = self.machine.borrow_mut();
        let origin = self.origin(&machine, caller);
        match machine.shared.halted {
            true => T::default(),
            false => {
                let Machine { shared, cores, .. } = &mut *machine;
                let site = shared.sites.of(origin);
                run(&mut Step::new(shared, &mut cores[self.core], site))
            }
        }
    }

    /// Drains this core's pipes and waits until every core of its kind has done so.
    #[track_caller]
    pub fn sync_all(&self) -> impl Future<Output = ()> {
        self.step(|step| step.arrive_at_sync_all());
        let flag = self.wait_for_any([MIXED_SYNC_ALL.id]);
        let release = poll_fn(|_| {
            let machine = self.machine.borrow();
            match machine.cores[self.core].program.waiting_at {
                Some(_) => Poll::Pending,
                None => Poll::Ready(()),
            }
        });
        async move {
            match self.grid.cores.vectors_per_cube() {
                Some(_) => _ = flag.await,
                None => release.await,
            }
        }
    }

    /// The same, but it waits only for the first `count` cores of its kind.
    #[track_caller]
    pub fn sync_with_first(&self, count: u32) -> impl Future<Output = u8> {
        let flag = CrossFlag {
            mode: CrossMode::FirstOfKind { count },
            ..MIXED_SYNC_ALL
        };
        self.step(|step| {
            step.barrier_all();
            if self.index < count {
                step.set_cross_flag(flag, Pipe::Scalar);
            }
        });
        self.wait_for_any([flag.id])
    }

    /// Waits for the first of these cross-core flags that is set, and gives its id.
    #[track_caller]
    pub fn wait_for_any<I>(&self, ids: I) -> impl Future<Output = u8>
    where
        I: IntoIterator<Item = u8> + Clone,
    {
        let caller = Location::caller();
        poll_fn(move |_| {
            let take =
                |step: &mut Step| ids.clone().into_iter().find(|&id| step.take_cross_flag(id));
            self.step_at(caller, take)
                .map_or(Poll::Pending, Poll::Ready)
        })
    }
}
