//! The random tests must notice when a shortcut is broken. Unbroken, the prover meets them in `elmsley-oracle`.

use elmsley_oracle::generator;
use elmsley_oracle::trial::Trial;

use super::comparison::{Case, FALSE_PROOF};
use crate::sabotage::Fault;

const MOST_PROGRAMS: u64 = 30_000;
const CHECKS: u32 = 25;
/// Each of these once made a released prover say "holds" of a trick that fails, so nothing less will do as a catch.
const FALSE_PROOFS: [Fault; 2] = [Fault::TakesTooDeepForOpen, Fault::ForgetsWhatWasMade];

#[test]
fn random_programs_catch_each_broken_shortcut() {
    let mut missed = Fault::common().to_vec();
    for seed in 0..MOST_PROGRAMS {
        let (case, trial) = (Case::new(generator::small(seed)), Trial::new(seed));
        missed.retain(|&fault| {
            Fault::switch(Some(fault));
            let difference = case.compare(&trial, CHECKS).err();
            Fault::switch(None);
            let is_noticed =
                difference.is_some_and(|told| told.contains(FALSE_PROOF) || !FALSE_PROOFS.contains(&fault));
            let is_caught = is_noticed && case.compare(&trial, CHECKS).is_ok();
            if is_caught {
                println!("{fault:?} is caught at seed {seed}");
            }
            !is_caught
        });
        if missed.is_empty() {
            break;
        }
    }
    assert_eq!(missed, []);
}
