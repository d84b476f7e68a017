//! When the signals between cores arrive, during the replay.

use crate::site::Site;

#[derive(Clone, Copy)]
struct Signal {
    /// Setters whose time is not known yet.
    missing: u32,
    /// The cycle and the line of the latest one so far.
    latest: Option<(u64, Site)>,
}

pub struct Signals {
    signals: Vec<Signal>,
    latency: u64,
    /// For each core, the signal that holds it up.
    awaited: Vec<Option<u32>>,
    /// Cores that can go on now.
    woken: Vec<usize>,
}

impl Signals {
    pub fn new(setter_counts: &[u32], cores: usize, latency: u32) -> Self {
        let unset = |&missing| Signal {
            missing,
            latest: None,
        };
        Self {
            signals: setter_counts.iter().map(unset).collect(),
            latency: latency.into(),
            awaited: vec![None; cores],
            woken: Vec::new(),
        }
    }

    pub fn set(&mut self, number: u32, cycle: u64, site: Site) {
        let signal = &mut self.signals[number as usize];
        signal.missing -= 1;
        if signal.latest.is_none_or(|(latest, _)| latest < cycle) {
            signal.latest = Some((cycle, site));
        }
        if signal.missing > 0 {
            return;
        }
        for (core, awaited) in self.awaited.iter_mut().enumerate() {
            if awaited.take_if(|awaited| *awaited == number).is_some() {
                self.woken.push(core);
            }
        }
    }

    /// Its cycle and the line that held it up. If they are not known, `core` is woken when they are.
    pub fn arrival(&mut self, number: u32, core: usize) -> Option<(u64, Site)> {
        let signal = self.signals[number as usize];
        if signal.missing > 0 {
            self.awaited[core] = Some(number);
            return None;
        }
        let (cycle, site) = signal.latest?;
        Some((cycle + self.latency, site))
    }

    pub fn next_woken(&mut self) -> Option<usize> {
        self.woken.pop()
    }
}
