//! A proof in sentences, for the terminal and the page alike.

use elmsley_core::budget::Stop;
use elmsley_core::text::{counted, grouped};
use elmsley_lang::program::{Act, Among, ChoiceSite, Program};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::fair::Fairness;
use super::program_facts::{assumes, repeats_freely};
use super::proof::{Estimate, Proof, Unfinished, Verdict};

/// A fraction longer than this is not spelt out inside a sentence.
const LONGEST_FRACTION: usize = 30;

/// Never `0%` or `100%` unless that is exact.
pub fn percent(share: &BigRational) -> String {
    let near = share.to_f64().unwrap_or(0.0) * 100.0;
    match near {
        _ if share.is_zero() || share.is_one() => format!("{near:.0}%"),
        99.995.. => "over 99.99%".into(),
        ..0.005 => "under 0.01%".into(),
        _ => format!("{}%", format!("{near:.2}").trim_end_matches('0').trim_end_matches('.')),
    }
}

/// A fraction and its percentage, or only one of them where the other would not help.
fn share_in_words(share: &BigRational) -> String {
    match share.to_string() {
        exact if share.is_integer() || exact.len() > LONGEST_FRACTION => percent(share),
        exact => format!("{exact} ({})", percent(share)),
    }
}

impl Proof {
    pub fn headline(&self) -> String {
        match self.fairness.as_ref().filter(|_| self.must_be_fair) {
            Some(Fairness::Unfair(_)) => {
                return "It fails: the performer reads something that they cannot know.".into();
            }
            Some(Fairness::Undecided { .. })
                if self.verdict == Verdict::Unknown && !self.is_partial && self.ended.is_none() =>
            {
                return "Unknown: no run fails, but the performer could not be shown to be fair.".into();
            }
            _ => {}
        }
        if let Some([works, fails]) = &self.ended
            && let Some(endless) = &self.endless
        {
            let opening = if self.verdict == Verdict::Fails { "It fails" } else { "It does not hold" };
            let [works, fails, endless] = [works, fails, endless].map(share_in_words);
            return format!("{opening}: of all runs, {works} work, {fails} fail and {endless} never end.");
        }
        if let Some(estimate) = self.estimate.as_ref().filter(|_| self.is_only_sampled) {
            return estimate.headline(self.has_no_claim);
        }
        if let Some(headline) = self.headline_of_a_guess() {
            return headline;
        }
        match (self.verdict, &self.probability) {
            (Verdict::Holds, _) if self.ends_by_chance => {
                let opening = if self.has_no_claim { "These odds are exact." } else { "It holds: no run fails." };
                format!("{opening} Not every run ends, but it ends with probability 1.")
            }
            (Verdict::Holds, _) if self.has_no_claim => "These odds are exact. Every run gets to the end.".into(),
            (Verdict::Holds, _) => "It holds: the trick works every time.".into(),
            (Verdict::Fails, Some(odds)) if odds.is_zero() => "It fails: the trick never works.".into(),
            (Verdict::Fails, Some(odds)) if odds.to_string().len() > LONGEST_FRACTION => {
                format!("It fails: the trick works {} of the time.", percent(odds))
            }
            (Verdict::Fails, Some(odds)) => {
                format!("It fails: the trick works {odds} of the time ({}).", percent(odds))
            }
            (Verdict::Fails, None) => "It fails: there is a run in which the trick does not work.".into(),
            (Verdict::Unknown, _) => "Unknown: no run was seen to fail, but not every run could be checked.".into(),
        }
    }

    fn headline_of_a_guess(&self) -> Option<String> {
        let has_clash = self.counterexample.as_ref().is_some_and(|run| run.other.is_some());
        Some(match (self.verdict, &self.probability) {
            _ if !self.is_about_a_guess || self.ends_by_chance && !has_clash => return None,
            (Verdict::Holds, _) => "It holds: what is seen always tells the secret.".into(),
            (Verdict::Fails, _) if !has_clash => return None,
            (Verdict::Fails, Some(odds)) if odds.to_string().len() > LONGEST_FRACTION => {
                format!("It fails: the best guess is right {} of the time.", percent(odds))
            }
            (Verdict::Fails, Some(odds)) => {
                format!("It fails: the best guess is right {odds} of the time ({}).", percent(odds))
            }
            (Verdict::Fails, None) => "It fails: two runs look alike and have different secrets.".into(),
            (Verdict::Unknown, _) => {
                "Unknown: no two runs were seen to clash, but not every run could be checked.".into()
            }
        })
    }

