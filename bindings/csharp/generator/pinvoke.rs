//! Writes the P/Invoke layer from the source of the C library, to its place or to the path given.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use regex::Regex;

/// Applied in order to what csbindgen writes.
const EDITS: [(&str, &str); 3] = [
    // With no `bool`, every struct is blittable, so no runtime has a reason to copy one.
    (r"\[MarshalAs\(UnmanagedType\.U1\)\] public bool ", "public byte "),
    // These two need no wrapper.
    (r"internal enum (EventKind|Verdict) : uint", "public enum $1"),
    (r"`([^`\n]+)`", "<c>$1</c>"),
];

fn rename(name: String) -> String {
    match name.as_str() {
        "SfEventKind" | "SfVerdict" => name[2..].to_owned(),
        _ => name,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let usual = here.join("../Surefoot/Interop/NativeMethods.g.cs");
    let output = env::args_os().nth(1).map_or(usual, PathBuf::from);

    let sources = fs::read_dir(here.join("../../c/src"))?.map(|entry| Ok(entry?.path()));
    let mut sources = sources.collect::<std::io::Result<Vec<_>>>()?;
    sources.sort();
    let builder =
        sources.iter().fold(csbindgen::Builder::new(), |it, path| it.input_extern_file(path));
    builder
        .csharp_namespace("Surefoot")
        .csharp_dll_name("surefoot")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        // Unity calls back only through delegates.
        .csharp_use_function_pointer(false)
        .csharp_type_rename(rename)
        .always_included_types(["SfButton"])
        .generate_csharp_file(&output)?;

    let mut code = fs::read_to_string(&output)?;
    for (pattern, replacement) in EDITS {
        code = Regex::new(pattern)?.replace_all(&code, replacement).into_owned();
    }
    Ok(fs::write(output, code)?)
}
