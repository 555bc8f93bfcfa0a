mod converge;
mod fixtures;
mod merge;
mod pace;
mod write_path;
