//! Quiet sounds for moves, joins, new top tiles and the end. They are made here, not recorded.

use std::iter::successors;

use dobbar_protocol::{Face, Family, Reply, Tile, View};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::{effects::effect_with_last, state::state};

const MIDDLE_C_HERTZ: f32 = 261.63;
/// In semitones. Any run of joins is a tune in this scale.
const PENTATONIC: [i32; 5] = [0, 2, 4, 7, 9];

struct Note {
    /// Above middle C.
    semitones: i32,
    delay: f64,
    seconds: f64,
    volume: f32,
}

/// One switch, which starts off everywhere but in the circle of fifths.
pub fn is_on(view: &View) -> bool {
    let is_about_sound = view.game.rules.family == Family::Fifths;
    view.settings.all_sounds.unwrap_or(is_about_sound)
}

pub fn listen() {
    effect_with_last(|audio: Option<Option<AudioContext>>| {
        let (mut audio, reply) = (audio.flatten(), state().reply.read());
        for note in is_on(&reply.view).then(|| notes(&reply)).into_iter().flatten() {
            audio = audio.or_else(|| AudioContext::new().ok());
            // A device without sound plays on in silence.
            let _ = audio.as_ref().map(|audio| play(audio, &note));
        }
        audio
    });
}

fn join(tile: Tile) -> Note {
    match tile.face {
        Face::Note(fifths) => {
            Note { semitones: i32::from(fifths) * 7 % 12, delay: 0.0, seconds: 0.9, volume: 0.18 }
        }
        _ => {
            let step = tile.shade.min(14);
            let semitones = 12 * (step / 5) as i32 + PENTATONIC[step % 5];
            Note { semitones, delay: 0.0, seconds: 0.25, volume: 0.06 }
        }
    }
}

fn notes(reply: &Reply) -> Vec<Note> {
    let frame = &reply.view.frame;
    let Some(motion) = &frame.motion else { return Vec::new() };
    let joined = motion.joined_cells().into_iter();
    let joins = joined.filter_map(|cell| *frame.board.cells.get(cell)?).map(join);
    // The three highest. Equal notes at once would only be louder.
    let below =
        |above| joins.clone().filter(|it| it.semitones < above).max_by_key(|it| it.semitones);
    let mut notes =
        Vec::from_iter(successors(below(i32::MAX), |note| below(note.semitones)).take(3));
    if notes.is_empty() {
        notes.push(Note { semitones: -12, delay: 0.0, seconds: 0.06, volume: 0.04 });
    }
    let tune: &[i32] = match reply.news.milestone {
        _ if reply.news.celebrate => &[12, 16, 19, 24, 28, 31],
        _ if reply.view.game.over => &[7, 4, 0],
        Some(_) => &[12, 16, 19],
        None => &[],
    };
    let in_turn = |(beat, &semitones)| Note {
        semitones,
        delay: 0.11 * f64::from(beat),
        seconds: 0.45,
        volume: 0.06,
    };
    notes.extend((1_u8..).zip(tune).map(in_turn));
    notes
}

fn play(audio: &AudioContext, note: &Note) -> Result<(), JsValue> {
    let _ = audio.resume()?;
    let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
    let start = audio.current_time() + note.delay;
    tone.set_type(OscillatorType::Triangle);
    tone.frequency().set_value(MIDDLE_C_HERTZ * (note.semitones as f32 / 12.0).exp2());
    volume.gain().set_value_at_time(note.volume, start)?;
    volume.gain().exponential_ramp_to_value_at_time(0.001, start + note.seconds)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(start + note.seconds)
}
