#![doc = include_str!("../README.md")]

pub use lifelet_render::{
    Framing as View, Medium, RenderError, Rendered, Rendering, Scale, Theme, render,
};
