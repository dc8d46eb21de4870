//! Labels and notes, broken into lines.

/// The font is monospaced, so that the size of a text is known without it.
const CHARACTER_WIDTH: f64 = 7.25;
pub const LINE_HEIGHT: f64 = 15.0;
/// Labels are broken near this many characters, and a single name is cut at five times as many.
/// This and the most lines of a label or a note are matters of taste.
const LINE_LENGTH: usize = 28;
const MAX_LINES: usize = 60;

/// The part that something plays in the highlighted run.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    #[default]
    None,
    Once,
    ForEver,
}

/// Transitions of one state that differ only in what they read.
#[derive(Clone, Default)]
pub struct Group {
    pub target: usize,
    pub triggers: Vec<String>,
    pub effect: String,
    pub role: Role,
    pub are_formulas: bool,
}

/// One line, whose three parts have their own colours.
#[derive(Clone, Default)]
pub struct Line {
    pub triggers: String,
    pub effect: String,
    /// In a note, where the transition leads.
    pub goal: String,
    pub role: Role,
}

impl Line {
    pub fn plain(text: String, role: Role) -> Self {
        Self { triggers: text, role, ..Self::default() }
    }

    fn parts(&self) -> [&str; 3] {
        [&self.triggers, &self.effect, &self.goal]
    }
}

/// The width and height of a block of lines.
pub fn size(lines: &[Line]) -> (f64, f64) {
    let widths = lines.iter().map(|line| line.parts().map(width).iter().sum());
    (widths.fold(0.0, f64::max), lines.len() as f64 * LINE_HEIGHT)
}

/// East Asian characters and emoji take two columns.
pub fn width(text: &str) -> f64 {
    text.chars().map(|c| if c >= '\u{2e80}' { 2.0 } else { 1.0 }).sum::<f64>() * CHARACTER_WIDTH
}

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(5 * LINE_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The label of a link. The triggers that share an effect are listed once before it.
pub fn label<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Vec<Line> {
    let lines = groups.into_iter().flat_map(|group| wrap(group, None, LINE_LENGTH + 4, ""));
    abridge(lines.collect())
}

/// `group` in lines of up to `length` characters, with the name of its `goal` if it has one. All but
/// the first start with `indent`.
pub fn wrap(group: &Group, goal: Option<&str>, length: usize, indent: &str) -> Vec<Line> {
    let Group { triggers, effect, role, are_formulas, .. } = group;
    let triggers = triggers.iter().map(|trigger| shorten(trigger));
    let mut pieces: Vec<(usize, String)> = if *are_formulas {
        let terms = group.triggers.iter().flat_map(|formula| formula.split(" | "));
        terms.map(|term| (0, format!("{} | ", shorten(term)))).collect()
    } else {
        triggers.map(|trigger| (0, format!("{trigger}, "))).collect()
    };
    if let Some((_, last)) = pieces.last_mut() {
        last.truncate(last.len() - if *are_formulas { 3 } else { 2 });
    }
    let effect =
        effect.strip_prefix('/').map_or(effect.replace('\n', " "), |it| format!(" / {it}"));
    pieces.push((1, shorten(&effect)));
    pieces.extend(goal.map(|goal| (2, format!(" → {goal}"))));

    let mut lines = vec![Line::plain(String::new(), *role)];
    let mut used = 0;
    for (part, piece) in &pieces {
        let fits_a_line = piece.chars().count() + indent.len() <= length;
        for mut word in words(piece, if fits_a_line { usize::MAX } else { length - indent.len() }) {
            if used > indent.len() && used + word.trim_end().chars().count() > length {
                lines.push(Line::plain(indent.into(), *role));
                (used, word) = (indent.len(), word.trim_start());
            }
            let last = lines.len() - 1;
            let Line { triggers, effect, goal, .. } = &mut lines[last];
            [triggers, effect, goal][*part].push_str(word);
            used += word.chars().count();
        }
    }
    for line in lines.iter_mut().filter(|line| line.effect.is_empty() && line.goal.is_empty()) {
        line.triggers.truncate(line.triggers.trim_end().len());
    }
    lines
}

/// `text` whole if `longest` is no limit. Otherwise it is cut after its punctuation, and wherever a
/// word passes `longest`.
fn words(text: &str, longest: usize) -> Vec<&str> {
    let (mut words, mut start, mut count, mut after_mark) = (Vec::new(), 0, 0, false);
    for (at, character) in text.char_indices().filter(|_| longest < usize::MAX) {
        if count >= longest || after_mark && count > 3 && character.is_alphanumeric() {
            words.push(&text[start..at]);
            (start, count) = (at, 0);
        }
        (count, after_mark) = (count + 1, !character.is_alphanumeric());
    }
    words.push(&text[start..]);
    words
}

/// Keeps a block to [`MAX_LINES`], the highlighted ones first.
pub fn abridge(mut lines: Vec<Line>) -> Vec<Line> {
    if lines.len() > MAX_LINES {
        lines.sort_by_key(|line| line.role == Role::None);
        let text = format!("… and {} more lines", lines.split_off(MAX_LINES - 1).len());
        lines.push(Line::plain(text, Role::None));
    }
    lines
}

/// Text as XML, which has no way to write most control characters.
pub(crate) fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
