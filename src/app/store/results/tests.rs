use super::*;
use tempfile::TempDir;

const FIXTURE: &str = include_str!("../../../../tests/stored/results.csv");

/// A shared folder, and one pupil's own.
struct Class {
    shared: TempDir,
    own: TempDir,
    path: PathBuf,
}

fn round() -> GradedRound {
    GradedRound { assignment: "Insects".into(), grade: "A+", ..GradedRound::default() }
}

impl Class {
    fn new() -> Self {
        let [shared, own] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Self { path: shared.path().join("7b.csv"), shared, own }
    }

    fn results(&self) -> Results {
        Results::named(&self.path, Some(self.own.path())).unwrap()
    }

    /// Each in a game of its own.
    fn play(&self, pupils: &[&str]) {
        for pupil in pupils {
            let mut results = self.results();
            results.add(pupil, &round());
            results.close().unwrap();
        }
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn save(&self, bytes: impl AsRef<[u8]>) {
        fs::write(&self.path, bytes).unwrap();
    }

    fn pupils(&self) -> Vec<String> {
        pupils_in(&self.path)
    }
}

fn pupils_in(path: &Path) -> Vec<String> {
    sheet::read(path).unwrap().rows().into_iter().map(|row| row[PUPIL].clone()).collect()
}

#[test]
fn the_first_version_is_written_and_added_to() {
    let class = Class::new();
    let list = |answers: &[&str]| answers.iter().map(|&it| it.into()).collect();
    let round = GradedRound {
        assignment: "Biology: insects".into(),
        round: 1,
        rounds: 2,
        question: "Which are \"insects\", and why?".into(),
        won: false,
        grade: "F",
        seconds: 120,
        score: 325,
        right_taken: list(&["Ant", "Μέλισσα"]),
        wrong_taken: list(&["1/2"]),
        missed: list(&["蟻"]),
        difficulty: sim::Difficulty::Easy,
        seed: 7,
    };
    class.results().add("Иван", &round);
    let row = &sheet::read(&class.path).unwrap().rows()[0];
    let text =
        class.text().replace(&row[1], "2026-09-14 10:32:05").replace(&row[ID], "r5f0c2a9d41e7b368");
    assert_eq!(text, FIXTURE);

    let class = Class::new();
    class.save(FIXTURE);
    class.play(&["Ada"]);
    assert!(class.text().starts_with(FIXTURE) && class.pupils() == ["Иван", "Ada"]);
}

#[test]
fn text_stays_text() {
    let marked = [
        "=1+1", "+1", "-x", "@SUM(A1)", " =A1", "＝1", "007", "1/2", "1e3", "50%", "May 4",
        "4 Mai", "True",
    ];
    let plain = ["Ada", "Pupil 7", "May", "O'Neil, \"Jo\"", "2 | 17", "a=b", "x,-y", "李"];
    let changed = [("a;=1+1", "a; =1+1"), ("a;\"=1", "a; \"=1"), ("a\r\n=1", "a  =1")];
    let marked = marked.map(|text| (text, format!("'{text}")));
    let others = plain.map(|text| (text, text)).into_iter().chain(changed);
    let class = Class::new();
    for (text, cell) in others.map(|(text, cell)| (text, cell.to_owned())).chain(marked) {
        let list = || vec![text.to_owned()];
        let (assignment, question) = (text.into(), text.into());
        let (right_taken, wrong_taken, missed) = (list(), list(), list());
        let round =
            GradedRound { assignment, question, right_taken, wrong_taken, missed, ..round() };
        class.results().add(text, &round);
        let row = sheet::read(&class.path).unwrap().rows().pop().unwrap();
        assert_eq!(row.iter().filter(|it| **it == cell).count(), 6, "{row:?}");
    }
}

#[test]
fn a_class_that_finishes_at_once_shares_one_file() {
    let class = Class::new();
    let pupils = Vec::from_iter((10..40).map(|number| format!("Pupil {number}")));
    std::thread::scope(|scope| {
        for pupil in &pupils {
            scope.spawn(|| class.results().add(pupil, &round()));
        }
    });
    // On a slow disk some have given up on the lock.
    class.results().catch_up();
    let mut found = class.pupils();
    found.sort();
    assert_eq!((found, class.text().lines().count()), (pupils, 31));
}

#[test]
#[cfg(unix)]
fn whoever_may_write_in_the_folder_may_write_to_each_file_that_a_game_makes() {
    use std::os::unix::fs::PermissionsExt;
    for (folder, file) in [(0o777, 0o666), (0o770, 0o660)] {
        let class = Class::new();
        fs::set_permissions(&class.shared, fs::Permissions::from_mode(folder)).unwrap();
        class.play(&["Ada"]);
        let mark = class.shared.path().join("~$7b.csv");
        fs::write(&mark, "").unwrap();
        class.play(&["Bo"]);
        fs::remove_file(mark).unwrap();
        let mode = |entry: fs::DirEntry| entry.metadata().unwrap().permissions().mode() & file;
        assert_eq!(
            Vec::from_iter(fs::read_dir(&class.shared).unwrap().flatten().map(mode)),
            [file; 3]
        );
    }
}

#[test]
fn a_result_is_kept_while_both_the_file_and_the_waiting_file_are_open() {
    let folder = tempfile::tempdir().unwrap();
    let marks = ["~$results.csv", "~$results.waiting.csv"].map(|name| folder.path().join(name));
    marks.iter().for_each(|mark| fs::write(mark, "").unwrap());
    let mut results = Results::usual(folder.path());
    results.add("Ada", &round());
    results.close().unwrap();
    marks.iter().for_each(|mark| fs::remove_file(mark).unwrap());
    Results::usual(folder.path()).catch_up();
    assert_eq!(pupils_in(&folder.path().join(USUAL_NAME)), ["Ada"]);
}

#[test]
fn results_wait_while_the_file_is_in_use_in_any_way() {
    for way in [".~lock.7b.csv#", "~$7b.csv", "lock", "read-only"] {
        let class = Class::new();
        class.play(&["Ada"]);
        let (before, file) = (class.text(), fs::File::open(&class.path).unwrap());
        let (mark, writable) =
            (class.shared.path().join(way), file.metadata().unwrap().permissions());
        let mut permissions = writable.clone();
        permissions.set_readonly(way == "read-only");
        file.set_permissions(permissions).unwrap();
        fs::write(&mark, "").unwrap();
        if way == "lock" {
            file.lock().unwrap();
        }
        class.play(&["Bo"]);
        let mut open_game = class.results();
        open_game.add("Cy", &round());
        assert_eq!(class.text(), before, "{way}");
        assert_eq!(pupils_in(&waiting_file(&class.path)), ["Bo", "Cy"]);
        assert!(check_results(&class.path).unwrap().1[0].contains("2 results"));

        file.set_permissions(writable).unwrap();
        file.unlock().unwrap();
        fs::remove_file(mark).unwrap();
        open_game.retry_if_due(Instant::now() + RETRY_PERIOD);
        assert!(class.pupils() == ["Ada", "Bo", "Cy"] && !waiting_file(&class.path).exists());
    }
}

#[test]
fn a_result_outlasts_the_loss_of_the_shared_folder_or_else_the_run_fails() {
    let class = Class::new();
    let (mut ada, mut bo) = (class.results(), Results::named(&class.path, None).unwrap());
    fs::remove_dir(&class.shared).unwrap();
    assert!(ada.add("Ada", &round()).contains("kept") && ada.close().is_ok());
    assert!(bo.add("Bo", &round()).contains("not saved") && bo.close().is_err());
    fs::create_dir(&class.shared).unwrap();
    class.results().catch_up();
    assert_eq!(class.pupils(), ["Ada"]);
}

#[test]
fn rows_that_are_saved_over_come_back_and_deleted_ones_do_not() {
    let class = Class::new();
    class.play(&["Trial", "Ada"]);
    let loaded = class.text();
    let edited =
        Vec::from_iter(loaded.split_inclusive('\n').filter(|it| !it.contains("Trial"))).concat();
    class.play(&["Bo"]);
    class.save(&edited);
    class.play(&["Cy"]);
    class.save(&edited);
    class.results().catch_up();
    assert_eq!(class.pupils(), ["Ada", "Bo", "Cy"]);

    class.save(loaded.lines().next().unwrap());
    class.play(&["Di"]);
    assert_eq!(class.pupils(), ["Di"]);
    assert_eq!(pupils_in(&class.shared.path().join("7b.old-1.csv")).len(), 4);
    fs::remove_file(&class.path).unwrap();
    class.play(&["Ed"]);
    assert_eq!(class.pupils(), ["Ed"]);
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_is_added_to_in_its_own_layout() {
    let saves: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.replace(['\u{feff}', '"', '\r'], "").trim_end().into(),
        |text| text.replace(',', ";").into(),
        |text| text.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text[3..].chars().map(|it| u8::try_from(it).unwrap_or(b'?')).collect(),
        |text| text[3..].chars().map(|it| if it.is_ascii() { it as u8 } else { b'?' }).collect(),
        |text| format!("Class 7b\n\n{}", text[3..].replace("Pupil", " PUPIL")).into(),
        |text| String::from_iter(text[3..].lines().map(|it| format!("Note,{it},\n"))).into(),
        |text| text.replace("Grade", "Mark").into(),
        |text| format!("{text}\"cut sh").into(),
    ];
    for save in saves {
        let class = Class::new();
        class.play(&["Zoë", "Иван"]);
        let saved = save(&class.text());
        class.save(&saved);
        class.play(&["李", "Ada"]);
        let (text, rows) = (class.text(), sheet::read(&class.path).unwrap().rows());
        assert_eq!(class.pupils(), ["Zoë", "Иван", "李", "Ada"], "{text}");
        assert!(
            text.starts_with('\u{feff}') && rows[3].contains(&"A+".into()) && !text.contains('\t')
        );
        let (was, is_whole) = files::text::decode_checked(&saved);
        for kept in ["Note", "Class 7b", "Mark", "cut sh", ";"] {
            assert_eq!(text.contains(kept), was.contains(kept), "{text}");
        }
        let copy = fs::read(class.shared.path().join("7b.old-1.csv")).ok();
        assert_eq!(copy.as_ref(), (!is_whole).then_some(&saved));
    }
}

#[test]
fn a_teachers_change_to_a_row_is_kept() {
    let class = Class::new();
    class.play(&["Zoë"]);
    class.save(class.text().replace("Zoë", "Zoë?"));
    class.play(&["Ada"]);
    assert_eq!(class.pupils(), ["Zoë?", "Ada"]);
}

#[test]
fn a_path_that_could_never_hold_results_is_refused() {
    let class = Class::new();
    let folder = class.shared.path();
    fs::write(folder.join("marks.ods"), b"PK\x03\x04\0\0").unwrap();
    fs::write(folder.join("quiz.toml"), "title = 'Quiz'").unwrap();
    for name in ["marks.ods", "quiz.toml", "missing/7b.csv", "."] {
        assert!(Results::named(&folder.join(name), None).is_err(), "{name}");
    }
}
