//! Doing something again and again, until its decisions have gone every way.

/// Each wheel is a decision: the way that it goes this time, and how many it has.
#[derive(Default)]
pub(super) struct Odometer {
    wheels: Vec<(u64, u64)>,
    used: usize,
}

impl Odometer {
    /// One of `0..options`, of which there is at least one.
    pub fn decide(&mut self, options: u64) -> u64 {
        if self.used == self.wheels.len() {
            self.wheels.push((0, options));
        }
        self.used += 1;
        self.wheels[self.used - 1].0
    }

    /// How many ways there would be if all were like this one so far.
    pub fn ways(&self) -> u64 {
        self.wheels[..self.used].iter().fold(1, |ways, wheel| ways.saturating_mul(wheel.1))
    }

    /// False once there is no way left.
    pub fn advance(&mut self) -> bool {
        self.used = 0;
        while self.wheels.pop_if(|(at, options)| *at + 1 == *options).is_some() {}
        self.wheels.last_mut().map(|(at, _)| *at += 1).is_some()
    }
}
