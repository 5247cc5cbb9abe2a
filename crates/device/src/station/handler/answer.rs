//! Carries out each request. A change is saved in flash before the app sees it, so a request that
//! is refused changes nothing.

use core::fmt::Write;

use embedded_storage::nor_flash::MultiwriteNorFlash;
use lifelet_app::{App, Find, Library, Subject};
use lifelet_core::{GridSize, GridView};
use lifelet_link::{
    Cells, MOST_CELL_BYTES, Pattern, Playing, Probe, Refusal, Reply, Request, Setting, Settings,
    Status,
};

use super::{RequestHandler, finds_of, with_guest};
use crate::show::PanelStatus;
use crate::station::line::PendingRequest;
use crate::station::settings;
use crate::station::store::ItemKey;
use crate::{Config, Fault};

type SoupName = heapless::String<24>;

impl<F: MultiwriteNorFlash> RequestHandler<'_, F> {
    pub(super) async fn answer(
        &mut self,
        pending: &mut PendingRequest<'_>,
        app: &mut App<'_>,
        config: &mut Config,
        panel_status: PanelStatus,
        now: u32,
    ) {
        let outcome = match pending.request() {
            _ if pending.is_done() => Ok(()),
            Ok(Request::Next) => {
                app.play_next();
                Ok(())
            }
            Ok(Request::Play { pattern, paused }) => with_guest(&pattern, self.words, |guest| {
                app.play(guest, paused).map_err(|_| Refusal::TooLarge)
            }),
            Ok(Request::Save { pattern, replace }) => self.save(app, &pattern, replace).await,
            Ok(Request::Remove(name)) => self.remove(app, name).await,
            Ok(Request::Set(setting, value)) => self.set(app, config, setting, value).await,
            Ok(Request::Wipe) => self.wipe(app, config),
            Ok(Request::Bootloader) if self.details.bootloader.is_none() => Err(Refusal::Invalid),
            Ok(Request::Bootloader) => {
                self.bootloader_asked_at = Some(now);
                Ok(())
            }
            _ => return self.report(pending, app, config, panel_status),
        };
        pending.answer(&outcome.map_or_else(Reply::Refused, |()| Reply::Done));
    }

    /// Answers the requests that change nothing.
    #[inline(never)]
    fn report(
        &mut self,
        pending: &mut PendingRequest<'_>,
        app: &App<'_>,
        config: &Config,
        panel_status: PanelStatus,
    ) {
        let mut soup = SoupName::new();
        let playing = app.playing();
        let playing = playing.map(|(subject, name, world)| {
            (name.unwrap_or_else(|| soup_name(subject, world.grid().size(), &mut soup)), world)
        });
        let reply = pending.request().and_then(|request| {
            Ok(match request {
                Request::Status => {
                    let (soups, generations) = self.hunt.totals();
                    Reply::Status(Status {
                        board: self.details.name,
                        firmware: env!("CARGO_PKG_VERSION"),
                        wiring: self.details.wiring,
                        probe: probe(panel_status),
                        chip: settings::value_of_chip(config.controller),
                        rows: config.panel.size().height() as u8,
                        seed: config.seed,
                        playing: playing.map(|(name, world)| Playing {
                            name,
                            generation: world.generation(),
                            population: world.grid().population() as u32,
                        }),
                        saved: (0..Library::SLOTS).filter_map(|slot| app.saved(slot)).count() as u8,
                        slots: Library::SLOTS,
                        store_fault: self.store.fault,
                        is_hunting: app.settings().hunt,
                        soups,
                        generations,
                    })
                }
                Request::Saved(from) => {
                    match (from..Library::SLOTS).find_map(|slot| Some((slot, app.saved(slot)?))) {
                        Some((slot, guest)) => Reply::Saved(Some((
                            slot,
                            Pattern::new(
                                guest.name,
                                guest.rule,
                                guest.edges,
                                pack(guest.cells, self.pages)?,
                            ),
                        ))),
                        None => Reply::Saved(None),
                    }
                }
                Request::Cells => {
                    let (name, world) = playing.ok_or(Refusal::NotPlaying)?;
                    Reply::Cells(
                        world.generation(),
                        Pattern::new(
                            name,
                            world.rule(),
                            world.edges(),
                            pack(world.grid().view(), self.pages)?,
                        ),
                    )
                }
                Request::Screen => Reply::Screen {
                    pixels: pack(app.frame(), self.pages)?,
                    contrast: app.lighting().contrast,
                },
                Request::Settings => Reply::Settings(self.panel.read(app)),
                Request::Finds => Reply::Finds(finds_of(app)),
                _ => return Err(Refusal::Unknown),
            })
        });
        pending.answer(&reply.unwrap_or_else(Reply::Refused));
    }

    async fn save(
        &mut self,
        app: &mut App<'_>,
        pattern: &Pattern<'_>,
        replace: bool,
    ) -> Result<(), Refusal> {
        let mut slot = None;
        with_guest(pattern, self.words, |guest| {
            if guest.cells.size().height() > app.panel().size().height() {
                return Err(Refusal::TooLarge);
            }
            slot = match slot_of(app, guest.name) {
                Some(same) if app.saved(same).as_ref() == Some(guest) => None,
                Some(_) if !replace => return Err(Refusal::NameTaken),
                Some(namesake) => Some(namesake),
                None => Some(
                    (0..Library::SLOTS)
                        .find(|&slot| app.saved(slot).is_none())
                        .ok_or(Refusal::Full)?,
                ),
            };
            Ok(())
        })?;
        let Some(slot) = slot else { return Ok(()) };
        self.store.put(ItemKey::Pattern(slot), Some(pattern)).await?;
        with_guest(pattern, self.words, |guest| {
            app.set_saved(slot, Some(guest)).map_err(|_| Refusal::Invalid)
        })
    }

    async fn remove(&mut self, app: &mut App<'_>, name: &str) -> Result<(), Refusal> {
        let slot = slot_of(app, name).ok_or(Refusal::NoSuchPattern)?;
        self.store.put(ItemKey::Pattern(slot), None::<&()>).await?;
        app.set_saved(slot, None).map_err(|_| Refusal::Invalid)
    }

    async fn set(
        &mut self,
        app: &mut App<'_>,
        config: &mut Config,
        setting: Setting,
        value: u32,
    ) -> Result<(), Refusal> {
        if !setting.takes(value) {
            return Err(Refusal::Invalid);
        }
        let old = self.panel.read(app);
        let new =
            Settings::from_fn(
                |each| if each == setting { value } else { old.get(each).unwrap_or(0) },
            );
        if new != self.saved_settings || self.has_unsaved_settings {
            self.store.put(ItemKey::Settings, Some(&new)).await?;
        }
        self.panel.apply(&new, app, config);
        self.saved_settings = new;
        self.has_unsaved_settings = false;
        Ok(())
    }

    fn wipe(&mut self, app: &mut App<'_>, config: &mut Config) -> Result<(), Refusal> {
        self.store.wipe()?;
        (0..Library::SLOTS).for_each(|slot| _ = app.set_saved(slot, None));
        app.set_finds(&[]);
        self.hunt.take_find();
        self.panel.apply(&Settings::default(), app, config);
        self.saved_settings = self.panel.read(app);
        self.has_unsaved_settings = false;
        Ok(())
    }
}

fn pack<'a>(
    grid: GridView<'_>,
    pages: &'a mut [u8; MOST_CELL_BYTES],
) -> Result<Cells<'a>, Refusal> {
    Cells::pack(&grid, pages).ok_or(Refusal::TooLarge)
}

fn slot_of(app: &App<'_>, name: &str) -> Option<u8> {
    (0..Library::SLOTS)
        .find(|&slot| app.saved(slot).is_some_and(|saved| saved.name.eq_ignore_ascii_case(name)))
}

fn soup_name(subject: Subject, size: GridSize, name: &mut SoupName) -> &str {
    if let Subject::Soup(seed) | Subject::Find(Find { seed, .. }) = subject {
        write!(name, "soup:{seed}@{size}").ok();
    }
    name
}

fn probe(panel_status: PanelStatus) -> Probe {
    match panel_status {
        Ok(Some(address)) => Probe::Found(address),
        Ok(None) => Probe::Unacknowledged,
        Err(Fault::NoPanel) => Probe::NoAnswer,
        Err(Fault::LineHeldLow) => Probe::LineHeldLow,
        Err(Fault::Transfer) => Probe::Transfer,
        Err(Fault::Timeout) => Probe::Timeout,
    }
}
