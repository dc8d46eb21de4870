//! Shortening a region's period.
//!
//! If the loop y adds K to the target's counter, the region has K tracks for each control state.
//! They show as a symmetry of the region whose K-th power is the shift by one index. The orbit of a
//! state under that symmetry is a line of seeds that lie one counter value apart.

use super::region::{Move, Region};
use crate::model::State;

/// A map of the region onto itself: for each track, the track and index that its index 0 goes to.
type Symmetry = Vec<(usize, i32)>;

/// Lines of seeds with a shorter period than that of `region`.
pub(super) fn finer_lines(region: &Region) -> impl Iterator<Item = Vec<State>> {
    (1..region.tracks.len()).filter_map(|image| orbit(region, &symmetry(region, image)?))
}

/// The symmetry that takes the first track to `image`, if there is one.
fn symmetry(region: &Region, image: usize) -> Option<Symmetry> {
    let mut map = vec![(image, 0)];
    // The tracks are numbered breadth first, so each is mapped before its turn comes.
    for (number, from) in region.tracks.iter().enumerate() {
        let (image, offset) = map[number];
        let to = &region.tracks[image];
        if from.accepting != to.accepting {
            return None;
        }
        for pair in from.moves.iter().zip(&to.moves) {
            if let (&Move::Shift { track, by }, &Move::Shift { track: image, by: shift }) = pair {
                if track == map.len() {
                    map.push((image, offset + shift - by));
                }
                if map[track] != (image, offset + shift - by) {
                    return None;
                }
            } else if pair.0 != pair.1 {
                return None;
            }
        }
    }
    Some(map)
}

/// The orbit of the first seed, if the symmetry is a root of the shift once some whole shifts are
/// added to it.
fn orbit(region: &Region, symmetry: &Symmetry) -> Option<Vec<State>> {
    let walk = |correction: i32| {
        std::iter::successors(Some((0, 0)), move |&(track, index): &(usize, i32)| {
            let (image, offset) = symmetry[track];
            Some((image, index + offset + correction))
        })
    };
    let mut turns = (0..).zip(walk(0)).skip(1).take(region.tracks.len());
    let (order, (_, rise)): (i32, _) = turns.find(|&(_, (track, _))| track == 0)?;
    if (1 - rise) % order != 0 {
        return None;
    }
    // Beyond the region's own window the line nears the frontier, where false regions lie.
    let line = walk((1 - rise) / order).take((order * region.width) as usize);
    Some(
        line.map_while(|(track, index)| region.tracks[track].states.get(&index).copied()).collect(),
    )
}
