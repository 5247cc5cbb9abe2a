//! The I2C controller as a writing master, with its 16-byte FIFO and the bus's true timing.

use std::collections::VecDeque;

use crate::Module;

const TAR: u32 = 0x04;
const DATA_CMD: u32 = 0x10;
const FS_SCL_HCNT: u32 = 0x1C;
const FS_SCL_LCNT: u32 = 0x20;
const INTR_STAT: u32 = 0x2C;
const INTR_MASK: u32 = 0x30;
const RAW_INTR_STAT: u32 = 0x34;
const TX_TL: u32 = 0x3C;
const CLR_TX_ABRT: u32 = 0x54;
const CLR_STOP_DET: u32 = 0x60;
const ENABLE: u32 = 0x6C;
const TXFLR: u32 = 0x74;
const TX_ABRT_SOURCE: u32 = 0x80;
const FS_SPKLEN: u32 = 0xA0;

const TX_EMPTY: u32 = 1 << 4;
const TX_ABRT: u32 = 1 << 6;
const STOP_DET: u32 = 1 << 9;
const THEN_STOP: u32 = 1 << 9;

const ADDRESS_REFUSED: u32 = 1 << 0;
const DATA_REFUSED: u32 = 1 << 3;
const ARBITRATION_LOST: u32 = 1 << 12;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Address,
    Byte(u32),
    /// The FIFO ran dry before a stop was asked for, so the controller holds SCL low.
    Starved,
    Stop,
}

#[derive(Default)]
pub(super) struct I2c {
    fifo: VecDeque<u32>,
    phase: Phase,
    /// The cycle at which the phase is over.
    pub due: Option<u64>,
    /// The module is holding SCL low, so the phase cannot end. The controller has no timeout of its
    /// own, and waits until the line is let go or the controller is reset.
    is_stalled: bool,
    enabled: bool,
    target: u32,
    high: u32,
    low: u32,
    spike: u32,
    mask: u32,
    threshold: u32,
    abort: u32,
    stopped: bool,
}

impl I2c {
    /// The CPU cycles in one period of SCL. The datasheet says that SCL is high for HCNT + SPKLEN +
    /// 7 cycles and low for LCNT + 1.
    pub fn period(&self) -> u64 {
        (self.high + self.spike + 7 + self.low + 1).into()
    }

    fn raw_interrupts(&self) -> u32 {
        let flag = |bit, is_set: bool| if is_set { bit } else { 0 };
        flag(TX_EMPTY, self.enabled && self.fifo.len() as u32 <= self.threshold)
            | flag(TX_ABRT, self.abort != 0)
            | flag(STOP_DET, self.stopped)
    }

    pub fn interrupt(&self) -> bool {
        self.raw_interrupts() & self.mask != 0
    }

    pub fn read(&mut self, offset: u32) -> Option<u32> {
        Some(match offset {
            INTR_STAT => self.raw_interrupts() & self.mask,
            RAW_INTR_STAT => self.raw_interrupts(),
            CLR_TX_ABRT => u32::from(std::mem::take(&mut self.abort) != 0),
            CLR_STOP_DET => std::mem::take(&mut self.stopped).into(),
            TXFLR => self.fifo.len() as u32,
            TX_ABRT_SOURCE => self.abort,
            _ => return None,
        })
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) {
        match offset {
            // These four can be written only while the controller is disabled.
            TAR | FS_SCL_HCNT | FS_SCL_LCNT | FS_SPKLEN if self.enabled => {}
            TAR => self.target = value,
            FS_SCL_HCNT => self.high = value,
            FS_SCL_LCNT => self.low = value,
            FS_SPKLEN => self.spike = value,
            INTR_MASK => self.mask = value,
            TX_TL => self.threshold = value,
            ENABLE => {
                self.enabled = value & 1 != 0;
                if !self.enabled {
                    self.fifo.clear();
                }
            }
            DATA_CMD if self.enabled && self.abort == 0 && self.fifo.len() < 16 => {
                self.fifo.push_back(value);
                if self.due.is_none() && !self.is_stalled {
                    self.begin_next(now);
                }
            }
            _ => {}
        }
    }

    fn begin(&mut self, phase: Phase, clocks: u64, now: u64) {
        self.phase = phase;
        self.due = Some(now + clocks * self.period());
    }

    fn begin_next(&mut self, now: u64) {
        match (self.phase, self.fifo.is_empty()) {
            (Phase::Idle, true) => {}
            // A start, then eight bits and the acknowledgement.
            (Phase::Idle, false) => self.begin(Phase::Address, 10, now),
            _ => match self.fifo.pop_front() {
                Some(command) => self.begin(Phase::Byte(command), 9, now),
                None => self.phase = Phase::Starved,
            },
        }
    }

    /// Carries the transfer on up to cycle `now`. `module` is the panel, if this controller's pins
    /// lead to it.
    pub fn advance(&mut self, now: u64, mut module: Option<&mut Module>) {
        if self.is_stalled && !module.as_ref().is_some_and(|module| module.holds_scl) {
            self.is_stalled = false;
            self.due = Some(now + self.period());
        }
        while let Some(at) = self.due.take_if(|at| *at <= now) {
            if module.as_deref_mut().is_some_and(Module::stalls_clock) {
                self.is_stalled = true;
                return;
            }
            let refusal = match (self.phase, module.as_deref_mut()) {
                (Phase::Address | Phase::Byte(_), Some(module)) if module.holds_sda_for > 0 => {
                    // The controller drops off the bus, and no stop ever comes.
                    self.abort = ARBITRATION_LOST;
                    self.phase = Phase::Idle;
                    return self.fifo.clear();
                }
                (Phase::Address, module) => (!module
                    .is_some_and(|m| m.i2c_start(self.target as u8)))
                .then_some(ADDRESS_REFUSED),
                (Phase::Byte(command), module) => {
                    (!module.is_some_and(|m| m.i2c_write(command as u8))).then_some(DATA_REFUSED)
                }
                _ => {
                    self.stopped = true;
                    self.phase = Phase::Idle;
                    None
                }
            };
            if let Some(cause) = refusal {
                self.abort = cause;
                self.fifo.clear();
            }
            if refusal.is_some()
                || matches!(self.phase, Phase::Byte(command) if command & THEN_STOP != 0)
            {
                self.begin(Phase::Stop, 1, at);
            } else {
                self.begin_next(at);
            }
        }
    }
}
