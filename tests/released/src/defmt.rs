//! The types that implement `defmt::Format` in 0.1.0, with the `defmt` feature.

use defmt::Format;

implements! {
    lifelet_core::catalogue::Entry: Format;
    lifelet_core::catalogue::Kind: Format;
    lifelet_core::rle::Error: Format;
    lifelet_core::rle::ErrorKind: Format;
    lifelet_core::rle::Header: Format;
    lifelet_core::rle::Run: Format;
    lifelet_core::Cycle: Format;
    lifelet_core::Edges: Format;
    lifelet_core::Bounds: Format;
    lifelet_core::Grid<S>: Format where [S: lifelet_core::Storage];
    lifelet_core::GridError: Format;
    lifelet_core::GridSize: Format;
    lifelet_core::Orientation: Format;
    lifelet_core::Rule: Format;
    lifelet_core::RuleError: Format;
    lifelet_core::SplitMix64: Format;
    lifelet_app::Event: Format;
    lifelet_app::Lighting: Format;
    lifelet_app::Tick: Format;
    lifelet_app::Buttons: Format;
    lifelet_app::Panel: Format;
    lifelet_app::Subject: Format;
    lifelet_app::Ending: Format;
    lifelet_device::Controller: Format;
    lifelet_device::Fault: Format;
}
