//! What runs in the browser.

use std::error::Error;

use surefoot_playground::{Options, Playground};

fn main() -> Result<(), Box<dyn Error>> {
    Ok(surefoot_playground::open(Playground::new(Options::default())?)?)
}
