//! Whatever is read as a model or a word must be written, and read back the same.

use lariat::automata::{self, Agreement, Alphabet, Document, Model};
use lariat::format::{self, Format, ReadOptions};
use lariat::spec::Specification;
use lariat::{ErrorKind, compile};

pub fn hoa(data: &[u8]) -> bool {
    model(data, Format::Hoa)
}

pub fn ba(data: &[u8]) -> bool {
    model(data, Format::Ba)
}

pub fn dot(data: &[u8]) -> bool {
    model(data, Format::Dot)
}

pub fn roca(data: &[u8]) -> bool {
    model(data, Format::Roca)
}

pub fn ltl(data: &[u8]) -> bool {
    // Requirements that compare numbers are no automaton, and are only read.
    model(data, Format::Ltl) || Specification::parse(&String::from_utf8_lossy(data), None).is_ok()
}

fn model(data: &[u8], expected: Format) -> bool {
    let text = String::from_utf8_lossy(data);
    if Format::of_text(&text) != expected {
        return false;
    }
    let options = ReadOptions { index: Some(0), alphabet: None };
    let Ok(document) = format::read(&text, &options).map_err(|error| error.to_string()) else {
        return false;
    };
    assert_eq!(format::describe(&document)["states"], format::state_count(&document.model));
    // Comparing and compiling may take exponential time, which is no fault.
    if format::state_count(&document.model) <= 6 && document.model.alphabet().letter_count() <= 16 {
        Format::WRITTEN.into_iter().for_each(|format| round_trip(&document, format));
        compile::image(&document).ok();
    }
    true
}

fn round_trip(document: &Document, format: Format) {
    let model = &document.model;
    let text = match format::write(document, format) {
        Ok(_) if format == Format::Svg => return,
        Ok(text) => text,
        Err(error) => {
            let may_refuse = format != Format::native(model) || document.lacks_acceptance;
            assert!(may_refuse || error.kind() == ErrorKind::Limit, "{error}");
            return;
        }
    };
    let copy =
        format::read(&text, &ReadOptions::default()).unwrap_or_else(|e| panic!("{e}\n{text}"));
    assert_eq!(copy.unfinished, document.unfinished, "{text}");
    if format == Format::Ba {
        assert_eq!(copy.model.alphabet().letter_count(), model.alphabet().letter_count(), "{text}");
        return;
    }
    assert_eq!(copy.model.alphabet(), model.alphabet(), "{text}");
    if format == Format::Dot || format == Format::native(model) {
        assert_eq!(copy.model.description(), model.description(), "{text}");
        assert!(format == Format::Roca || copy.comment == document.comment, "{text}");
        let is_quick = !matches!(model, Model::Counter(_)) && format::state_count(model) <= 3;
        let agreement = is_quick.then(|| automata::equivalent(model, &copy.model));
        assert!(!matches!(agreement, Some(Ok(Agreement::Different(_)))), "{text}");
    }
}

/// The first line lists the names, with commas between them, and the rest is the word.
pub fn word(data: &[u8]) -> bool {
    let text = String::from_utf8_lossy(data);
    let (names, text) = text.split_once('\n').unwrap_or(("a,b", &text));
    let alphabets = [Alphabet::events(names.split(',')), Alphabet::propositions(names.split(','))];
    let mut accepted = false;
    for alphabet in alphabets.into_iter().flatten() {
        let json = serde_json::from_str(text).unwrap_or_default();
        let words =
            [format::word::parse(text, &alphabet), format::word::from_json(&json, &alphabet)];
        for word in words.into_iter().flatten() {
            let spelled = format::word::display(&word, &alphabet);
            assert_eq!(
                format::word::parse(&spelled, &alphabet).ok().as_ref(),
                Some(&word),
                "{spelled}"
            );
            let json = format::word::to_json(&word, &alphabet);
            assert_eq!(format::word::from_json(&json, &alphabet).ok(), Some(word), "{json}");
            accepted = true;
        }
    }
    accepted
}
