//! Reads and applies the list of numbers that stands for the settings on the link and in flash.

use lifelet_app::{App, Panel};
use lifelet_link::{Setting, Settings};

use crate::{Config, Controller};

/// The number that [`Setting::Chip`] has for a controller.
pub fn value_of_chip(controller: Controller) -> u32 {
    match controller {
        Controller::Ssd1306 => 1,
        Controller::Sh1106 => 2,
    }
}

/// The two settings that the app does not hold: the panel's chip and its size. A value of 0 means
/// the chip or the size that the firmware was built for.
pub struct PanelSettings {
    built: Config,
    chip: u32,
    rows: u32,
}

impl PanelSettings {
    pub fn new(built: Config) -> Self {
        Self { built, chip: 0, rows: 0 }
    }

    /// Every setting: these two, and the app's.
    pub fn read(&self, app: &App<'_>) -> Settings {
        let app_settings = app.settings();
        Settings::from_fn(|setting| match setting {
            Setting::Chip => self.chip,
            Setting::Panel => self.rows,
            _ => app_settings.number(setting).unwrap_or(0),
        })
    }

    /// Puts every setting into effect. One that is missing from `values` gets its default.
    pub fn apply(&mut self, values: &Settings, app: &mut App<'_>, config: &mut Config) {
        let mut app_settings = lifelet_app::Settings::default();
        for &setting in Setting::ALL {
            if let Some(number) = values.get(setting) {
                app_settings.set_number(setting, number);
            }
        }
        app.set_settings(app_settings);

        self.chip = values.get(Setting::Chip).unwrap_or(0);
        self.rows = values.get(Setting::Panel).unwrap_or(0);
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
        let mut memory = Default::default();
        let mut config = Config::new(1, Panel::Tall, Controller::Ssd1306);
        let mut app = App::new(&mut memory, Panel::Tall, 1);
        let mut panel = PanelSettings::new(config);
        for &setting in Setting::ALL {
            for &(word, value) in setting.choices() {
                panel.apply(
                    &Settings::from_fn(|each| if each == setting { value } else { 0 }),
                    &mut app,
                    &mut config,
                );
                assert_eq!(panel.read(&app).get(setting), Some(value), "{setting:?} {word}");
                let in_effect = match setting {
                    Setting::Chip => format!("{:?}", config.controller).to_lowercase(),
                    Setting::Panel => config.panel.size().to_string(),
                    _ => continue,
                };
                assert!(word == "as-built" || word == in_effect, "{word} gave {in_effect}");
            }
        }
    }
}