    /// What follows the headline: what was covered, what was left out, and why it stopped.
    pub fn details(&self, program: &Program) -> Vec<String> {
        let mut details = Vec::new();
        if let Some(odds) = self.probability.as_ref().filter(|odds| odds.to_string().len() > LONGEST_FRACTION) {
            details.push(format!("Exactly: {odds}"));
        }
        if let (Some([works, fails]), Some(endless)) = (&self.ended, &self.endless)
            && [works, fails, endless].iter().any(|share| share.to_string().len() > LONGEST_FRACTION)
        {
            details.push(format!("Exactly: {works} work, {fails} fail and {endless} never end."));
        }
        if self.estimate.is_none() && self.unfinished.is_none() && !self.is_partial {
            details.push(self.coverage_sentence());
        }
        if let Some(dropped) = self.dropped.as_ref().filter(|dropped| !dropped.is_zero()) {
            details.push(format!("`assume` left out {dropped} of all runs ({}).", percent(dropped)));
        } else if self.dropped.is_none() && assumes(program) {
            details.push("Runs in which an `assume` is false are left out.".into());
        }
        if program.claims.is_empty() && self.verdict == Verdict::Fails {
            details.push("The program has no claim, so a run fails only at a step that cannot be done.".into());
        }
        let fairness = self.fairness.as_ref().filter(|_| self.must_be_fair);
        details.extend(fairness.map(|fairness| fairness.sentence(program)));
        if repeats_freely(program) && self.verdict != Verdict::Holds && !matches!(fairness, Some(Fairness::Unfair(_))) {
            details.push("There are no odds, because `repeat any` gives none to its counts.".into());
        }
        let sampled = self.estimate.as_ref().filter(|_| self.is_only_sampled);
        details.extend(sampled.map(|estimate| format!("Sampling is not a proof. The seed was {}.", estimate.seed)));
        if self.is_only_sampled && self.is_about_a_guess {
            details.push("Sampling is not a proof, and gives no odds for the best guess.".into());
        }
        details.extend(self.unfinished.as_ref().map(Unfinished::sentence));
        if let Some((last, others)) = self.remembered.split_last() {
            let others = if others.is_empty() { String::new() } else { format!("{} and ", others.join(", ")) };
            details.push(format!("There it had to remember {others}{last}."));
        }
        if let Some(estimate) = self.estimate.as_ref().filter(|_| !self.is_only_sampled) {
            details.push(format!("An estimate, which is no proof: {}", estimate.finding(program.claims.is_empty())));
        }
        details
    }

    fn coverage_sentence(&self) -> String {
        const MOST_PARTS: usize = 12;
        let parts = self.coverage.iter().take(MOST_PARTS).map(|(text, line)| format!("{text} (line {line})"));
        let more = self.coverage.len().checked_sub(MOST_PARTS + 1).map(|more| format!("{} more", more + 1));
        let parts: Vec<String> = parts.chain(more).collect();
        match parts[..] {
            [] => "Nothing is shuffled or chosen, so there is one run, and it was checked.".into(),
            _ => format!("Covered: {}.", parts.join(" × ")),
        }
    }
}

impl Fairness {
    pub fn sentence(&self, program: &Program) -> String {
        match self {
            Fairness::Fair => "It is fair: the performer uses only what they can see, ask or remember.".into(),
            Fairness::Unfair(peeks) => {
                let lines = Vec::from_iter(peeks.iter().map(|peek| peek.runs.failure.line.to_string()));
                let plural = if lines.len() == 1 { "" } else { "s" };
                format!("The performer peeks on line{plural} {}. To mend it, {}.", lines.join(", "), peeks[0].hint)
            }
            Fairness::Undecided { doubt: Some(span), .. } => format!(
                "No peek was found, but it would take deeper reasoning to show that the performer can know `{}` on line \
                 {}. If they have seen those cards, say so with `glimpse`; if they deduce them, write the deduction out.",
                program.source.quote(*span),
                program.source.line(*span)
            ),
            Fairness::Undecided { .. } => {
                "No peek was found, but the program is too large or too irregular for its fairness to be followed."
                    .into()
            }
        }
    }
}

