//! Names a shot's camera moves, from the path of its picture. Distances are in the picture's longer side.

use std::array::from_fn;

use clipwright_core::shots::Move;

use super::camera::{Shift, Step};

/// The path is averaged over this long on either side. What that takes out is shake.
const SMOOTHING_SECONDS: f32 = 0.35;
/// How far a typical point is from the centre, and so how far a unit of zoom or roll moves it.
const RADIUS: f32 = 0.4;
/// A move goes at least this far,
const LEAST_TRAVEL: f32 = 0.018;
/// at this speed at least,
const LEAST_SPEED: f32 = 0.002;
/// and is not dwarfed by another.
const LEAST_SHARE: f32 = 0.3;
/// A shaky picture swings at least this far about its path, and turns back this often in a second.
const LEAST_SWING: f32 = 0.003;
const LEAST_TURNS: f32 = 2.0;

/// What it means when each part of a [`Shift`] falls, and when it rises.
const NAMES: [[Move; 2]; 4] = [
    [Move::PanRight, Move::PanLeft],
    [Move::TiltDown, Move::TiltUp],
    [Move::Farther, Move::Closer],
    [Move::Roll, Move::Roll],
];

/// The largest first.
pub fn propose(steps: &[Step]) -> Vec<Move> {
    if steps.len() < 2 {
        return Vec::new();
    }
    let seconds: f32 = steps.iter().map(|step| step.seconds).sum();
    let pace = seconds / steps.len() as f32;
    let paths: [Vec<f32>; 4] = from_fn(|part| {
        let along = |at: &mut f32, shift: Shift| {
            *at += shift[part] * if part < 2 { 1.0 } else { RADIUS };
            Some(*at)
        };
        [0.0].into_iter().chain(steps.iter().map(|step| step.shift).scan(0.0, along)).collect()
    });
    let smooth = paths.each_ref().map(|path| smoothed(path, (SMOOTHING_SECONDS / pace).ceil() as usize));
    let shake =
        [0, 1, 3].map(|part| shake(&paths[part], &smooth[part], seconds)).into_iter().fold(0.0, f32::max);

    let travels = smooth.each_ref().map(|path| [-1.0, 1.0].map(|sign| travel(path, sign, pace)));
    let zoom = travels[2][0].max(travels[2][1]) / RADIUS;
    let mut moves: Vec<(f32, Move)> = Vec::new();
    for (part, (travels, names)) in travels.into_iter().zip(NAMES).enumerate() {
        // Closing in on something off centre shifts the centre too.
        let least = LEAST_TRAVEL.max(3.0 * shake).max([0.55 * zoom, 0.35 * zoom, 0.0, 0.0][part]);
        moves.extend(travels.into_iter().zip(names).filter(|&(travel, _)| travel >= least));
    }
    moves.sort_by(|one, other| other.0.total_cmp(&one.0));
    let largest = moves.first().map_or(0.0, |first| first.0);
    let mut names = Vec::new();
    for (travel, name) in moves {
        if travel >= LEAST_SHARE * largest && !names.contains(&name) {
            names.push(name);
        }
    }
    names.extend((shake > 0.0).then_some(Move::Shaky));
    if names.is_empty() { vec![Move::Static] } else { names }
}

/// Each point as the straight line through its neighbours has it, so that a steady move keeps its ends.
fn smoothed(path: &[f32], reach: usize) -> Vec<f32> {
    let point = |at: usize| {
        let from = at.saturating_sub(reach).min(path.len().saturating_sub(2 * reach + 1));
        let near = &path[from..path.len().min(from + 2 * reach + 1)];
        let (count, middle) = (near.len() as f32, (near.len() - 1) as f32 / 2.0);
        let moment: f32 =
            near.iter().enumerate().map(|(step, value)| (step as f32 - middle) * (value - near[0])).sum();
        let slope = 12.0 * moment / (count * (count * count - 1.0));
        near.iter().sum::<f32>() / count + slope * ((at - from) as f32 - middle)
    };
    (0..path.len()).map(point).collect()
}

/// The farthest that the path goes one way in one go.
fn travel(path: &[f32], sign: f32, pace: f32) -> f32 {
    let advance = |run: &mut f32, pair: &[f32]| {
        *run = (*run + sign * (pair[1] - pair[0]) - LEAST_SPEED * pace).max(0.0);
        Some(*run)
    };
    path.windows(2).scan(0.0, advance).fold(0.0, f32::max)
}

/// How far the path strays from its smooth course, if it keeps swinging about it; otherwise 0.
fn shake(path: &[f32], smooth: &[f32], seconds: f32) -> f32 {
    let strays: Vec<f32> = path.iter().zip(smooth).map(|(raw, smooth)| raw - smooth).collect();
    // Where frames are repeated or dropped, a steady move lags and catches up by about one of its steps.
    let mut strides: Vec<f32> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
    strides.sort_by(f32::total_cmp);
    let (back, forth) = (strides[strides.len() / 10], strides[strides.len() - 1 - strides.len() / 10]);
    let swing = LEAST_SWING + 1.2 * (back + forth).abs();
    let (mut turns, mut sign, mut peak) = (0.0, 1.0, strays[0]);
    for &stray in &strays {
        if sign * (stray - peak) > 0.0 {
            peak = stray;
        } else if (stray - peak).abs() > swing {
            (turns, sign, peak) = (turns + 1.0, -sign, stray);
        }
    }
    let spread = (strays.iter().map(|stray| stray * stray).sum::<f32>() / strays.len() as f32).sqrt();
    if turns >= (LEAST_TURNS * seconds).max(3.0) { spread } else { 0.0 }
}
