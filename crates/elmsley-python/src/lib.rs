//! The native half of the Python package: requests to the service, as JSON, and the command. It holds no card logic.

mod requests;
mod workers;

use std::ffi::OsString;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: elmsley::CountingAllocator = elmsley::CountingAllocator;

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const version: &str = env!("CARGO_PKG_VERSION");

    /// Gives `{"reply": …}` or `{"error": …}`. `name` stands for the program in errors.
    #[pyfunction]
    fn ask(py: Python, request: String, name: String, seconds: f64, memory_mib: u64) -> PyResult<String> {
        let answer = workers::run(py, seconds, memory_mib, move |budget| requests::answer(&request, &name, budget))?;
        Ok(answer.unwrap_or_else(|error| requests::refusal(&error, "")))
    }

    /// A file's text, however it was saved.
    #[pyfunction]
    fn decode(bytes: &[u8]) -> PyResult<String> {
        elmsley_core::text::decode(bytes).map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))
    }

    /// Whether a setting with this text is a value such as `AS` or `hearts`, and not merely that string.
    #[pyfunction]
    fn is_literal(text: &str) -> bool {
        elmsley_lang::compile::setting_value(text) != elmsley_lang::program::Value::text(text)
    }

    #[pyfunction]
    fn catalogue() -> Vec<(String, String)> {
        elmsley::catalogue_sources().map(|source| (source.name().into(), source.text().into())).collect()
    }

    /// Runs the command, and gives its exit code. It may end the process instead.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| elmsley::command_line(arguments))
    }
}
