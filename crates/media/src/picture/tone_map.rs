//! Shows HDR (PQ or HLG, in BT.2020) on a standard screen.
//!
//! Diffuse white, 203 cd/m² by BT.2408, is 1.0 here. Up to a knee, light is shown as it is; from there to
//! 1000 cd/m² it is rolled off by the brightest channel, which keeps hues.

use std::{array, sync::LazyLock};

use super::{
    Rgba,
    colour::{Colour, Matrix, Transfer, each_pixel},
    scale::Plane,
};

pub const DEPTH: u32 = 10;
const LEVELS: usize = 1 << DEPTH;
const PEAK: f32 = 1000.0 / 203.0;
const KNEE: f32 = 0.55;

const TO_BT709: [[f32; 3]; 3] =
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];

static PQ_LIGHT: LazyLock<[f32; LEVELS]> = LazyLock::new(|| {
    table(|signal| {
        let root = signal.powf(1.0 / 78.843_75);
        let ratio = (root - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * root);
        ratio.powf(1.0 / 0.159_301_76) * 10_000.0 / 203.0
    })
});

/// With the system gamma of 1.2 taken per channel, as a television of the old kind takes it.
static HLG_LIGHT: LazyLock<[f32; LEVELS]> = LazyLock::new(|| {
    table(|signal| {
        let scene = match signal <= 0.5 {
            true => signal * signal / 3.0,
            false => (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
        };
        scene.powf(1.2) * PEAK
    })
});

/// Indexed by the square root of light, which spends the entries where the eye needs them.
static SIGNAL: LazyLock<[f32; LEVELS]> = LazyLock::new(|| table(|root| 255.0 * root.powf(2.0 / 2.4) + 0.5));

fn table(of: impl Fn(f32) -> f32) -> [f32; LEVELS] {
    array::from_fn(|level| of(level as f32 / (LEVELS - 1) as f32))
}

pub fn to_rgba(planes: &[Plane<u16>; 3], colour: Colour, smooth: bool) -> Rgba {
    let matrix = Matrix::new(colour, DEPTH);
    let light: &[f32; LEVELS] = if colour.transfer == Transfer::Pq { &PQ_LIGHT } else { &HLG_LIGHT };
    let signal = SIGNAL.map(|level| level as u32);
    each_pixel(
        planes,
        smooth,
        #[inline(always)]
        |y, u, v| {
            let [r, g, b] = matrix.rgb(y, u, v);
            let (r, g, b) =
                (light[r as usize % LEVELS], light[g as usize % LEVELS], light[b as usize % LEVELS]);
            let mix = |row: [f32; 3]| (row[0] * r + row[1] * g + row[2] * b).max(0.0);
            let (r, g, b) = (mix(TO_BT709[0]), mix(TO_BT709[1]), mix(TO_BT709[2]));
            let brightest = r.max(g).max(b).max(1e-6);
            let gain = roll_off(brightest) / brightest;
            let show = |light: f32| signal[((light * gain).sqrt() * (LEVELS - 1) as f32) as usize % LEVELS];
            [show(r), show(g), show(b)]
        },
    )
}

/// Reinhard's curve with a white point, joined smoothly to the straight part.
#[inline(always)]
fn roll_off(light: f32) -> f32 {
    let white = (PEAK - KNEE) / (1.0 - KNEE);
    let over = (light - KNEE).max(0.0) / (1.0 - KNEE);
    (light.min(KNEE) + (1.0 - KNEE) * over * (1.0 + over / (white * white)) / (1.0 + over)).min(1.0)
}
