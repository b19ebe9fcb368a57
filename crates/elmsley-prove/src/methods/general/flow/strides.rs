//! Runs of steps that only work out one value.

use elmsley_lang::program::{Op, Program, Reg};

use super::Flow;

/// Steps that move nothing and choose nothing, and that every run leaves at `end` unless one of them halts it.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub end: usize,
    /// The one register that they write and a later step may read.
    pub result: Option<Reg>,
}

impl Flow {
    /// Those that start at `start`, shortest first.
    pub(in crate::methods) fn strides(&self, program: &Program, start: usize, longest: usize) -> Vec<Stride> {
        let (mut strides, mut written, mut furthest) = (Vec::new(), Vec::new(), start);
        for (pc, op) in program.ops.iter().enumerate().skip(start).take(longest) {
            match *op {
                Op::Copy { to, .. } | Op::Binary { to, .. } | Op::Apply { to, .. } | Op::CardAt { to, .. } => {
                    written.push(to)
                }
                Op::Jump { target } | Op::JumpIf { target, .. } if target as usize > pc => {
                    furthest = furthest.max(target as usize)
                }
                _ => break,
            }
            let mut results = self.live(pc + 1).iter().copied().filter(|register| written.contains(register));
            if let (result, None, true) = (results.next(), results.next(), furthest <= pc + 1) {
                strides.push(Stride { end: pc + 1, result });
            }
        }
        strides
    }
}
