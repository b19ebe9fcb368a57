//! `cargo xtask web` builds `dist/elmsley.html`.

mod node;
mod process;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "\
Usage: cargo xtask web [--quick]

Builds the whole of Elmsley as one web page, dist/elmsley.html.

  --quick  Optimise less: a faster build of a slower page";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let built = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => build_page("wasm"),
        ["web", "--quick"] => build_page("wasm-quick"),
        [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match built {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn build_page(profile: &str) -> Result<()> {
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask web`")?;
    let root = Path::new(&manifest).ancestors().nth(2).context("this package is not in its workspace")?;
    let web = root.join("web");
    // Before the long build, so that a missing tool is reported at once.
    node::install_packages(&web)?;
    let module = compile_engine(root, profile)?;
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(web.join("generated"))
        .context("the engine's JavaScript bindings could not be generated")?;
    node::bundle(&web)
}

fn compile_engine(root: &Path, profile: &str) -> Result<PathBuf> {
    // A folder of its own, since this may be another compiler than the one that builds the rest.
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let target = std::path::absolute(target)?.join("page");
    let mut cargo = toolchain::cargo_for_wasm()?;
    cargo.current_dir(root).args(["build", "--locked", "--package", "elmsley-wasm", "--profile", profile]);
    process::run(cargo.args(["--target", toolchain::TARGET, "--target-dir"]).arg(&target))?;
    Ok(target.join(toolchain::TARGET).join(profile).join("elmsley_wasm.wasm"))
}
