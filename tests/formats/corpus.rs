//! Other tools' files, and Spot's opinion of ours.

use super::*;

/// The one row whose count of states takes `q1` and ` q1` for two. FORKLIFT itself strips blanks.
const MISCOUNTED: (&str, &str) = ("ba/forklift_slides_example_SUBSET.ba", "4");

#[test]
#[ignore = "needs the corpus"]
fn every_file_is_read_with_its_size_and_survives_each_format() {
    for row in crate::common::corpus_table("files/expected.tsv") {
        let (file, notes) = (&row["file"], &row["notes"]);
        let text = std::fs::read_to_string(crate::common::corpus("files").join(file)).unwrap();
        let options = ReadOptions { index: row["index"].parse().ok(), alphabet: None };
        let document = format::read(&text, &options);
        if let Some(reason) = ["alternating", "hybrid"].into_iter().find(|&it| notes.contains(it)) {
            assert_has(document.unwrap_err().cause(), reason);
            continue;
        }
        let document = document.unwrap_or_else(|error| panic!("{file}: {error}"));
        let facts = format::describe(&document);
        let states = if file == MISCOUNTED.0 { MISCOUNTED.1 } else { &row["states"] };
        assert_eq!(facts["states"].to_string(), states, "{file}");
        assert_eq!(names(&document).len().to_string(), row["letters_or_props"], "{file}");
        assert_eq!(facts["kind"] == "mealy", row["kind"] == "dot-mealy", "{file}");
        if let Some(start) = notes.split(',').find_map(|note| note.strip_prefix("start=")) {
            assert_eq!(facts["initial"], start, "{file}");
        }
        for format in [Format::native(&document.model), Format::Dot] {
            assert_eq!(format::describe(&read(&write(&document, format))), facts, "{file}");
        }
        if format::state_count(&document.model) <= 70 {
            assert_has(&write(&document, Format::Svg), "</svg>");
        }
    }
}
