//! Keeps the panel's picture equal to the app's frame.

use lifelet_app::Lighting;
use lifelet_core::GridView;
use ssd1306::command::Command;

use crate::commands::Commands;
use crate::spans::{COLUMNS, RamAddress, changes};
use crate::{Config, Controller, Fault, Port};

/// A panel that loses power comes back dark and with random RAM, yet acknowledges as before. Since
/// that cannot be noticed, the set-up and the whole frame are sent again this often.
const REFRESH_MS: u32 = 1000;

/// A copy of the panel's RAM.
pub(crate) type PanelRam = [[u8; COLUMNS]; 8];

/// A connected panel. After a fault it must be dropped, since its RAM is then unknown.
pub(crate) struct PanelDriver<'a, P> {
    pub port: P,
    pub config: Config,
    shown: &'a mut PanelRam,
    /// The lighting that the last full refresh set, and its time.
    refreshed: Option<(Lighting, u32)>,
}

impl<'a, P: Port> PanelDriver<'a, P> {
    pub fn new(port: P, config: Config, shown: &'a mut PanelRam) -> Self {
        Self { port, config, shown, refreshed: None }
    }

    /// Sends whatever has changed since the last frame, or everything if a refresh is due.
    pub async fn show(
        &mut self,
        frame: GridView<'_>,
        lighting: Lighting,
        now: u32,
    ) -> Result<(), Fault> {
        let refresh = self
            .refreshed
            .is_none_or(|(set, at)| set != lighting || now.wrapping_sub(at) >= REFRESH_MS);
        if refresh && lighting.on {
            let commands = Commands::configure(self.config.panel, self.config.controller, lighting);
            self.port.write(&commands, &[]).await?;
        }
        if lighting.on {
            self.send_pixels(frame, refresh).await?;
        }
        if refresh {
            // The panel is switched on only now that all its RAM has been written.
            self.port.write(&Commands::of(&[Command::DisplayOn(lighting.on)]), &[]).await?;
            self.refreshed = Some((lighting, now));
        }
        Ok(())
    }

    /// Switches the panel off. Do that before setting it up for another size or chip, which may
    /// show RAM that was never written.
    pub async fn switch_off(&mut self) -> Result<(), Fault> {
        self.port.write(&Commands::of(&[Command::DisplayOn(false)]), &[]).await
    }

    async fn send_pixels(&mut self, frame: GridView<'_>, all: bool) -> Result<(), Fault> {
        // An SH1106 has 132 columns, of which the glass shows the middle 128.
        let offset = if self.config.controller == Controller::Sh1106 { 2 } else { 0 };
        let mut last = None;
        for (page, shown) in (0..frame.size().height() as u8 / 8).zip(self.shown.iter_mut()) {
            let at = |column: u8| RamAddress { page, column: column + offset };
            let jump = |from, to| {
                P::overhead(1 + usize::from(at(from).needs_high_nibble(page, at(to).column)))
            };
            let spans = changes(shown, frame.page(page.into()), jump);
            for span in if all { core::slice::from_ref(&(0..COLUMNS as u8)) } else { &spans } {
                let commands = at(span.start).commands_from(last.replace(at(span.start)));
                self.port.write(&commands, &shown[span.start.into()..span.end.into()]).await?;
            }
        }
        Ok(())
    }
}
