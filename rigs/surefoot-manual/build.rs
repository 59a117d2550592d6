//! Writes the doctests that `src/lib.rs` describes.

#[path = "src/pages.rs"]
mod pages;

use std::path::Path;

const SCENE: &str = r#"
use surefoot::*;
let level = surefoot_files::level::Level::open("assets/cave.tmx")?;
let mut world = World::from_ascii("........\n.@......\n########", 16.0)?;
let controller = Controller::new(&Tuning::agile(), 60)?;
let mut hero = controller.spawn(&world, world.spawn_point())?;
let report = controller.tick(&mut world, &mut hero, Buttons::RIGHT);
"#;

fn main() -> std::io::Result<()> {
    for path in pages::AT_THE_ROOT.into_iter().chain(["docs"]) {
        println!("cargo::rerun-if-changed=../../{path}");
    }
    let mut items = String::new();
    for page in pages::all().iter().filter(|page| page.name != pages::COMPILED_ELSEWHERE) {
        let name = page.name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_");
        for sample in page.samples.iter().filter(|it| it.is("rust") && !it.is("ignore")) {
            let code = sample.given.as_ref().map_or(sample.code.clone(), |given| {
                format!("{SCENE}{given}\n{}Ok::<(), Box<dyn std::error::Error>>(())\n", sample.code)
            });
            let doc = format!("```{}\n{code}```", sample.kind);
            items += &format!("#[doc = {doc:?}]\nmod {name}_{} {{}}\n", sample.line);
        }
    }
    let out = std::env::var_os("OUT_DIR").expect("cargo runs this");
    std::fs::write(Path::new(&out).join("samples.rs"), items)
}
