mod converge;
mod fixtures;
mod later_version;
mod limit;
mod merge;
mod pace;
mod stored_names;
mod write_path;
