use super::*;

const FIXTURE: &str = include_str!("../../../tests/stored/assignment.toml");

fn read(text: &str) -> Result<Assignment, String> {
    Paper::parse(text.as_bytes()).map(|paper| paper.assignment).map_err(|error| error.to_string())
}

#[test]
fn the_first_version_is_read() {
    let list = |words: &str| words.split(' ').map(String::from).collect();
    let expected = Assignment {
        title: "Biology: insects".into(),
        question: "Which of these are insects?".into(),
        right: list("Ant Scarabée Μέλισσα"),
        wrong: list("Паук Woodlouse H₂O 8"),
        seconds: 120,
    };
    assert_eq!(read(FIXTURE), Ok(expected.clone()));
    let bare = FIXTURE.replace("version = 1", "").replace("seconds = 120", "");
    assert_eq!(read(&bare), Ok(Assignment { seconds: 180, ..expected }));
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    for text in [
        format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n")),
        FIXTURE.replace('\n', "  \n\n\t"),
        FIXTURE.replace("title", "Title").replace("right", "RIGHT"),
        FIXTURE.replace(
            "\"Which of these are insects?\"",
            "'''\n  Which of these\r\n  are\u{a0}insects?\n'''",
        ),
        FIXTURE.nfd().collect(),
        FIXTURE.replace("Ant", " A\u{ad}nt\u{200b}"),
    ] {
        assert_eq!(read(&text), read(FIXTURE), "{text:?}");
    }
}

#[test]
fn a_mistake_is_given_with_its_line() {
    let (long, many) = ("é".repeat(49), "1,".repeat(13));
    let deep = "[".repeat(5000);
    for (sound, unsound, expected) in [
        ("version = 1", "version = 2\nnovelty = 1", "line 2: this file needs a newer version"),
        ("version = 1", "version = 'one'", "line 2: `version` must be a whole number"),
        ("version = 1", "Title = 'Twice'", "line 3: `title` is given twice"),
        ("\"Biology: insects\"", "“Biology”", "use straight quotes"),
        ("\"Biology: insects\"", "' '", "line 3: `title` is empty"),
        ("question", "# question", "line 7: the file ends with no `question`"),
        ("insects?\"", "insects?", "line 4: "),
        ("[\"Ant\", \"Scarabée\", \"Μέλισσα\"]", "'Ant'", "line 5: `right` must be a list"),
        (
            "\"Ant\", \"Scarabée\", \"Μέλισσα\"",
            "",
            "line 5: `right` takes 1 to 12 answers, and has 0",
        ),
        ("\"Ant\", ", &many, "line 5: `right` takes 1 to 12 answers, and has 15"),
        ("\"Ant\"", &deep, "line 5: "),
        ("\"Ant\"", "true", "line 5: an answer must be text"),
        ("\"Woodlouse\"", "\n\n'Ant'", "line 8: \"Ant\" is both right and wrong"),
        ("Woodlouse", "Паук", "line 6: \"Паук\" is in `wrong` twice"),
        ("Woodlouse", &long, "line 6: an answer can have 48 characters, and this has 49"),
        ("Woodlouse", "\\u001b[2J", "line 6: an answer has a control character"),
        ("seconds = ", "seconds =\u{a0}", "no-break space"),
        ("seconds", "secnods", "line 7: `secnods` is not known"),
        ("120", "5", "line 7: `seconds` must be a whole number from 20 to 3600"),
    ] {
        let message = read(&FIXTURE.replacen(sound, unsound, 1)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    let latin = Paper::parse(b"title = 'a'\nquestion = 'caf\xe9'").unwrap_err().to_string();
    assert!(latin.starts_with("line 2: this is not UTF-8"), "{latin}");
}
