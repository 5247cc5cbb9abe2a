//! How far a run has got, and whether it should go on.

use num_bigint::BigUint;

pub struct Progress<'a> {
    done: BigUint,
    left: BigUint,
    /// Is given the generations done.
    go_on: &'a mut dyn FnMut(&BigUint) -> bool,
    is_stopped: bool,
}

impl<'a> Progress<'a> {
    pub fn new(generations: BigUint, go_on: &'a mut dyn FnMut(&BigUint) -> bool) -> Self {
        Self { done: BigUint::ZERO, left: generations, go_on, is_stopped: false }
    }

    pub fn done(&self) -> &BigUint {
        &self.done
    }

    pub fn left(&self) -> &BigUint {
        &self.left
    }

    pub fn add(&mut self, generations: &BigUint) {
        self.done += generations;
        self.left -= generations;
    }

    pub fn go_on(&mut self) -> bool {
        self.is_stopped = self.is_stopped || !(self.go_on)(&self.done);
        !self.is_stopped
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped || self.left == BigUint::ZERO
    }

    /// Lets `work` carry the run on for as long as `go_on` agrees too. That is given the generations
    /// that `work` has done.
    pub fn lend<T>(
        &mut self,
        mut go_on: impl FnMut(&BigUint) -> bool,
        work: impl FnOnce(&mut Progress<'_>) -> T,
    ) -> T {
        let left = self.left.clone();
        let mut both = |done: &BigUint| {
            self.is_stopped = self.is_stopped || !(self.go_on)(&(&self.done + done));
            !self.is_stopped && go_on(done)
        };
        let mut part = Progress::new(left, &mut both);
        let outcome = work(&mut part);
        let done = part.done;
        self.add(&done);
        outcome
    }
}
