use super::*;
use crate::rules::tests::assignment_of;
use sim::Difficulty;

const FIXTURE: &str = include_str!("../../../../tests/stored/assignment.toml");
const ROUNDS: &str = include_str!("../../../../tests/stored/assignment-2.toml");

fn read(text: &str) -> Result<Assignment, String> {
    AssignmentFile::parse(text.as_bytes())
        .map(|file| file.assignment)
        .map_err(|error| error.to_string())
}

#[test]
fn the_first_version_is_read() {
    let list = |words: &str| words.split(' ').map(String::from).collect();
    let round = Round {
        question: "Which of these are insects?".into(),
        right: list("Ant Scarabée Μέλισσα"),
        wrong: list("Паук Woodlouse H₂O 8"),
        explanations: Vec::new(),
        seconds: 120,
    };
    let expected =
        |round| Assignment { title: "Biology: insects".into(), ..assignment_of([round]) };
    assert_eq!(read(FIXTURE), Ok(expected(round.clone())));
    let bare = FIXTURE.replace("version = 1", "").replace("seconds = 120", "");
    assert_eq!(read(&bare), Ok(expected(Round { seconds: 180, ..round })));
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
        FIXTURE.replace('\n', "\r"),
        FIXTURE.replace(" = ", "\u{a0}=\u{202f}").replace("120", "\"120\""),
        FIXTURE.replace("Ant", " A\u{ad}nt\u{200b}"),
    ] {
        assert_eq!(read(&text), read(FIXTURE), "{text:?}");
    }
    let notepad = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(notepad.encode_utf16().flat_map(order));
        assert_eq!(Ok(AssignmentFile::parse(&bytes).unwrap().assignment), read(FIXTURE));
    }
}

/// With `right` on line 3.
fn with_lists(right: &str, wrong: &str) -> Result<AssignmentFile> {
    let text = format!("title = 'T'\nquestion = 'Q'\nright = {right}\nwrong = {wrong}\n");
    AssignmentFile::parse(text.as_bytes())
}

