//! CAM++ (Wang and others, 2023): sound of one voice in, and out a vector that is alike for the same voice.

use std::path::Path;

use rten::{
    BufferPool,
    ops::{Padding, conv},
};
use rten_tensor::{AsView, Layout, NdTensorView, Tensor, TensorView};

use super::{checkpoint::Checkpoint, filter_bank::BANDS};
use crate::{
    catalogue::VOICEPRINTS,
    error::{ModelError, Result},
};

/// The number of layers in each dense block, and how far apart the frames are that each looks at.
const BLOCKS: [(usize, usize); 3] = [(12, 1), (24, 2), (16, 2)];

/// Channels by frequency bands by frames.
#[derive(Clone)]
struct Maps {
    values: Vec<f32>,
    bands: usize,
    frames: usize,
}

/// Batch normalisation: a scale and a shift for each channel.
struct Norm(Vec<(f32, f32)>);

struct Convolution {
    kernel: Tensor,
    bias: Vec<f32>,
    /// Across bands, and across frames.
    strides: [usize; 2],
    dilation: usize,
}

struct Residual {
    first: Convolution,
    second: Convolution,
    shortcut: Option<Convolution>,
}

struct DenseLayer {
    norm: Norm,
    narrow: Convolution,
    local: Convolution,
    /// Together, how much of each new channel gets through, given the whole window.
    squeeze: Convolution,
    gate: Convolution,
}

pub struct Network {
    entry: Convolution,
    residuals: Vec<Residual>,
    exit: Convolution,
    to_frames: Convolution,
    blocks: Vec<(Vec<DenseLayer>, Norm, Convolution)>,
    last_norm: Norm,
    output: Convolution,
}

impl Network {
    pub fn load(folder: &Path) -> Result<Self> {
        let file = &mut Checkpoint::read(&folder.join(VOICEPRINTS.weights().name))?;
        let head = |file: &mut _, name: &str, norm: &str, shape, stride| {
            let layer = Convolution::load(file, &format!("head.{name}"), shape)?;
            Ok::<_, ModelError>(
                Convolution { strides: [stride, 1], ..layer }
                    .then(Norm::load(file, &format!("head.{norm}"))?),
            )
        };
        let mut residuals = Vec::new();
        for (name, stride) in [("layer1.0", 2), ("layer1.1", 1), ("layer2.0", 2), ("layer2.1", 1)] {
            let mut part = |layer, norm, shape, stride| {
                head(file, &format!("{name}.{layer}"), &format!("{name}.{norm}"), shape, stride)
            };
            residuals.push(Residual {
                first: part("conv1", "bn1", [32, 3, 3], stride)?,
                second: part("conv2", "bn2", [32, 3, 3], 1)?,
                shortcut: (stride > 1)
                    .then(|| part("shortcut.0", "shortcut.1", [32, 1, 1], stride))
                    .transpose()?,
            });
        }
        let mut blocks = Vec::new();
        for (number, (layers, dilation)) in (1..).zip(BLOCKS) {
            let layer =
                |layer| DenseLayer::load(file, &format!("xvector.block{number}.tdnnd{layer}"), dilation);
            let layers = (1..=layers).map(layer).collect::<Result<_>>()?;
            let norm = Norm::load(file, &format!("xvector.transit{number}.nonlinear.batchnorm"))?;
            let halve = Convolution::load(
                file,
                &format!("xvector.transit{number}.linear"),
                [norm.0.len() / 2, 1, 1],
            )?;
            blocks.push((layers, norm, halve));
        }
        let mut normed = |name: &str, shape| {
            let layer = Convolution::load(file, &format!("xvector.{name}.linear"), shape)?;
            Ok::<_, ModelError>(layer.then(Norm::load(file, &format!("xvector.{name}.nonlinear.batchnorm"))?))
        };
        Ok(Self {
            to_frames: Convolution { strides: [1, 2], ..normed("tdnn", [128, 1, 5])? },
            output: normed("dense", [192, 1, 1])?,
            entry: head(file, "conv1", "bn1", [32, 3, 3], 1)?,
            exit: head(file, "conv2", "bn2", [32, 3, 3], 2)?,
            last_norm: Norm::load(file, "xvector.out_nonlinear.batchnorm")?,
            residuals,
            blocks,
        })
    }

    /// Of at most two seconds, which is as far as the network takes its context in one piece.
    pub fn embed(&self, bands: &[Vec<f32>]) -> Result<Vec<f32>> {
        let mut maps = self
            .entry
            .apply(&Maps { values: bands.concat(), bands: BANDS, frames: bands[0].len() })?
            .rectified();
        for Residual { first, second, shortcut } in &self.residuals {
            let mut sum = second.apply(&first.apply(&maps)?.rectified())?;
            let skipped =
                shortcut.as_ref().map(|shortcut| shortcut.apply(&maps)).transpose()?.unwrap_or(maps);
            sum.values.iter_mut().zip(skipped.values).for_each(|(sum, skipped)| *sum += skipped);
            maps = sum.rectified();
        }
        maps = self.to_frames.apply(&Maps { bands: 1, ..self.exit.apply(&maps)?.rectified() })?.rectified();
        for (layers, norm, halve) in &self.blocks {
            for layer in layers {
                let more = layer.apply(&maps)?;
                maps.values.extend(more);
            }
            maps = halve.apply(&norm.apply(&maps).rectified())?;
        }
        let maps = self.last_norm.apply(&maps).rectified();
        let mut pooled = maps.means();
        let spread = |(row, mean): (&[f32], &f32)| {
            (row.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / (row.len().max(2) - 1) as f32)
                .sqrt()
        };
        let spreads: Vec<_> = maps.values.chunks(maps.frames).zip(&pooled.values).map(spread).collect();
        pooled.values.extend(spreads);
        Ok(self.output.apply(&pooled)?.values)
    }
}

