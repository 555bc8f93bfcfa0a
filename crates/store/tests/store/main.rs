mod converge;
mod fixtures;
mod merge;
mod write_path;
