//! Writes the C header and LuaJIT's declarations. With `--check`, it fails if they are stale.

use std::error::Error;
use std::fs;
use std::path::Path;

use cbindgen::{Builder, Config};

fn generate(folder: &Path, config: Config) -> Result<String, Box<dyn Error>> {
    let mut text = Vec::new();
    Builder::new()
        .with_config(config)
        .with_src(folder.join("../src/lib.rs"))
        .generate()?
        .write(&mut text);
    Ok(String::from_utf8(text)?)
}

/// Every `#if` that cbindgen writes asks for C23, so only what follows an `#else` is kept.
fn without_preprocessor(header: &str) -> String {
    let mut is_skipping = false;
    let kept = header.lines().filter(|line| {
        if line.starts_with('#') {
            is_skipping = line.starts_with("#if");
        }
        !(is_skipping || line.is_empty() || line.starts_with('#'))
    });
    kept.flat_map(|line| [line, "\n"]).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = Config::from_file(folder.join("cbindgen.toml"))?;
    let header = generate(folder, config.clone())?;

    // LuaJIT has no preprocessor, and knows the standard types.
    let mut bare = config;
    (bare.header, bare.include_guard, bare.after_includes) = (None, None, None);
    (bare.cpp_compat, bare.documentation, bare.sys_includes) = (false, false, Vec::new());
    bare.line_length = 1000;
    let bare = without_preprocessor(&generate(folder, bare)?);
    let lua = format!("-- Written by bindings/c/generator. Do not edit.\nreturn [[\n{bare}]]\n");

    let is_check = std::env::args().any(|it| it == "--check");
    for (file, text) in [("c/include/surefoot.h", header), ("lua/surefoot/declarations.lua", lua)] {
        let path = folder.join("../..").join(file);
        if !is_check {
            fs::write(path, text)?;
        } else if fs::read_to_string(path)? != text {
            let command =
                "cargo run --manifest-path bindings/c/generator/Cargo.toml --example header";
            return Err(format!("bindings/{file} is stale. Run: {command}").into());
        }
    }
    Ok(())
}
