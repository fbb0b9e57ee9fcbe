//! In Circle of fifths, each join sounds its note.

use dobbar_protocol::Face;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::state::state;

const MIDDLE_C_HERTZ: f32 = 261.63;
const SECONDS: f64 = 0.9;

pub fn listen() {
    Effect::new(|audio: Option<Option<AudioContext>>| {
        let mut audio = audio.flatten();
        let view = &state().reply.read().view;
        let joined = view.frame.motion.iter().flat_map(|motion| motion.joined_cells());
        for tile in joined.filter_map(|cell| *view.frame.board.cells.get(cell)?) {
            if let (Face::Note(note), true) = (tile.face, view.settings.sound) {
                audio = audio.or_else(|| AudioContext::new().ok());
                // A device without sound plays on in silence.
                let _ = audio.as_ref().map(|audio| sound(audio, note));
            }
        }
        audio
    });
}

fn sound(audio: &AudioContext, fifths_above_c: u8) -> Result<(), JsValue> {
    let _ = audio.resume()?;
    let semitones = f32::from(fifths_above_c) * 7.0 % 12.0;
    let (tone, volume, now) =
        (audio.create_oscillator()?, audio.create_gain()?, audio.current_time());
    tone.set_type(OscillatorType::Triangle);
    tone.frequency().set_value(MIDDLE_C_HERTZ * (semitones / 12.0).exp2());
    volume.gain().set_value_at_time(0.18, now)?;
    volume.gain().exponential_ramp_to_value_at_time(0.001, now + SECONDS)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start()?;
    tone.stop_with_when(now + SECONDS)
}