#[test]
fn answers_are_shown_as_they_were_typed() {
    for (typed, shown) in [
        ("[1.50, 1e3, +5, -0, 1_000, 0x1F, 1.250]", "1.50|1e3|+5|-0|1_000|0x1F|1.250"),
        ("[1969-07-20, 07:30:00, true]", "1969-07-20|07:30:00|true"),
        ("[2,3,5,7,11,101]", "2|3|5|7|11|101"),
        (r#"["‘don’t’, ‘go’", "« a », « b »"]"#, "‘don’t’, ‘go’|« a », « b »"),
        ("[1.5,2.5]", "1.5|2.5"),
        ("[\n1,\n250,\n]", "1|250"),
        (r#"["1,250","3,5"]"#, "1,250|3,5"),
        (r#"["a\\times b", 'C:\new']"#, r"a\times b|C:\new"),
        (r#"["“Stop”, “Go”", "it’s", "5′, 6″", "'a', 'b'"]"#, "“Stop”, “Go”|it’s|5′, 6″|'a', 'b'"),
    ] {
        let file = with_lists(typed, "['x', 'y']").unwrap();
        assert_eq!((&*file.assignment.rounds[0].right.join("|"), file.warnings), (shown, vec![]));
    }
}

#[test]
fn a_comma_that_may_be_part_of_a_number_never_parts_answers_in_silence() {
    for right in [
        "[1,250, 3,500]",
        "[1,250]",
        "[1,250,3,500]",
        "[1,5, 2,5]",
        "[3,14]",
        "[7, 125,500,250]",
        "[-1,250.5]",
        "[1.250,75, 2]",
        "[1,25,500, 2]",
    ] {
        let message = with_lists(right, "['x', 'y']").unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains("quote a number"), "{message}");
    }
    for (right, wrong) in [
        ("[1,250]", "[3,500]"),
        ("[1,250,3,500]", "[2,4,6]"),
        ("['a',1,250]", "['x','y']"),
        ("[1,5,2,5]", "[]"),
    ] {
        assert!(with_lists(right, wrong).unwrap_err().to_string().contains("quote a number"));
    }
    // A file with no space after any comma most likely means them all to part answers.
    for (right, wrong, count) in
        [("[2,3]", "[]", 2), ("['a',2,3]", "[4,6,8]", 3), ("[100,200,300]", "[1, 2]", 3)]
    {
        let file = with_lists(right, wrong).unwrap();
        assert_eq!(file.assignment.rounds[0].right.len(), count);
        assert!(file.warnings[0].contains("is read as"));
    }
}

#[test]
fn a_slip_in_a_list_is_told_what_to_type() {
    for (right, advice) in [
        ("[1/2, 3/4]", r#"write "1/2""#),
        ("[1/2,3/4]", r#"write "1/2""#),
        ("[5, 1,000,000]", r#"holds a comma: write "1,000,000""#),
        ("[$1,250, $3,500]", r#"holds a comma: write "$1,250""#),
        ("[3,5 km, 2 km]", r#"holds a comma: write "3,5 km""#),
        (r#"["Ant ”, “Bee"]"#, "curly quotes"),
        (r#"["the ’90s”, “Bee"]"#, "curly quotes"),
        (r#"["a “Bug””, “Bee"]"#, "curly quotes"),
        (r#"["Ant″, ″Bee"]"#, "curly quotes"),
        (r#"["Ant" and "Bee"]"#, "plain comma"),
        (r#"["Ant". "Bee"]"#, "plain comma"),
        ("[007]", r#"write "007""#),
        ("[–5, 50%]", r#"write "–5""#),
        ("[1 250]", r#"write "1 250""#),
        ("[20.07.1969]", r#"write "20.07.1969""#),
        ("[New York, Paris]", r#"write "New York""#),
        (r"[\pi]", r#"write "\\pi""#),
        ("[“Ant”, “Bee”]", "curly quotes"),
        ("[‘Ant’]", "curly quotes"),
        (r#"["Ant”, “Bee"]"#, "curly quotes"),
        (r#"["Ant“ „Bee"]"#, "curly quotes"),
        (r#"["Ant”, "Bee"]"#, "curly quotes"),
        ("['Ant’s’, ‘Bee']", "curly quotes"),
        (r#"["Ant', 'Bee"]"#, "one kind of quote"),
        (r#"["Ant" "Bee"]"#, "type a comma"),
        ("[\"Ant\"\n\"Bee\"]", "type a comma"),
        (r#"["Ant"; "Bee"]"#, "plain comma"),
        (r#"["Ant",, "Bee"]"#, "no answer before it"),
        (r#"["Ant, "Bee"]"#, r#"type " at the end of "Ant,"#),
        (r#"["Ant", "Bee]"#, r#"type " at the end of "Bee,"#),
        (r#"["Ant", Bee"]"#, r#"write "Bee""#),
        (r#"["Ant", "Bee""#, "type ] at the end of the `right` list"),
        (r#"["Ant"],"#, "remove the ,"),
        (r#""Ant", "Bee""#, "square brackets"),
        (r#"("Ant", "Bee")"#, "square brackets"),
        (r#"["The "Ant" Man"]"#, "a quote inside a text"),
        ("['Newton's']", "apostrophe"),
        (r#"["\sqrt 2"]"#, "each backslash twice"),
        (r#"["2\times3"]"#, "each backslash twice"),
        (r#"["\frac12"]"#, "each backslash twice"),
        (r#"["\beta"]"#, "each backslash twice"),
        (r#"["C:\new"]"#, "each backslash twice"),
        (r#"["C:\", "D"]"#, "each backslash twice"),
    ] {
        let message = with_lists(right, "['x']").map(|it| it.assignment).unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(advice), "{right}: {message}");
    }
}

#[test]
fn what_may_be_a_slip_plays_with_a_warning() {
    for (right, words) in [(r#"["Ant, Bee, Fly"]"#, "one answer"), (r#"["two\nlines"]"#, "a space")]
    {
        assert!(with_lists(right, "[]").unwrap().warnings[0].contains(words));
    }
}

#[test]
fn no_slip_of_one_character_causes_a_panic_or_a_message_with_no_line() {
    let letters = |file: &'static str| file.char_indices().map(move |it| (file, it));
    for (file, (at, letter)) in [FIXTURE, ROUNDS].into_iter().flat_map(letters) {
        for slip in ["", "\"", "'", "”", "\\", ",", "[", "]", "#", "=", ".", "\n", "é"] {
            let text = [&file[..at], slip, &file[at + letter.len_utf8()..]].concat();
            assert!(read(&text).err().is_none_or(|message| message.starts_with("line ")), "{text}");
        }
    }
}

#[test]
fn a_mistake_is_given_with_its_line() {
    let (long, many) = ("é".repeat(49), "1,".repeat(13));
    let deep = "[".repeat(5000);
    for (sound, unsound, expected) in [
        ("version = 1", "version = 3\nnovelty = 1", "line 2: this file needs a newer version"),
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
        ("\"Ant\"", "['Ant']", "line 5: an answer must be text"),
        (
            "\"Biology: insects\"",
            "Biology",
            "line 3: put the text in quotes: write title = \"Biology\"",
        ),
        ("\"Biology: insects\"", "Quiz #3", "write title = \"Quiz #3\""),
        ("seconds", "time", "line 7: `time` is not known; the keys are"),
        ("title =", "title:", "line 3: type = after `title`"),
        ("# An", "An", "line 1: this line has no key"),
        ("version = 1", "[Biology]", "line 2: write [[round]] above each question"),
        ("right", "Right answers", "line 5: `Right answers` is not known; write `right`"),
        ("120", "2 minutes", "line 7: `seconds` must be a whole number"),
        ("\"Woodlouse\"", "\n\n'Ant'", "line 8: \"Ant\" is both right and wrong"),
        ("Woodlouse", "Паук", "line 6: \"Паук\" is in `wrong` twice"),
        ("Woodlouse", &long, "line 6: an answer can have 48 characters, and this has 49"),
        ("Woodlouse", "\\u001b[2J", "line 6: an answer has a control character"),
        ("seconds", "secnods", "line 7: `secnods` is not known; write `seconds`"),
        ("120", "5", "line 7: `seconds` must be a whole number from 20 to 3600"),
    ] {
        let message = read(&FIXTURE.replacen(sound, unsound, 1)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    let latin =
        AssignmentFile::parse(b"title = 'a'\nquestion = 'caf\xe9'").unwrap_err().to_string();
    assert!(latin.starts_with("line 2: this is not UTF-8"), "{latin}");
}

#[test]
fn the_second_version_is_read() {
    let Assignment { rounds, maze, difficulty, allows_flashlight, .. } = read(ROUNDS).unwrap();
    assert_eq!((maze, difficulty, allows_flashlight), (Some(7), Some(Difficulty::Easy), false));
    let [first, second] = &rounds[..] else { panic!("{rounds:?}") };
    assert_eq!((first.seconds, second.seconds, &*second.right[0]), (120, 90, "Snail"));
    let explained = ["Паук", "1.50", "Ant"].map(|answer| first.explanation(answer));
    assert_eq!(explained, [Some("It has eight legs."), Some("It is a number."), None]);
    let unsaid = read(&ROUNDS.replace("difficulty", "# difficulty")).unwrap();
    assert_eq!(unsaid.difficulty, Some(Difficulty::Normal));
}

#[test]
fn rounds_as_people_type_them_read_the_same() {
    for text in [
        format!("\u{feff}{}", ROUNDS.replace('\n', "\r\n\r\n  ")),
        ROUNDS.replacen("[[round]]", "[[ Round ]] # One", 1).replacen("why", "Why", 1),
        ROUNDS.replacen("[[round]]", "", 1),
        ROUNDS.replacen("why.", "[round.why]\n", 1).replace("why.", ""),
        ROUNDS.replace("why.\"Паук\"", "why . ' паук'"),
        ROUNDS.replace("false", "'No'").replace("easy", "Easy").replace("= 7", "= '7'"),
    ] {
        assert_eq!(read(&text), Ok(read(ROUNDS).unwrap()), "{text}");
    }
}

#[test]
fn a_mistake_in_a_round_is_given_with_its_line() {
    let many = "90".to_owned() + &"\n[[round]]\nquestion='Q'\nright=[1]\nwrong=[]".repeat(19);
    for (sound, unsound, expected) in [
        ("seconds = 90", "Flashlight = true", "line 20: `flashlight` is for the whole assignment"),
        ("seconds = 90", "secnods = 90", "line 20: `secnods` is not known; write `seconds`"),
        ("wrong = [\"Crab\"]", "", "line 16: this round ends with no `wrong`"),
        ("title", "# title", "line 9: the part above this heading ends with no `title`"),
        (
            "\n\n[[round]]\nquestion = \"Which of these are m",
            "\n\n\nquestion = \"",
            "line 17: `question` is given twice; to ask another",
        ),
        ("[[round]]", "[round]", "line 9: write [[round]]"),
        ("[[round]]", "[[round 1]]", "line 9: write [[round]]"),
        ("[[round]]", "[[question]]", "line 9: write [[round]]"),
        ("[[round]]", "Round 1", "line 9: write [[round]]"),
        ("1.50]", "1.50", "line 12: type ] at the end of the `wrong` list"),
        (
            "why.\"Паук\"",
            "why.\"Woodlouse\"",
            "line 13: \"Woodlouse\" is no answer to this question; write it as in its list, such as why.\"Wood louse\"",
        ),
        ("why.\"Паук\"", "why.Паук", "line 13: give each explanation a line"),
        ("why.\"Паук\"", "why.“Паук”", "line 13: this has curly quotes"),
        ("why.\"1.50\"", "why.1.50", "line 14: put the answer in quotes"),
        ("why.\"1.50\"", "why.\"ПАУК\"", "line 14: \"Паук\" is explained twice"),
        (
            "\"It is a number.\"",
            "It is = 1",
            "line 14: put the text in quotes: write why.\"1.50\" = ",
        ),
        ("It is a number.", &"x".repeat(201), "line 14: an explanation can have 200 characters"),
        ("seconds = 90", "why = 'Because'", "line 20: give each explanation a line"),
        ("false", "no", "line 6: write flashlight = false"),
        ("maze = 7", "maze = true", "line 4: `maze` must be a whole number"),
        ("easy", "simple", "line 5: write difficulty = "),
        ("90", &many, "line 93: an assignment has up to 20 rounds"),
    ] {
        let message = read(&ROUNDS.replacen(sound, unsound, 1)).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}
