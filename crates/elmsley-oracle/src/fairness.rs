//! Fair play by its definition: every run is played, and each pair of them compared.

use crate::interpreter::{Chance, Interpreter, Line};
use crate::{NoAnswer, Oracle};

impl Oracle {
    /// Whether any two runs that have looked the same to the performer so far have them do, say and work out the same
    /// next. In each run, `repeat any` goes round twice at most.
    pub fn is_fair(&self, most_runs: usize) -> Result<bool, NoAnswer> {
        let (mut diaries, mut chance) = (Vec::new(), Some(Chance::one_by_one()));
        while let Some(next) = chance {
            if diaries.len() == most_runs {
                return Err(NoAnswer::TooBig);
            }
            let mut interpreter = Interpreter::new(self, next).keeping_a_diary();
            interpreter.script()?;
            let diary;
            (diary, chance) = interpreter.into_diary_and_next_run();
            diaries.push(diary);
        }
        let part_at_a_sight = |ours: &Vec<Line>, theirs: &Vec<Line>| {
            let parting = ours.iter().zip(theirs).find(|(ours, theirs)| ours != theirs);
            parting.is_none_or(|lines| matches!(lines, (Line::Sees(_), Line::Sees(_))))
        };
        Ok(diaries
            .iter()
            .enumerate()
            .all(|(run, ours)| diaries[..run].iter().all(|theirs| part_at_a_sight(ours, theirs))))
    }
}
