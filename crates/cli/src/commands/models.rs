//! `models`

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{
    Profile, Result,
    models::{FOR_MEANING, FOR_THE_NARRATOR, Model, ModelCard, titles},
};

use super::speech::Meter;
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// List the models, what each is for, and which are on this computer
    List,
    /// Download models, carrying on where a download broke off
    Get {
        /// As listed; `narrator` stands for all that find and remove the narrator, and `meaning` for what `lint --meaning` needs
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Install the models in a file or a folder, with no network
    Add { path: PathBuf },
    /// Copy the installed models to a folder, to add them on another computer
    Copy { folder: PathBuf },
    /// Delete a model from this computer
    Remove { name: String },
}

impl Command {
    /// Each prints the list as it is afterwards.
    pub fn run(self, Context { profile, .. }: &Context) -> Result<Output> {
        let done = match self {
            Self::List => None,
            Self::Get { names } => Some(format!("Installed: {}.", titles(&get(&names, profile)?))),
            Self::Add { path } => {
                Some(format!("Installed: {}.", titles(&profile.add_models(&path, &Meter::new("Adding"))?)))
            }
            Self::Copy { folder } => Some(match &profile.copy_models(&folder, &Meter::new("Copying"))?[..] {
                [] => "No model is installed, so none was copied.".into(),
                copied => format!("Copied to {}: {}.", folder.display(), titles(copied)),
            }),
            Self::Remove { name } => {
                let model = Model::named(&name)?;
                Some(format!(
                    "{} {}.",
                    model.title,
                    if profile.remove_model(model)? { "was removed" } else { "was not installed" }
                ))
            }
        };
        let models = profile.model_cards();
        let rows = models.iter().map(|model| {
            [
                model.name.clone(),
                state(model).into(),
                model.size.clone(),
                model.licence.clone(),
                model.purpose.clone(),
            ]
        });
        let text =
            done.unwrap_or_else(|| table(["name", "state", "size", "licence", "what it is for"], rows));
        let damage: Vec<_> = models.iter().filter_map(|model| model.damage.as_ref()).collect();
        Ok(Output::new(&models, text).warnings(&damage))
    }
}

fn get(names: &[String], profile: &Profile) -> Result<Vec<&'static Model>> {
    let mut models = Vec::new();
    for name in names {
        match name.as_str() {
            "narrator" => models.extend(FOR_THE_NARRATOR),
            "meaning" => models.push(FOR_MEANING),
            name => models.push(Model::named(name)?),
        }
    }
    for model in &models {
        let download = profile.plan_download(model)?;
        if download.is_needed() {
            eprintln!("Downloading {} ({})", model.title, download.size());
            download.run(&Meter::new("Downloading"))?;
        }
    }
    Ok(models)
}

fn state(model: &ModelCard) -> &'static str {
    match model {
        ModelCard { installed: true, .. } => "installed",
        ModelCard { damage: Some(_), .. } => "damaged",
        ModelCard { bytes_fetched: 1.., .. } => "partly here",
        _ => "absent",
    }
}
