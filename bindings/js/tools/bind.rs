//! Writes the JavaScript and the types for a module into `ts/generated`. This is `wasm-bindgen`, but
//! in the version of `Cargo.lock`, which is the only one that works.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = std::env::args_os().nth(1).ok_or("usage: bind-js MODULE.wasm")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("core").typescript(true).web(true)?;
    // The names of functions stay, for the build to sort by.
    Ok(bindgen.remove_producers_section(true).generate("ts/generated")?)
}
