//! A short description of a file's contents, which changes if they do.
//!
//! Compressed files are decoded first, so that a new version of a compressor changes nothing.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use flate2::Crc;
use flate2::read::GzDecoder;

/// The CRC-32, in hexadecimal.
pub fn checksum(bytes: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

/// The file's extension says how to decode it.
pub fn fingerprint(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("png") => picture(&bytes),
        Some("gif") => animation(&bytes),
        Some("wav") => sound(&bytes),
        Some("gz") => {
            let mut text = Vec::new();
            GzDecoder::new(&bytes[..]).read_to_end(&mut text).unwrap();
            plain(&text)
        }
        _ => plain(&bytes),
    }
}

/// A macrocell file starts with the version of the program that wrote it, which is left out.
fn plain(bytes: &[u8]) -> String {
    let signature = concat!("[M2] (lifelet ", env!("CARGO_PKG_VERSION"), ")");
    checksum(bytes.strip_prefix(signature.as_bytes()).unwrap_or(bytes))
}

fn picture(bytes: &[u8]) -> String {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    format!("{}x{}, {}", frame.width, frame.height, checksum(&pixels))
}

/// Covers each frame's delay, and the whole picture as it is once that frame has been drawn.
fn animation(bytes: &[u8]) -> String {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let height = usize::from(decoder.height());

    let mut canvas = vec![[0; 4]; width * height];
    let mut crc = Crc::new();
    let mut frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep, "no other method is decoded here");
        let (pixels, _) = frame.buffer.as_chunks::<4>();
        for (y, row) in (usize::from(frame.top)..).zip(pixels.chunks(frame.width.into())) {
            for (x, &pixel @ [.., alpha]) in (usize::from(frame.left)..).zip(row) {
                if alpha != 0 {
                    canvas[y * width + x] = pixel;
                }
            }
        }
        crc.update(canvas.as_flattened());
        crc.update(&frame.delay.to_le_bytes());
        frames += 1;
    }
    format!("{width}x{height}, {frames} frames, {:?} loops, {:08x}", decoder.repeat(), crc.sum())
}

/// Leaves out each sample's low byte, since `sin` may round differently on another system.
fn sound(bytes: &[u8]) -> String {
    let mut reader = hound::WavReader::new(bytes).unwrap();
    let hound::WavSpec { channels, sample_rate, .. } = reader.spec();
    let samples: Vec<u8> =
        reader.samples::<i16>().map(|sample| (sample.unwrap() / 256) as u8).collect();
    format!("{channels}x{} samples, {sample_rate} Hz, {}", samples.len(), checksum(&samples))
}
