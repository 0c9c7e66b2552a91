//! Embeds every file of `rules/` and `lang/`, so that adding a sport or a language is adding a file.

use std::{env, fs, io, path::Path};

fn embed(folder: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".toml") {
            names.push(name.to_owned());
        }
    }
    names.sort();
    let entry =
        |name| format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{name}.toml\"))),");
    let entries: String = names.iter().map(entry).collect();
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join(format!("{folder}.rs")), format!("&[{entries}]"))
}

fn main() -> io::Result<()> {
    embed("rules")?;
    embed("lang")
}
