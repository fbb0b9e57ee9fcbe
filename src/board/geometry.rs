//! Where cells sit, measured in tile widths. Higher dimensions are boxes within a box.

const GAP: f64 = 0.11;
/// Small boxes pack their tiles closer, to leave room between the boxes.
const BOXED_GAP: f64 = 0.06;
const BETWEEN_BOXES: f64 = 0.13;
const BETWEEN_HALVES: f64 = 0.36;

pub type Point = [f64; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Geometry {
    pub size: Point,
    pub box_size: Point,
    pub boxes: Vec<Point>,
    pub cells: Vec<Point>,
    pub columns: usize,
}

impl Geometry {
    /// Axes take turns across and down. An odd last one runs down if `upright`, or else across.
    pub fn new(sides: &[u8], upright: bool) -> Self {
        let gap = if sides.len() > 2 { BOXED_GAP } else { GAP };
        let columns = sides.last().map_or(1, |&side| usize::from(side).max(1));
        let mut geometry = Self {
            size: [1.0; 2],
            box_size: [1.0; 2],
            boxes: Vec::new(),
            cells: vec![[0.0; 2]],
            columns,
        };
        for (axis, &side) in sides.iter().rev().enumerate() {
            let is_odd_last = axis % 2 == 0 && axis + 1 == sides.len();
            let way = if is_odd_last { usize::from(upright) } else { axis % 2 };
            let space = [gap, BETWEEN_BOXES, BETWEEN_HALVES][(axis / 2).min(2)];
            geometry.repeat(side, way, space);
            if axis == 1 {
                geometry.frame(gap);
            }
        }
        geometry
    }

    fn repeat(&mut self, times: u8, way: usize, space: f64) {
        let step = self.size[way] + space;
        for points in [&mut self.cells, &mut self.boxes] {
            let moved = |copy: u8, mut point: Point| {
                point[way] += f64::from(copy) * step;
                point
            };
            *points =
                (0..times).flat_map(|copy| points.iter().map(move |&p| moved(copy, p))).collect();
        }
        self.size[way] = step * f64::from(times) - space;
    }

    fn frame(&mut self, margin: f64) {
        self.cells.iter_mut().flatten().for_each(|along| *along += margin);
        self.size = self.size.map(|length| length + 2.0 * margin);
        (self.box_size, self.boxes) = (self.size, vec![[0.0; 2]]);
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
