//! `CLIPWRIGHT_UI_DIR=ui/dist` serves the page from that folder, so that work on the UI needs no Rust build.
//! Debug builds only: a page from a folder could call every command.

use std::{borrow::Cow, path::PathBuf};

use tauri::{
    Assets, Context, Wry,
    utils::assets::{AssetKey, AssetsIter, CspHash},
};

pub fn use_if_asked(mut context: Context) -> Context {
    if let Some(folder) = std::env::var_os("CLIPWRIGHT_UI_DIR") {
        context.set_assets(Box::new(Folder(folder.into())));
    }
    context
}

struct Folder(PathBuf);

impl Assets<Wry> for Folder {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        let inside = Some(key.as_ref().trim_start_matches('/')).filter(|path| !path.contains(".."))?;
        std::fs::read(self.0.join(inside)).ok().map(Cow::Owned)
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
