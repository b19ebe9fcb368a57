//! Side branches after each step, through which a survey sees what is true there.

use super::{Lowerer, Probes};
use crate::checked::{Expr, Subject};
use crate::program::{Op, Probe, Reg};

impl Lowerer<'_> {
    pub(super) fn observe(&mut self, subjects: &[(Subject, Expr)]) {
        let step = self.here();
        match self.options.probes {
            Probes::None => {}
            Probes::Branches => subjects.iter().for_each(|(subject, value)| self.branch(step, subject, value)),
            Probes::Pauses | Probes::PausesWithWatches => {
                self.emit(Op::Say { parts: Box::default() });
                self.add_probe(step, Subject::Arrival, Reg(0));
                if self.options.probes == Probes::PausesWithWatches {
                    let watches = subjects.iter().filter(|(subject, _)| *subject != Subject::Arrival);
                    watches.for_each(|(subject, value)| self.branch(step, subject, value));
                }
            }
        }
    }

    fn branch(&mut self, step: usize, subject: &Subject, value: &Expr) {
        let branch = self.emit(Op::Probe { resume: 0 });
        let value = self.expression(value);
        let passes = self.loops.iter().filter_map(|around| around.pass).collect();
        self.emit(Op::Observe { probe: self.program.probes.len() as u32, value, passes });
        self.add_probe(step, subject.clone(), value);
        // A watched expression has its own text, so its steps are credited to the statement.
        self.program.spans[branch..].fill(self.span);
        self.land(branch);
    }

    fn add_probe(&mut self, step: usize, subject: Subject, value: Reg) {
        self.program.probes.push(Probe { statement: self.span, step, loops: self.loops.clone(), subject, value });
    }
}
