//! Getting the vectors of texts, from the cache or else from the model.

use std::collections::BTreeSet;

use clipwright_core::audit::Embeddings;
use clipwright_models::{
    Helper,
    embeddings::{DIMENSIONS, Embed},
};

use super::{catalogue::EMBEDDER, vector_cache::VectorCache};
use crate::{Profile, Progress, Result};

/// About a second's work, after which it is kept.
const BATCH: usize = 256;

impl Profile {
    pub(crate) fn embed(&self, texts: &BTreeSet<&str>, progress: &impl Progress) -> Result<Embeddings> {
        let model = self.model_folder(&EMBEDDER)?;
        let cache = VectorCache(self.embeddings_folder().join(EMBEDDER.revision));
        let mut embeddings = cache.find(texts.iter().copied());
        let mut missing =
            Vec::from_iter(texts.iter().copied().filter(|&text| !embeddings.contains_key(text)));
        // Texts of like length run together.
        missing.sort_by_key(|text| text.len());
        let mut helper = Helper::in_background();
        for (done, batch) in missing.chunks(BATCH).enumerate() {
            progress.step(done * BATCH, missing.len())?;
            let texts = || batch.iter().map(|&text| text.to_owned());
            let task = Embed { model: model.clone(), texts: texts().collect() };
            let ((), vectors) = helper.exchange(task, &[], &|| progress.is_cancelled())?;
            // A cache that can't be written costs only time.
            cache.add(batch, &vectors).ok();
            embeddings.extend(texts().zip(vectors.chunks(DIMENSIONS).map(<[f32]>::to_vec)));
        }
        Ok(embeddings)
    }
}
