//! The unbounded plane, in the hands of one engine or the other.

use lifelet_core::Rule;

use super::{Engine, Options, Progress, choice};
use crate::hashlife::HashLife;
use crate::tiles::Tiles;
use crate::{Error, Pattern};

pub struct Plane {
    pub(super) state: State,
    rule: Rule,
    options: Options,
}

pub(super) enum State {
    Idle(Pattern),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl Plane {
    pub fn new(pattern: Pattern, rule: Rule, options: Options) -> Self {
        Self { state: State::Idle(pattern), rule, options }
    }

    pub fn pattern(&self) -> Result<Pattern, Error> {
        Ok(match &self.state {
            State::Idle(pattern) => pattern.clone(),
            State::Tiles(tiles) => tiles.pattern()?,
            State::HashLife(hashlife) => hashlife.pattern()?,
        })
    }

    pub fn advance(&mut self, progress: &mut Progress<'_>) -> Result<(), Error> {
        match self.options.engine {
            _ if progress.is_over() => Ok(()),
            Engine::Auto => choice::advance(self, progress),
            Engine::Tiles => self.advance_tiles(progress),
            Engine::HashLife => self.advance_hashlife(progress),
        }
    }

    pub(super) fn advance_tiles(&mut self, progress: &mut Progress<'_>) -> Result<(), Error> {
        if let State::Tiles(tiles) = &mut self.state {
            return Ok(tiles.advance(progress)?);
        }
        self.state =
            State::Tiles(Box::new(Tiles::new(&self.rest()?, self.rule, self.engine_bytes())?));
        self.advance_tiles(progress)
    }

    pub(super) fn advance_hashlife(&mut self, progress: &mut Progress<'_>) -> Result<(), Error> {
        if let State::HashLife(hashlife) = &mut self.state {
            return hashlife.advance(progress);
        }
        self.state = State::HashLife(Box::new(HashLife::new(
            &self.rest()?,
            self.rule,
            self.engine_bytes(),
        )?));
        self.advance_hashlife(progress)
    }

    /// Frees one engine before the next is made.
    pub(super) fn rest(&mut self) -> Result<Pattern, Error> {
        let pattern = self.pattern()?;
        self.state = State::Idle(pattern.clone());
        Ok(pattern)
    }

    /// The rest is for the pattern that goes in or comes out, and for collecting.
    fn engine_bytes(&self) -> usize {
        self.options.max_memory / 5 * 2
    }
}
