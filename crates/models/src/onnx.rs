//! A model in the ONNX format, run by `rten`.

use std::{path::Path, sync::Arc};

use rten::{RunOptions, ThreadPool, ValueOrView};
use rten_tensor::{AsView, Tensor};

use crate::{
    catalogue::Model,
    error::{ModelError, Result},
};

pub struct Onnx(rten::Model);

/// Threads to run a model on.
pub struct Threads(Arc<ThreadPool>);

impl Threads {
    /// For networks whose steps are too small to share.
    pub fn one() -> Self {
        Self(Arc::new(ThreadPool::with_num_threads(1)))
    }

    /// Runs inside this are not handed from thread to thread.
    pub fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.run(work)
    }
}

impl Onnx {
    pub fn load(folder: &Path, model: &Model) -> Result<Self> {
        rten::Model::load_file(folder.join(model.weights().name)).map(Self).map_err(ModelError::inference)
    }

    /// Inputs and outputs are in the order in which the file lists them.
    pub fn run<T, const IN: usize, const OUT: usize>(
        &self,
        inputs: [Tensor<T>; IN],
        threads: &Threads,
    ) -> Result<[Tensor; OUT]>
    where
        ValueOrView<'static>: From<Tensor<T>>,
    {
        let inputs = self.0.input_ids().iter().copied().zip(inputs.map(ValueOrView::from)).collect();
        let options = RunOptions::default().with_thread_pool(Some(threads.0.clone()));
        let outputs =
            self.0.run(inputs, self.0.output_ids(), Some(options)).map_err(ModelError::inference)?;
        let tensors: Vec<Tensor> = outputs.into_iter().filter_map(|output| output.into_tensor()).collect();
        tensors.try_into().map_err(|_| ModelError::inference("it has other outputs than were expected"))
    }
}

pub fn values(tensor: &Tensor) -> Vec<f32> {
    tensor.to_vec()
}
