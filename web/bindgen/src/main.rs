//! `standings-bindgen MODULE FOLDER`. As a member of the workspace, it always matches the module's wasm-bindgen.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: standings-bindgen MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true).generate(folder)?;
    Ok(())
}
