//! The microsecond timer and its first alarm, which is the only one that the firmware uses.

const ALARM0: u32 = 0x10;
const ARMED: u32 = 0x20;
const RAW_HIGH: u32 = 0x24;
const RAW_LOW: u32 = 0x28;

/// All times are microseconds on the timer's own count.
pub(super) struct Timer {
    /// The offset of INTR. INTE follows it.
    raw_register: u32,
    pub fires_at: Option<u64>,
    raw: bool,
    enabled: bool,
}

impl Timer {
    pub fn new(raw_register: u32) -> Self {
        Self { raw_register, fires_at: None, raw: false, enabled: false }
    }

    pub fn advance(&mut self, now: u64) {
        self.raw |= self.fires_at.take_if(|at| *at <= now).is_some();
    }

    pub fn interrupt(&self) -> bool {
        self.raw && self.enabled
    }

    pub fn read(&self, offset: u32, now: u64) -> Option<u32> {
        match offset {
            RAW_HIGH => Some((now >> 32) as u32),
            RAW_LOW => Some(now as u32),
            _ => None,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) {
        match offset {
            // The alarm fires when the count's low 32 bits next equal `value`. For a time that has
            // just passed, that is 72 minutes away.
            ALARM0 => self.fires_at = Some(now + u64::from(value.wrapping_sub(now as u32))),
            ARMED if value & 1 != 0 => self.fires_at = None,
            _ if offset == self.raw_register => self.raw &= value & 1 == 0,
            _ if offset == self.raw_register + 4 => self.enabled = value & 1 != 0,
            _ => {}
        }
    }
}
