//! Proposes smaller and plainer cases, in passes, until a whole pass gains nothing.

use super::space::{Candidate, SearchSpace};

#[derive(Clone, Copy)]
enum Move {
    OwnData,
    OwnSeed,
    DropAxis(usize),
    /// All the elements in one row.
    Flatten,
    /// Of size 1.
    DropDimension(usize),
    /// Each of these is for the size at a place.
    SetTo(usize, u64),
    /// Keeps the tail past a multiple, and nothing else.
    Remainder(usize, u64),
    /// A power of two keeps the tails past all the smaller ones.
    Subtract(usize, u64),
}

#[derive(Default)]
pub struct Shrinker {
    /// Those of this pass, the next one last.
    moves: Vec<Move>,
    /// The case that this pass began with.
    start: Option<Candidate>,
    proposed: Vec<Candidate>,
}

impl Shrinker {
    /// `best` is the smallest case that is known to fail.
    pub fn propose(&mut self, best: &Candidate, space: &SearchSpace) -> Option<Candidate> {
        loop {
            let Some(next) = self.moves.pop() else {
                if self.start.replace(best.clone()).as_ref() == Some(best) {
                    return None;
                }
                self.moves = moves(best, space);
                continue;
            };
            let candidate = next.apply(best.clone(), space);
            if let Some(candidate) =
                candidate.filter(|it| it != best && !self.proposed.contains(it))
            {
                self.proposed.push(candidate.clone());
                return Some(candidate);
            }
        }
    }
}

fn moves(best: &Candidate, space: &SearchSpace) -> Vec<Move> {
    let mut moves = vec![Move::OwnData, Move::OwnSeed];
    let axes = space.axes.and(best.axes.as_ref()).map_or(0, Vec::len);
    moves.extend((0..axes).rev().map(Move::DropAxis));
    if space.fixed.is_none() {
        let sizes = || best.sizes().enumerate();
        moves.extend(sizes().map(|(place, _)| Move::SetTo(place, 1)));
        if space.takes_any_rank {
            moves.extend((0..best.shape.len()).rev().map(Move::DropDimension));
            moves.push(Move::Flatten);
        }
        // Places may have moved by now. A move that misses is only a wasted run.
        for (place, size) in sizes() {
            let powers = (0..=size.ilog2()).map(|power| 1 << power);
            moves.extend([2, 3].map(|small| Move::SetTo(place, small)));
            moves.extend(powers.clone().skip(3).map(|it| Move::Remainder(place, it)));
            moves.extend(powers.rev().map(|it| Move::Subtract(place, it)));
        }
    }
    moves.reverse();
    moves
}

impl Move {
    fn apply(self, mut candidate: Candidate, space: &SearchSpace) -> Option<Candidate> {
        let mut lower = |place, smaller: &dyn Fn(u64) -> u64| {
            let size = candidate.size_mut(place)?;
            let wanted = Some(smaller(*size)).filter(|new| (1..*size).contains(new))?;
            *size = space.range(place).floor(wanted);
            Some(())
        };
        match self {
            Self::SetTo(place, small) => lower(place, &|_| small)?,
            Self::Remainder(place, multiple) => lower(place, &|size| size % multiple)?,
            Self::Subtract(place, amount) => lower(place, &|size| size.saturating_sub(amount))?,
            Self::OwnData => candidate.data = None,
            Self::OwnSeed => candidate.seed = None,
            Self::DropAxis(place) => {
                let axes = candidate.axes.as_mut();
                axes.filter(|it| it.len() > place.max(1))?.remove(place);
            }
            Self::Flatten if candidate.axes.is_none() => {
                candidate.shape = vec![candidate.shape.iter().product()]
            }
            Self::Flatten => return None,
            Self::DropDimension(place) => drop_dimension(&mut candidate, place)?,
        }
        Some(candidate)
    }
}

/// The axes go on naming the same dimensions, from the same end.
fn drop_dimension(candidate: &mut Candidate, place: usize) -> Option<()> {
    let (rank, dropped) = (candidate.shape.len() as i64, place as i64);
    if rank == 1 || candidate.shape.get(place) != Some(&1) {
        return None;
    }
    for axis in candidate.axes.iter_mut().flatten() {
        match axis.rem_euclid(rank) {
            dimension if dimension == dropped => return None,
            dimension if dimension > dropped && *axis > 0 => *axis -= 1,
            dimension if dimension < dropped && *axis < 0 => *axis += 1,
            _ => {}
        }
    }
    candidate.shape.remove(place);
    Some(())
}