impl DenseLayer {
    fn load(file: &mut Checkpoint, name: &str, dilation: usize) -> Result<Self> {
        let mut layer = |part: &str, shape| Convolution::load(file, &format!("{name}.{part}"), shape);
        Ok(Self {
            local: Convolution { dilation, ..layer("cam_layer.linear_local", [32, 1, 3])? },
            squeeze: layer("cam_layer.linear1", [64, 1, 1])?,
            gate: layer("cam_layer.linear2", [32, 1, 1])?,
            narrow: layer("linear1", [128, 1, 1])?
                .then(Norm::load(file, &format!("{name}.nonlinear2.batchnorm"))?),
            norm: Norm::load(file, &format!("{name}.nonlinear1.batchnorm"))?,
        })
    }

    /// The channels that this layer adds.
    fn apply(&self, maps: &Maps) -> Result<Vec<f32>> {
        let narrow = self.narrow.apply(&self.norm.apply(maps).rectified())?.rectified();
        // The mean of the whole and the mean of the two seconds around, which are the same here.
        let mut context = narrow.means();
        context.values.iter_mut().for_each(|mean| *mean *= 2.0);
        let gates = self.gate.apply(&self.squeeze.apply(&context)?.rectified())?;
        let mut local = self.local.apply(&narrow)?.values;
        for (row, gate) in local.chunks_mut(maps.frames).zip(gates.values) {
            let share = 1.0 / (1.0 + (-gate).exp());
            row.iter_mut().for_each(|value| *value *= share);
        }
        Ok(local)
    }
}

impl Convolution {
    /// `shape` is the output channels, and how many bands and frames each looks at.
    fn load(file: &mut Checkpoint, name: &str, [outputs, bands, frames]: [usize; 3]) -> Result<Self> {
        let (weights, bias) = (file.take(&format!("{name}.weight"))?, format!("{name}.bias"));
        let shape = [outputs, weights.len() / (outputs * bands * frames), bands, frames];
        let bias = if file.has(&bias) { file.take(&bias)? } else { vec![0.0; outputs] };
        Ok(Self { kernel: Tensor::from_data(&shape, weights), bias, strides: [1, 1], dilation: 1 })
    }

    /// Folds in a normalisation that follows it.
    fn then(mut self, norm: Norm) -> Self {
        for ((mut weights, bias), (scale, shift)) in
            self.kernel.axis_iter_mut(0).zip(&mut self.bias).zip(norm.0)
        {
            weights.apply(|weight| weight * scale);
            *bias = *bias * scale + shift;
        }
        self
    }

    fn apply(&self, maps: &Maps) -> Result<Maps> {
        let input =
            TensorView::from_data(&[1, self.kernel.size(1), maps.bands, maps.frames], &maps.values[..]);
        let (bands, frames) = (self.kernel.size(2) / 2, self.kernel.size(3) / 2 * self.dilation);
        let output: Tensor = conv(
            &BufferPool::new(),
            input,
            self.kernel.view(),
            Some(NdTensorView::from_data([self.bias.len()], &self.bias[..])),
            Padding::from([bands, frames, bands, frames]),
            1,
            &self.strides,
            &[1, self.dilation],
        )
        .map_err(ModelError::inference)?;
        Ok(Maps { bands: output.size(2), frames: output.size(3), values: output.into_data() })
    }
}

impl Norm {
    fn load(file: &mut Checkpoint, name: &str) -> Result<Self> {
        let mut part = |part: &str| file.take(&format!("{name}.{part}"));
        let (means, variances) = (part("running_mean")?, part("running_var")?);
        // The last one has learned neither.
        let scales = part("weight").unwrap_or_else(|_| vec![1.0; means.len()]);
        let shifts = part("bias").unwrap_or_else(|_| vec![0.0; means.len()]);
        let channel = |at: usize| {
            let scale = scales[at] / (variances[at] + 1e-5).sqrt();
            (scale, shifts[at] - means[at] * scale)
        };
        Ok(Self((0..means.len()).map(channel).collect()))
    }

    fn apply(&self, maps: &Maps) -> Maps {
        let mut normed = maps.clone();
        for (row, (scale, shift)) in normed.values.chunks_mut(maps.frames).zip(&self.0) {
            row.iter_mut().for_each(|value| *value = *value * scale + shift);
        }
        normed
    }
}

impl Maps {
    fn rectified(mut self) -> Self {
        self.values.iter_mut().for_each(|value| *value = value.max(0.0));
        self
    }

    /// Of each channel, as one frame.
    fn means(&self) -> Self {
        let means = self.values.chunks(self.frames).map(|row| row.iter().sum::<f32>() / row.len() as f32);
        Self { values: means.collect(), bands: 1, frames: 1 }
    }
}
