//! From text to a program: parse, check, lower.

use std::sync::Arc;

use elmsley_core::caps::{Caps, LanguageCaps};
use elmsley_core::source::{Diagnostic, Source};

use crate::check::Purpose;
pub use crate::check::{Settings, StartingDeck};
use crate::holes::Outline;
use crate::lower::{Lowering, Probes, lower};
use crate::program::{Program, Value};
use crate::syntax::{self, tree};
use crate::{check, checked};

pub fn compile(source: &Source, settings: &Settings) -> Result<Arc<Program>, Diagnostic> {
    // The syntax tree goes before the steps are made, which matters for a very long program.
    let tree = Parsed::new(source)?.check(settings)?;
    Ok(lower(&tree, Lowering::default()).into())
}

/// A program that has been read once and can be compiled for many settings.
pub struct Parsed<'s> {
    source: &'s Source,
    script: tree::Script,
    caps: LanguageCaps,
}

impl<'s> Parsed<'s> {
    pub fn new(source: &'s Source) -> Result<Self, Diagnostic> {
        Ok(Parsed { source, script: syntax::parse(source)?, caps: Caps::USUAL.language })
    }

    /// Its programs, and the machines that run them, keep to these caps.
    pub fn with_caps(self, caps: &Caps) -> Self {
        Parsed { caps: caps.language, ..self }
    }

    /// The names of its `param`s, in order.
    pub fn param_names(&self) -> impl Iterator<Item = &str> {
        self.script.statements.iter().filter_map(|statement| match &statement.kind {
            tree::StatementKind::Param(name, _) => Some(name.text.as_str()),
            _ => None,
        })
    }

    pub fn has_holes(&self) -> bool {
        !self.script.holes.is_empty()
    }

    /// Checks it with its holes, for `invent`.
    pub fn outline(self, settings: &Settings) -> Result<Outline, Diagnostic> {
        check::outline(self.source, self.script, settings, self.caps)
    }

    /// The first error has the rest as its `others`.
    pub fn check(&self, settings: &Settings) -> Result<Arc<checked::Tree>, Diagnostic> {
        self.check_for(Purpose::Plain, settings).map_err(|(_, error)| error)
    }

    fn check_for(
        &self,
        purpose: Purpose,
        settings: &Settings,
    ) -> Result<Arc<checked::Tree>, (Option<usize>, Diagnostic)> {
        check::script(self.source, &self.script, settings, self.caps, purpose).map(Arc::new)
    }

    /// Compiles it for a performance, which alone takes notice of `show`.
    pub fn compile_staged(&self, settings: &Settings) -> Result<Arc<Program>, Diagnostic> {
        let tree = self.check_for(Purpose::Staged, settings).map_err(|(_, error)| error)?;
        Ok(lower(&tree, Lowering::default()).into())
    }

    pub fn compile(&self, settings: &Settings) -> Result<Arc<Program>, Diagnostic> {
        Ok(lower(&self.check(settings)?, Lowering::default()).into())
    }

    /// Checks it with what a survey sees after each step. An error in a watched expression comes with its index.
    pub fn check_watching(
        &self,
        settings: &Settings,
        watches: &[Source],
    ) -> Result<Arc<checked::Tree>, (Option<usize>, Diagnostic)> {
        let parse = |(index, watch)| syntax::parse_expression(watch).map_err(|error| (Some(index), error));
        let watches = watches.iter().enumerate().map(parse).collect::<Result<Vec<_>, _>>()?;
        self.check_for(Purpose::Watched(&watches), settings)
    }

    /// Checks it with these expressions, and none of its own, watched at every place where they make sense.
    pub fn check_measuring(
        &self,
        settings: &Settings,
        measures: &[tree::Expr],
    ) -> Result<Arc<checked::Tree>, Diagnostic> {
        self.check_for(Purpose::Measured(measures), settings).map_err(|(_, error)| error)
    }

    /// Compiles with probes after each step, for a survey.
    pub fn compile_watching(
        &self,
        settings: &Settings,
        watches: &[Source],
    ) -> Result<Arc<Program>, (Option<usize>, Diagnostic)> {
        let lowering = Lowering { probes: Probes::Branches, ..Lowering::default() };
        Ok(lower(&self.check_watching(settings, watches)?, lowering).into())
    }
}

/// Reads the value of a setting, such as `27`, `AS`, `[1, 2]` or `hearts`. Anything else is taken as a string.
pub fn setting_value(text: &str) -> Value {
    let source = Source::new("", text);
    let constant = syntax::parse_expression(&source).ok().and_then(|expression| check::constant(&source, &expression));
    constant.unwrap_or_else(|| Value::text(text))
}
