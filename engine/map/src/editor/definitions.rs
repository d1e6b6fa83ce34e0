//! Writes the table of classes in the Forge Game Data (FGD) format.

use crate::classes::{Class, Key, Kind, Value};
use crate::units::UNITS_PER_METRE;
use content::Assets;

pub fn fgd(classes: &[Class]) -> String {
    // The editor makes groups itself.
    classes.iter().filter(|class| class.kind != Kind::Group).map(definition).collect()
}

fn definition(class: &Class) -> String {
    let head = class.size.map_or("@SolidClass".into(), |size| {
        let (half, height) =
            ((size.x * UNITS_PER_METRE / 2.0).round(), (size.y * UNITS_PER_METRE).round());
        let (foot, color) = match class.kind {
            Kind::Actor(_) if height > 48.0 => (0.0, "220 60 40"),
            Kind::Actor(_) => (0.0, "60 160 230"),
            Kind::Start | Kind::Spot if height > 48.0 => (-24.0, "60 220 80"),
            Kind::Light => (-height / 2.0, "250 230 120"),
            _ => (-height / 2.0, "190 130 220"),
        };
        format!(
            "@PointClass size(-{half} -{half} {foot}, {half} {half} {}) color({color})",
            foot + height
        )
    });
    let keys: String = class.keys.iter().map(property).collect();
    format!("{head} = {} : \"{}\"\n[\n{keys}]\n\n", class.names[0], class.help)
}

fn property(&Key { name, value, help }: &Key) -> String {
    let choices = |values: &mut dyn Iterator<Item = &str>| {
        let rows: String = values.map(|it| format!("        \"{it}\" : \"{it}\"\n")).collect();
        format!("(choices) : \"{help}\" =\n    [\n{rows}    ]")
    };
    let rest = match value {
        Value::Text => format!("(string) : \"{help}\""),
        Value::Name => format!("(target_source) : \"{help}\""),
        Value::Target => format!("(target_destination) : \"{help}\""),
        Value::Number(default) => format!("(float) : \"{help}\" : \"{default}\""),
        Value::Color => format!("(color255) : \"{help}\" : \"255 255 255\""),
        Value::Choice(values) => choices(&mut values.iter().copied()),
        Value::Asset(start, ending) => choices(
            &mut Assets::names().filter_map(|it| it.strip_prefix(start)?.strip_suffix(ending)),
        ),
        Value::Flags(flags) => {
            let rows: String = flags
                .iter()
                .map(|(bit, help)| format!("        {bit} : \"{help}\" : 0\n"))
                .collect();
            format!("(flags) =\n    [\n{rows}    ]")
        }
    };
    format!("    {name}{rest}\n")
}
