//! `nonant convert`

use super::Failure;
use super::report::Exit;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Exit, Failure> {
    Err(Failure::refused("no form can be written yet"))
}
