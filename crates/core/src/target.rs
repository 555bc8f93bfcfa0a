//! How many ready items the lead wants in a category.

use serde::{Deserialize, Serialize};

use crate::{
    id::{RawId, TargetId},
    text::fold,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub id: TargetId,
    pub category: String,
    pub items: u32,
}

impl Target {
    pub fn new(category: &str, items: u32) -> Self {
        let id = RawId::derive(&[b"target", fold(category).as_bytes()]).into();
        Self { id, category: category.trim().into(), items }
    }
}
