//! Between the app's settings and the numbers that stand for them on the link and in flash.

use lifelet_app::{App, Panel, Speed};
use lifelet_core::Edges;
use lifelet_link::{Setting, Settings, rule_of, value_of_rule};

use crate::{Config, Controller};

const PER_FRAME: u32 = 1000;
const EDGES: [Option<Edges>; 4] = [None, Some(Edges::Wrap), Some(Edges::Dead), Some(Edges::Absorb)];

pub fn value_of_chip(controller: Controller) -> u32 {
    match controller {
        Controller::Ssd1306 => 1,
        Controller::Sh1106 => 2,
    }
}

/// The two settings that the app does not hold. Until they are set, they are as the image was built.
pub struct PanelSettings {
    built: Config,
    chip: u32,
    rows: u32,
}

impl PanelSettings {
    pub fn new(built: Config) -> Self {
        Self { built, chip: 0, rows: 0 }
    }

    pub fn read(&self, app: &App<'_>) -> Settings {
        let own = app.settings();
        Settings::from_fn(|setting| match setting {
            Setting::Chip => self.chip,
            Setting::Panel => self.rows,
            Setting::Rule => value_of_rule(own.rule),
            Setting::Speed => match own.speed {
                None => 0,
                Some(Speed::PerSecond(count)) => count,
                Some(Speed::PerFrame(count)) => PER_FRAME + count,
                _ => 0,
            },
            Setting::Zoom => own.zoom.unwrap_or(0),
            Setting::Edges => {
                EDGES.iter().position(|&edges| edges == own.edges).unwrap_or(0) as u32
            }
            Setting::Contrast => own.contrast.into(),
            Setting::Flip => own.flipped.into(),
            Setting::Sleep => own.sleep.unwrap_or(0),
            Setting::Hunt => own.hunt.into(),
            _ => 0,
        })
    }

    /// Any that is missing gets its default.
    pub fn apply(&mut self, values: &Settings, app: &mut App<'_>, config: &mut Config) {
        let (get, mut own) = (
            |setting| values.get(setting).filter(|&value| value != 0),
            lifelet_app::Settings::default(),
        );
        own.rule = values.get(Setting::Rule).and_then(rule_of).unwrap_or(own.rule);
        own.speed = get(Setting::Speed).map(|value| {
            value.checked_sub(PER_FRAME).map_or(Speed::PerSecond(value), Speed::PerFrame)
        });
        own.edges = get(Setting::Edges).and_then(|value| *EDGES.get(value as usize)?);
        own.contrast = get(Setting::Contrast).map_or(own.contrast, |value| value as u8);
        (own.zoom, own.sleep) = (get(Setting::Zoom), get(Setting::Sleep));
        (own.flipped, own.hunt) = (get(Setting::Flip).is_some(), get(Setting::Hunt).is_some());
        app.set_settings(own);

        (self.chip, self.rows) =
            (get(Setting::Chip).unwrap_or(0), get(Setting::Panel).unwrap_or(0));
        let mut chips = [Controller::Ssd1306, Controller::Sh1106].into_iter();
        let mut panels = [Panel::Tall, Panel::Short].into_iter();
        config.controller =
            chips.find(|&chip| value_of_chip(chip) == self.chip).unwrap_or(self.built.controller);
        config.panel =
            panels.find(|panel| panel.size().height() == self.rows).unwrap_or(self.built.panel);
        app.set_panel(config.panel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_that_the_link_offers_is_one_that_the_app_takes() {
        let (mut memory, mut config) =
            (Default::default(), Config::new(1, Panel::Tall, Controller::Ssd1306));
        let (mut app, mut panel) =
            (App::new(&mut memory, Panel::Tall, 1), PanelSettings::new(config));
        for &setting in Setting::ALL {
            for &(word, value) in setting.choices() {
                panel.apply(
                    &Settings::from_fn(|each| if each == setting { value } else { 0 }),
                    &mut app,
                    &mut config,
                );
                assert_eq!(panel.read(&app).get(setting), Some(value), "{setting:?} {word}");
            }
        }
    }
}
