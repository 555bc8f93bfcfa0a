//! Above 8 kHz the model hears nothing, and a voice has only its hiss there. That rises and falls with the hiss
//! just below 8 kHz, by a ratio that is learned for each band from the sound itself.

use realfft::num_complex::Complex32;

use super::BINS;

/// 5 kHz.
const HISS_FROM: usize = 160;
/// 500 Hz.
const BAND: usize = 16;
/// The ratio is only a mean, and some consonants are brighter.
const CAUTION: f32 = 2.0;

pub struct Treble(Vec<f32>);

impl Treble {
    pub fn learn(frames: impl Iterator<Item = Vec<Complex32>>, voice: &[Vec<Complex32>]) -> Self {
        let hisses: Vec<_> = voice.iter().map(|frame| power(&frame[HISS_FROM..])).collect();
        let mean = hisses.iter().sum::<f32>() / hisses.len() as f32;
        let variance = hisses.iter().map(|hiss| (hiss - mean).powi(2)).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut covariances = Vec::new();
        for (frame, hiss) in frames.zip(&hisses) {
            let bands = frame.get(BINS..).unwrap_or_default().chunks(BAND);
            covariances.resize(bands.len(), 0.0);
            covariances.iter_mut().zip(bands).for_each(|(sum, band)| *sum += power(band) * (hiss - mean));
        }
        Self(covariances.iter().map(|covariance| (covariance / variance).max(0.0)).collect())
    }

    pub fn soften(&self, frame: &mut [Complex32], voice: &[Complex32]) {
        let hiss = CAUTION * power(&voice[HISS_FROM..]);
        for (band, ratio) in frame.get_mut(BINS..).unwrap_or_default().chunks_mut(BAND).zip(&self.0) {
            let gain = (1.0 - ratio * hiss / power(band).max(f32::MIN_POSITIVE)).max(0.0);
            band.iter_mut().for_each(|bin| *bin *= gain);
        }
    }
}

fn power(bins: &[Complex32]) -> f32 {
    bins.iter().map(Complex32::norm_sqr).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hiss_that_follows_the_voice_goes_and_a_steady_tone_stays() {
        let (hiss, tone) = (BINS + 1, BINS + 5 * BAND);
        let voice: Vec<_> = (0..20).map(|at| vec![Complex32::from((at % 2) as f32); BINS]).collect();
        let frame = |voice: &Vec<Complex32>| {
            let mut frame = vec![Complex32::ZERO; 3 * BINS];
            (frame[hiss], frame[tone]) = (voice[0], Complex32::ONE);
            frame
        };
        let mut loud = frame(&voice[1]);
        Treble::learn(voice.iter().map(frame), &voice).soften(&mut loud, &voice[1]);
        assert_eq!((loud[hiss], loud[tone]), (Complex32::ZERO, Complex32::ONE));
    }
}