impl Estimate {
    fn headline(&self, has_no_claim: bool) -> String {
        let opening = if self.fails > 0 {
            "It fails"
        } else if has_no_claim {
            "An estimate"
        } else {
            "Unknown"
        };
        format!("{opening}: {}", self.finding(has_no_claim))
    }

    fn finding(&self, has_no_claim: bool) -> String {
        let runs = counted(self.works + self.fails, "run");
        let odds = self.interval.map_or(String::new(), |[mean, low, high]| {
            // Enough places to show the width of the interval, and ends rounded outwards.
            let places = (1.0 - (100.0 * (high - low)).log10().floor()).clamp(1.0, 8.0);
            let (scale, places) = (10_f64.powf(places), places as usize);
            let (low, high) = ((100.0 * low * scale).floor() / scale, (100.0 * high * scale).ceil() / scale);
            format!(" That is {:.places$}%, with a 95% interval of {low:.places$}% to {high:.places$}%.", 100.0 * mean)
        });
        match (self.works, self.fails) {
            (0, 0) => format!("none of the {} came to an end that counts.", counted(self.runs, "run")),
            (_, 0) if has_no_claim => format!("these are the frequencies in {runs}."),
            (_, 0) => format!("the trick worked in all {runs}.{odds}"),
            (works, _) => format!("the trick worked in {} of {runs}.{odds}", grouped(works)),
        }
    }
}

impl Unfinished {
    pub fn sentence(&self) -> String {
        match self {
            Unfinished::Stopped { stop, line } => {
                let place = line.filter(|_| *stop != Stop::Cancelled);
                let place =
                    place.map_or(String::new(), |line| format!(" The possibilities multiplied at line {line}."));
                format!("The work was not finished, because {stop}.{place}")
            }
            Unfinished::Endless { line } => {
                format!("A run can go round for ever at line {line}, so there is no proof and no probability.")
            }
            Unfinished::OutOfReach { line } => format!(
                "The exact odds were not sought, since they would take far longer than the time limit. \
                 The possibilities multiplied at line {line}."
            ),
            Unfinished::TableTooLong { line, rows } => {
                format!(
                    "More could still be seen at line {line} after {}, so there is no proof.",
                    counted(rows, "sight")
                )
            }
            Unfinished::GivenUp { line, forks } => {
                format!(
                    "A run was still going round at line {line} after {} choices and looks, so there is no probability.",
                    grouped(forks)
                )
            }
        }
    }
}

/// A phrase for each shuffle and choice, with its line. Each step comes with the fewest and most cards or options.
pub(super) fn coverage(
    program: &Program,
    mut steps: Vec<(usize, (u64, u64))>,
    in_loop: &[bool],
) -> Vec<(String, usize)> {
    steps.sort_unstable_by_key(|&(pc, _)| (program.spans[pc], pc));
    // A move that is called twice gives two steps for one piece of text.
    let mut phrases: Vec<_> = steps
        .chunk_by(|first, second| program.spans[first.0] == program.spans[second.0])
        .map(|copies| {
            let pc = copies[0].0;
            let fewest = copies.iter().map(|(_, extent)| extent.0).min().unwrap_or(0);
            let most = copies.iter().map(|(_, extent)| extent.1).max().unwrap_or(0);
            let is_repeated = (copies.len() > 1 || in_loop[pc]) && !matches!(program.act(pc), Act::Again);
            let size = format!("{}{}", if fewest < most { "up to " } else { "" }, grouped(most));
            (pc, format!("{}{}", phrase(program, pc, &size), if is_repeated { ", each time" } else { "" }))
        })
        .collect();
    phrases.sort_unstable();
    phrases.into_iter().map(|(pc, phrase)| (phrase, program.line(pc))).collect()
}

fn phrase(program: &Program, pc: usize, size: &str) -> String {
    match program.act(pc) {
        Act::Shuffle if size.starts_with("up") => format!("all orders of {size} cards"),
        Act::Shuffle => format!("all {size}! orders"),
        Act::Riffle => format!("every riffle of {size} cards"),
        Act::Choice(ChoiceSite { among: Among::Cards, is_secret: true, .. }) => format!("{size} cards thought of"),
        Act::Choice(ChoiceSite { among: Among::Cards, .. }) => format!("{size} cards chosen"),
        Act::Choice(_) if size == "1" => "1 choice".into(),
        Act::Choice(_) => format!("{size} choices"),
        _ => "any number of repeats".into(),
    }
}
