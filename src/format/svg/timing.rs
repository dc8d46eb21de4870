//! Timing diagrams: signals one above another, along one axis.

use std::fmt::Write;

use super::escape;

const PLOT_WIDTH: f64 = 720.0;
const TOP: f64 = 76.0;
const LANE_HEIGHT: f64 = 48.0;
const WAVE_HEIGHT: f64 = 26.0;
/// Of a character of the fixed-width font.
const CHARACTER_WIDTH: f64 = 7.3;
const INK: &str = "#1f4e8c";
const ALARM: &str = "#c62828";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Levels,
    Pulses,
    Numbers,
    Names,
}

/// Places along the axis are from 0 to 1.
pub struct Sample {
    pub at: f64,
    pub value: f64,
    pub label: String,
}

pub struct Lane {
    pub name: String,
    pub style: Style,
    pub samples: Vec<Sample>,
}

pub struct Timing {
    pub title: String,
    pub subtitle: String,
    pub axis: &'static str,
    pub ticks: Vec<(f64, String)>,
    pub violated: f64,
    pub began: Option<(f64, String)>,
    pub lanes: Vec<Lane>,
}

struct Canvas {
    svg: String,
    left: f64,
}

impl Timing {
    pub fn draw(self) -> String {
        let names = self.lanes.iter().map(|lane| width(&lane.name));
        let left = names.fold(40.0, f64::max) + 28.0;
        let bottom = TOP + LANE_HEIGHT * self.lanes.len() as f64;
        let title = self.title.split_whitespace().collect::<Vec<_>>().join(" ");
        let (right, end) = ((left + PLOT_WIDTH + 100.0).max(width(&title) + 32.0), bottom + 48.0);
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{right:.0}\" height=\"{end}\" \
             viewBox=\"0 0 {right:.0} {end}\" font-family=\"monospace\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
        );
        let mut canvas = Canvas { svg, left };
        canvas.text((16.0, 22.0), "start", "black", &title);
        canvas.text((16.0, 40.0), "start", ALARM, &self.subtitle);
        let violated = canvas.x(self.violated);
        if let Some((at, label)) = &self.began {
            let x = canvas.x(*at);
            canvas.path(
                &format!("M{x:.1} {TOP}H{violated:.1}V{bottom}H{x:.1}Z"),
                "none",
                "#fdf1d8",
            );
            canvas.text((x.min(right - width(label) - 8.0), TOP - 8.0), "start", "#8a5a00", label);
        }
        for (at, label) in &self.ticks {
            let x = canvas.x(*at);
            canvas.path(&format!("M{x:.1} {TOP}V{}", bottom + 4.0), "#e2e2e2", "none");
            canvas.text((x, bottom + 18.0), "middle", "#555", label);
        }
        canvas.text((canvas.x(0.5), bottom + 38.0), "middle", "#555", self.axis);
        canvas.path(&format!("M{violated:.1} {}V{}", TOP - 4.0, bottom + 4.0), ALARM, "none");
        for (index, lane) in self.lanes.into_iter().enumerate() {
            canvas.lane(lane, TOP + LANE_HEIGHT * (index + 1) as f64 - 8.0);
        }
        canvas.svg + "</svg>\n"
    }
}

fn width(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_WIDTH
}

impl Canvas {
    fn x(&self, at: f64) -> f64 {
        self.left + at * PLOT_WIDTH
    }

    fn text(&mut self, (x, y): (f64, f64), anchor: &str, fill: &str, text: &str) {
        let place = format!("x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\"");
        _ = writeln!(self.svg, "<text {place} fill=\"{fill}\">{}</text>", escape(text));
    }

    fn path(&mut self, path: &str, stroke: &str, fill: &str) {
        let paint = format!("stroke=\"{stroke}\" stroke-width=\"1.5\" fill=\"{fill}\"");
        _ = writeln!(self.svg, "<path d=\"{path}\" {paint}/>");
    }

    fn lane(&mut self, Lane { name, style, mut samples }: Lane, base: f64) {
        let (top, middle, end) = (base - WAVE_HEIGHT, base - WAVE_HEIGHT / 2.0, self.x(1.0));
        self.text((self.left - 12.0, middle + 4.0), "end", "black", &name);
        if style != Style::Pulses {
            samples.dedup_by(|later, earlier| later.label == earlier.label);
        }
        let by_value = |a: &&Sample, b: &&Sample| a.value.total_cmp(&b.value);
        let extremes = samples.iter().min_by(by_value).zip(samples.iter().max_by(by_value));
        let (low, high) = match extremes.filter(|_| style == Style::Numbers) {
            Some((low, high)) => {
                self.text((end + 8.0, base + 4.0), "start", "#555", &low.label);
                if high.value > low.value {
                    self.text((end + 8.0, top + 4.0), "start", "#555", &high.label);
                }
                (low.value, high.value)
            }
            None => (0.0, 1.0),
        };
        let mut path = String::new();
        if style == Style::Pulses {
            path = format!("M{} {base}H{end}", self.left);
        }
        for (index, Sample { at, value, label }) in samples.iter().enumerate() {
            let (x, next) = (self.x(*at), samples.get(index + 1).map_or(end, |it| self.x(it.at)));
            let y = base - WAVE_HEIGHT * (value - low) / (high - low).max(f64::MIN_POSITIVE);
            _ = match style {
                Style::Pulses if *value == 0.0 => Ok(()),
                Style::Pulses => write!(path, "M{x:.1} {base}V{top}m-3 6l3 -6l3 6"),
                Style::Names => write!(path, "M{x:.1} {base}V{top}H{next:.1}V{base}Z"),
                _ if index == 0 => write!(path, "M{x:.1} {y:.1}H{next:.1}"),
                _ => write!(path, "V{y:.1}H{next:.1}"),
            };
            if matches!(style, Style::Names | Style::Numbers) && width(label) + 4.0 < next - x {
                let y = if style == Style::Names { middle + 4.0 } else { y - 4.0 };
                self.text((x + 4.0, y), "start", INK, label);
            }
        }
        self.path(&path, INK, "none");
    }
}
