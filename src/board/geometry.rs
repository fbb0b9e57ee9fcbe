//! Where cells sit, measured in tile widths. Higher dimensions are boxes within a box.

const GAP: f64 = 0.11;
/// Small boxes pack their tiles closer, to leave room between the boxes.
const BOXED_GAP: f64 = 0.06;
const BETWEEN_BOXES: f64 = 0.2;
const ROUND_A_HALF: f64 = 0.13;
const BETWEEN_HALVES: f64 = 0.14;

pub type Point = [f64; 2];

/// What is drawn behind a box of cells, or round one half of a five-dimensional board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Backdrop {
    pub class: &'static str,
    pub corner: Point,
    pub size: Point,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Geometry {
    pub size: Point,
    /// The hindmost first.
    pub backdrops: Vec<Backdrop>,
    pub cells: Vec<Point>,
    pub columns: usize,
}

impl Geometry {
    /// Axes take turns across and down. An odd last one runs down if `upright`, or else across.
    pub fn new(sides: &[u8], upright: bool) -> Self {
        let gap = if sides.len() > 2 { BOXED_GAP } else { GAP };
        let columns = sides.last().map_or(1, |&side| usize::from(side).max(1));
        let mut geometry =
            Self { size: [1.0; 2], backdrops: Vec::new(), cells: vec![[0.0; 2]], columns };
        for (axis, &side) in sides.iter().rev().enumerate() {
            let is_odd_last = axis % 2 == 0 && axis + 1 == sides.len();
            let way = if is_odd_last { usize::from(upright) } else { axis % 2 };
            let space = [gap, BETWEEN_BOXES, BETWEEN_HALVES][(axis / 2).min(2)];
            geometry.repeat(side, way, space);
            match (axis, sides.len()) {
                (1, 2) => geometry.surround("box", gap),
                (1, _) => geometry.surround("box edged", gap),
                (3, 5) => geometry.surround("half", ROUND_A_HALF),
                _ => {}
            }
        }
        geometry
    }

    fn repeat(&mut self, times: u8, way: usize, space: f64) {
        let step = self.size[way] + space;
        let moved = |copy: u8, mut point: Point| {
            point[way] += f64::from(copy) * step;
            point
        };
        let (cells, backdrops) =
            (std::mem::take(&mut self.cells), std::mem::take(&mut self.backdrops));
        for copy in 0..times {
            self.cells.extend(cells.iter().map(|&cell| moved(copy, cell)));
            let copied = |&it: &Backdrop| Backdrop { corner: moved(copy, it.corner), ..it };
            self.backdrops.extend(backdrops.iter().map(copied));
        }
        self.size[way] = step * f64::from(times) - space;
    }

    fn surround(&mut self, class: &'static str, margin: f64) {
        let corners = self.backdrops.iter_mut().map(|backdrop| &mut backdrop.corner);
        self.cells.iter_mut().chain(corners).flatten().for_each(|along| *along += margin);
        self.size = self.size.map(|length| length + 2.0 * margin);
        self.backdrops.insert(0, Backdrop { class, corner: [0.0; 2], size: self.size });
    }

    /// A length across (0) or down (1), as a CSS share of the whole board.
    pub fn share(&self, length: f64, way: usize) -> String {
        percent(length / self.size[way])
    }
}

/// In whole numbers, which keeps float formatting out of the download.
pub fn percent(share: f64) -> String {
    format!("{}e-3%", (share * 100_000.0).round() as i64)
}
