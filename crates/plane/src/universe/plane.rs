//! The unbounded plane, and handing its cells from one engine to the other.

use lifelet_core::Rule;

use crate::hashlife::HashLife;
use crate::progress::RunProgress;
use crate::tiles::Tiles;
use crate::{Engine, Error, Options, Pattern};

pub struct PlaneEngine {
    pub(super) active: ActiveEngine,
    rule: Rule,
    options: Options,
}

pub(super) enum ActiveEngine {
    Idle(Pattern),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl PlaneEngine {
    pub fn new(pattern: Pattern, rule: Rule, options: Options) -> Self {
        Self { active: ActiveEngine::Idle(pattern), rule, options }
    }

    pub fn pattern(&self) -> Result<Pattern, Error> {
        Ok(match &self.active {
            ActiveEngine::Idle(pattern) => pattern.clone(),
            ActiveEngine::Tiles(tiles) => tiles.pattern()?,
            ActiveEngine::HashLife(hashlife) => hashlife.pattern()?,
        })
    }

    /// The engine that was asked for.
    pub fn engine(&self) -> Engine {
        self.options.engine
    }

    pub(super) fn advance_tiles(&mut self, progress: &mut RunProgress<'_>) -> Result<(), Error> {
        if let ActiveEngine::Tiles(tiles) = &mut self.active {
            return Ok(tiles.advance(progress)?);
        }
        self.active = ActiveEngine::Tiles(Box::new(Tiles::new(
            &self.rest()?,
            self.rule,
            self.engine_bytes(),
        )?));
        self.advance_tiles(progress)
    }

    pub(super) fn advance_hashlife(&mut self, progress: &mut RunProgress<'_>) -> Result<(), Error> {
        if let ActiveEngine::HashLife(hashlife) = &mut self.active {
            return hashlife.advance(progress);
        }
        self.active = ActiveEngine::HashLife(Box::new(HashLife::new(
            &self.rest()?,
            self.rule,
            self.engine_bytes(),
        )?));
        self.advance_hashlife(progress)
    }

    /// Takes the pattern out of the active engine and frees that engine, to make room for the next.
    fn rest(&mut self) -> Result<Pattern, Error> {
        let pattern = self.pattern()?;
        self.active = ActiveEngine::Idle(pattern.clone());
        Ok(pattern)
    }

    /// An engine gets two fifths of the memory. The rest is for garbage collection, and for the
    /// pattern that goes in or comes out.
    fn engine_bytes(&self) -> usize {
        self.options.max_memory / 5 * 2
    }
}
