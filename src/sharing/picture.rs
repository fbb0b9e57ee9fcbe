//! Draws the picture that is shared. Its colours are read from the style sheets.

use dobbar_protocol::{Board, Place, Png, Tile};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

use crate::{
    board::{Geometry, Label, shade_class},
    friends::names,
    language::say,
    words,
};

/// Four by five, which chat apps show uncropped.
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 900.0;
const MARGIN: f64 = 52.0;
const BOARD_TOP: f64 = 176.0;
const BOARD_SIDE: f64 = WIDTH - 2.0 * MARGIN;
const FEWEST_ROWS: usize = 5;
const MOST_ROWS: usize = 10;

pub struct Caption {
    /// The day, or the rules.
    pub about: String,
    /// The score, or a group's name.
    pub headline: String,
    pub dare: Option<&'static str>,
    /// It is printed, since some chat apps drop the link that comes with a picture.
    pub site: Option<String>,
}

pub enum Subject<'a> {
    Board(&'a Board),
    Ranking(&'a [Place]),
}

#[derive(Clone)]
pub struct Picture {
    pub canvas: HtmlCanvasElement,
    pub png: Png,
}

struct Painter {
    context: CanvasRenderingContext2d,
    /// A hidden element, which is given a tile's class to learn its colours.
    probe: Element,
}

impl Picture {
    pub fn draw(caption: &Caption, subject: Subject) -> Option<Self> {
        let picture = Self::paint(caption, subject);
        picture.inspect_err(|why| leptos::logging::warn!("no picture: {why:?}")).ok()
    }

    fn paint(caption: &Caption, subject: Subject) -> Result<Self, JsValue> {
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(WIDTH as u32);
        canvas.set_height(HEIGHT as u32);
        let painter = Painter {
            context: canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into(),
            probe: document().create_element("template")?,
        };
        document().body().ok_or("no body")?.append_child(&painter.probe)?;
        let drawn = painter.caption(caption).and_then(|()| match subject {
            Subject::Board(board) => painter.board(board),
            Subject::Ranking(places) => painter.ranking(places),
        });
        painter.probe.remove();
        drawn?;
        let address = canvas.to_data_url()?;
        let png = Png(address.strip_prefix("data:image/png;base64,").ok_or("no PNG")?.into());
        Ok(Self { canvas, png })
    }
}

impl Painter {
    /// The value of a CSS variable.
    fn colour(&self, name: &str) -> Result<String, JsValue> {
        window().get_computed_style(&self.probe)?.ok_or("no style")?.get_property_value(name)
    }

    fn rounded(
        &self,
        colour: &str,
        [x, y, width, height]: [f64; 4],
        radius: f64,
    ) -> Result<(), JsValue> {
        self.context.set_fill_style_str(&self.colour(colour)?);
        self.context.begin_path();
        self.context.round_rect_with_f64(x, y, width, height, radius)?;
        self.context.fill();
        Ok(())
    }

    fn font(&self, colour: &str, size: usize, align: &str) -> Result<(), JsValue> {
        self.context.set_fill_style_str(&self.colour(colour)?);
        self.context.set_font(&format!("800 {size}px 'Baloo 2', sans-serif"));
        self.context.set_text_align(align);
        Ok(())
    }

    /// Text that is too long for its room is squeezed.
    fn write(&self, text: &str, [x, y]: [f64; 2], room: f64) -> Result<(), JsValue> {
        self.context.fill_text_with_max_width(text, x, y, room)
    }

    fn caption(&self, caption: &Caption) -> Result<(), JsValue> {
        self.rounded("--paper", [0.0, 0.0, WIDTH, HEIGHT], 0.0)?;
        self.font("--accent", 50, "left")?;
        self.write(say::app_name(), [MARGIN, 92.0], 320.0)?;
        self.font("--soft-ink", 28, "left")?;
        self.write(&caption.about, [MARGIN, 140.0], BOARD_SIDE)?;
        self.font("--ink", if caption.headline.chars().count() > 7 { 52 } else { 84 }, "right")?;
        self.write(&caption.headline, [WIDTH - MARGIN, 104.0], 280.0)?;
        self.font("--ink", 34, "center")?;
        self.write(caption.dare.unwrap_or_default(), [WIDTH / 2.0, 840.0], BOARD_SIDE)?;
        let site = caption.site.as_deref().and_then(|site| site.split_once("://"));
        self.font("--soft-ink", 24, "center")?;
        let address = site.map_or("", |(_, address)| address.trim_end_matches('/'));
        self.write(address, [WIDTH / 2.0, 876.0], BOARD_SIDE)
    }

    fn board(&self, board: &Board) -> Result<(), JsValue> {
        let geometry = Geometry::new(&board.sides, true);
        let side = BOARD_SIDE / geometry.size[0].max(geometry.size[1]);
        let place = |[x, y]: [f64; 2]| {
            let [left, top] = geometry.size.map(|length| (BOARD_SIDE - length * side) / 2.0);
            [MARGIN + left + x * side, BOARD_TOP + top + y * side]
        };
        for backdrop in &geometry.backdrops {
            let ([x, y], [width, height]) = (place(backdrop.corner), backdrop.size);
            let colour = if backdrop.class == "half" { "--card" } else { "--board" };
            self.rounded(colour, [x, y, width * side, height * side], 0.21 * side)?;
        }
        for ([x, y], tile) in geometry.cells.iter().copied().map(place).zip(&board.cells) {
            self.context.set_transform(side / 100.0, 0.0, 0.0, side / 100.0, x, y)?;
            match tile {
                Some(tile) => self.tile(*tile)?,
                None => self.rounded("--cell", [0.0, 0.0, 100.0, 100.0], 15.0)?,
            }
        }
        Ok(())
    }

    /// As many as can be read in a chat's preview. The words that go with it have the rest.
    fn ranking(&self, places: &[Place]) -> Result<(), JsValue> {
        let height = BOARD_SIDE / places.len().clamp(FEWEST_ROWS, MOST_ROWS) as f64;
        let (size, tile) = ((0.4 * height) as usize, 0.68 * height);
        for (index, Place { person, rank, score, .. }) in places.iter().take(MOST_ROWS).enumerate()
        {
            let top = BOARD_TOP + index as f64 * height;
            let (middle, right) = (top + 0.58 * height, WIDTH - MARGIN - tile - 20.0);
            self.context.reset_transform()?;
            let colour = if *rank == Some(1) { "--board" } else { "--card" };
            self.rounded(colour, [MARGIN, top, BOARD_SIDE, height - 8.0], 22.0)?;
            self.font("--soft-ink", size, "center")?;
            self.write(
                &rank.map(words::digits).unwrap_or_default(),
                [MARGIN + 38.0, middle],
                50.0,
            )?;
            let mark = score.and_then(|it| names::mark(it.mark)).map(|it| format!(" ({it})"));
            let name = names::public(person) + &mark.unwrap_or_default();
            let ink = if score.is_some() { "--ink" } else { "--soft-ink" };
            self.font(ink, (640 / name.chars().count().max(1)).clamp(22, size), "left")?;
            self.write(&name, [MARGIN + 76.0, middle], right - MARGIN - 260.0)?;
            self.font(ink, size, "right")?;
            self.write(
                &score.map_or("–".into(), |it| words::number(it.points)),
                [right - 16.0, middle],
                156.0,
            )?;
            if let Some(score) = score {
                let (scale, y) = (tile / 100.0, top + (height - 8.0 - tile) / 2.0);
                self.context.set_transform(scale, 0.0, 0.0, scale, right, y)?;
                self.tile(score.top)?;
            }
        }
        Ok(())
    }

    /// In a square of 100, as on the screen.
    fn tile(&self, tile: Tile) -> Result<(), JsValue> {
        self.probe.set_class_name(&shade_class(tile.shade));
        self.rounded("--tile", [0.0, 0.0, 100.0, 100.0], 15.0)?;
        if !self.colour("--rim")?.is_empty() {
            self.rounded("--rim", [0.0, 0.0, 100.0, 100.0], 15.0)?;
            self.rounded("--tile", [4.0, 4.0, 92.0, 92.0], 11.0)?;
        }
        let Label { text, exponent, size } = Label::of(tile.face);
        let baseline = 50.0 + 0.3 * size as f64;
        self.font("--label", size, if exponent.is_empty() { "center" } else { "right" })?;
        self.write(&text, [50.0, baseline], 92.0)?;
        self.font("--label", 32, "left")?;
        self.write(&exponent, [50.0, baseline - 18.0], 44.0)
    }
}
