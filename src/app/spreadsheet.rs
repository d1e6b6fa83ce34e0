//! Keeps text in a CSV file from being run as a formula.

/// A spreadsheet takes what follows it as text.
pub const TEXT_MARK: char = '\'';
/// What starts a formula, also in the wide forms of East Asian keyboards.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A cell that starts no formula in a file with this `separator`. It also starts none where Excel
/// splits lines at the other separator, as its region may make it do, quotes or not.
pub fn without_formula(cell: &str, separator: u8) -> String {
    let is_formula = |text: &str| text.trim_start_matches('"').starts_with(FORMULA_SIGNS);
    let mut safe = String::from_iter(is_formula(cell.trim_start()).then_some(TEXT_MARK));
    let other = if separator == b',' { ';' } else { ',' };
    for (index, part) in cell.split(other).enumerate() {
        safe.extend((index > 0).then_some(other));
        safe.extend((index > 0 && is_formula(part)).then_some(' '));
        safe.push_str(part);
    }
    safe
}
