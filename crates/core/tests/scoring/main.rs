//! Reading replies, and the figures counted from them.

mod fixtures;
mod measures;
mod readers;
mod reliability;
mod suspects;
