//! Reads the text of a map, and notes the line of each entity and brush.

use anyhow::{Result, bail, ensure};
use files::text::{decode, printable, with_plain_spaces};
use quake_map::TextParseError;

pub const MAX_BYTES: usize = 128 << 20;
const MAX_BRUSHES: usize = 65_536;
const MAX_ENTITIES: usize = 32_768;
const MAX_FACES: usize = 128;
/// Of a message that quotes the file.
const MAX_QUOTE: usize = 80;
const FACE: &str = "a face is `( x y z ) ( x y z ) ( x y z ) texture` and then its alignment";

pub struct SourceBrush {
    pub line: usize,
    pub faces: Vec<quake_map::Surface>,
}

pub struct SourceEntity {
    pub line: usize,
    /// Keys are in lower case.
    pub keys: Vec<(String, String)>,
    pub brushes: Vec<SourceBrush>,
}

impl SourceEntity {
    /// The last value of a key, unless that is empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.keys.iter().rfind(|(name, _)| name == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub fn class(&self) -> String {
        self.get("classname").unwrap_or("(no classname)").to_lowercase()
    }
}

pub fn parse(bytes: &[u8]) -> Result<Vec<SourceEntity>> {
    let text = with_plain_spaces(&decode(bytes));
    let Outline { tidy, openings, .. } = Outline::of(&text)?;
    let map = quake_map::parse(&mut tidy.as_bytes()).map_err(|error| explain(&error, &text))?;
    let mut lines = openings.into_iter();
    let entities = Vec::from_iter(map.entities.into_iter().map(|entity| {
        let line = lines.next().unwrap_or_default();
        let text = |text: &std::ffi::CString| text.to_string_lossy().into_owned();
        let keys =
            entity.edict.iter().map(|(key, value)| (text(key).trim().to_lowercase(), text(value)));
        let brush = |faces| SourceBrush { line: lines.next().unwrap_or_default(), faces };
        SourceEntity {
            line,
            keys: keys.collect(),
            brushes: entity.brushes.into_iter().map(brush).collect(),
        }
    }));
    if let Some(brush) =
        entities.iter().flat_map(|it| &it.brushes).find(|it| it.faces.len() > MAX_FACES)
    {
        bail!("line {}: this brush has over {MAX_FACES} faces; cut it into several", brush.line);
    }
    Ok(without_omitted_layers(entities))
}

/// The braces of a map, and its text as the parser wants it. Lines keep their numbers.
#[derive(Default)]
struct Outline {
    tidy: String,
    /// The line of each entity and each brush, in order.
    openings: Vec<usize>,
    unclosed: Vec<usize>,
    /// Of entities and of brushes.
    counts: [usize; 2],
}

impl Outline {
    fn of(text: &str) -> Result<Self> {
        let mut outline = Self { tidy: String::with_capacity(text.len()), ..Self::default() };
        for (number, line) in (1..).zip(text.lines()) {
            let line = tidied(line.trim());
            let mut is_quoted = false;
            for (index, part) in line.split('"').enumerate() {
                is_quoted = index % 2 == 1;
                let (code, comment) =
                    part.split_once("//").map_or((part, false), |it| (it.0, true));
                if !is_quoted {
                    code.split_whitespace().try_for_each(|word| outline.note(word, number))?;
                    if comment {
                        break;
                    }
                }
            }
            ensure!(
                !is_quoted,
                "line {number}: a quotation mark is missing; write \"key\" \"value\""
            );
            outline.tidy.extend([&line, "\n"]);
        }
        if let Some(line) = outline.unclosed.last() {
            bail!("line {line}: this {{ has no }}; the file may have been cut short");
        }
        Ok(outline)
    }

    fn note(&mut self, word: &str, line: usize) -> Result<()> {
        match word {
            "{" => {
                let depth = self.unclosed.len();
                ensure!(
                    depth < 2,
                    "line {line}: a brush begins inside another; a }} is missing before it"
                );
                self.counts[depth] += 1;
                let (limit, what) = [(MAX_ENTITIES, "entities"), (MAX_BRUSHES, "brushes")][depth];
                ensure!(
                    self.counts[depth] <= limit,
                    "line {line}: a map may have up to {limit} {what}"
                );
                self.unclosed.push(line);
                self.openings.push(line);
            }
            "}" => ensure!(
                self.unclosed.pop().is_some(),
                "line {line}: this }} closes nothing; remove it"
            ),
            "patchDef2" | "patchDef3" | "terrainDef" => {
                bail!(
                    "line {line}: curved patches ({word}) are not read; build the shape from brushes"
                )
            }
            "brushDef" | "brushDef3" => {
                bail!(
                    "line {line}: brush primitives ({word}) are not read; save the map in the Valve format"
                )
            }
            _ => {}
        }
        Ok(())
    }
}

/// The parser needs spaces round brackets, and knows no escaped quotation marks.
fn tidied(line: &str) -> String {
    if line.starts_with('(') {
        return line
            .replacen('(', " ( ", 3)
            .replacen(')', " ) ", 3)
            .replace(" [", " [ ")
            .replace("] ", " ] ");
    }
    match line.strip_suffix('"') {
        Some(rest) => rest.replace("\\\"", "'") + "\"",
        None => line.into(),
    }
}

fn explain(error: &TextParseError, text: &str) -> anyhow::Error {
    let (TextParseError::Lexer(mistake) | TextParseError::Parser(mistake)) = error else {
        return anyhow::anyhow!("{error}");
    };
    let number = mistake.line_number.map_or(text.lines().count(), |it| it.get() as usize);
    // A face that ends too soon is noticed on the line after it.
    let mut around = text.lines().skip(number.saturating_sub(2)).take(2);
    let advice = if around.any(|line| line.trim_start().starts_with('(')) {
        FACE
    } else {
        "a map is entities in braces, each with \"key\" \"value\" lines and then its brushes"
    };
    let mut message = mistake.message.chars();
    let first = message.next().unwrap_or_default().to_ascii_lowercase();
    anyhow::anyhow!("line {number}: {first}{:.MAX_QUOTE$}; {advice}", printable(message.as_str()))
}

/// TrenchBroom saves the layers that are marked "omit from export", and what is in them.
fn without_omitted_layers(mut entities: Vec<SourceEntity>) -> Vec<SourceEntity> {
    /// Deeper than anybody nests groups.
    const MAX_NESTING: usize = 32;
    let mut omitted = std::collections::BTreeSet::new();
    for _ in 0..MAX_NESTING {
        let is_omitted = |entity: &mut SourceEntity| {
            let mut parents =
                ["_tb_layer", "_tb_group"].into_iter().filter_map(|key| entity.get(key));
            let is_layer = entity.get("_tb_type").is_some();
            (is_layer && entity.get("_tb_layer_omit_from_export") == Some("1"))
                || parents.any(|it| omitted.contains(it))
        };
        let gone = Vec::from_iter(entities.extract_if(.., is_omitted));
        if gone.is_empty() {
            break;
        }
        omitted.extend(gone.iter().filter_map(|it| it.get("_tb_id")).map(String::from));
    }
    entities
}
