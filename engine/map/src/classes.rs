//! The table of entities. The compiler reads names and defaults from it, and the editor's
//! definitions are written from it. Names and keys are Quake's where Quake has them.

use content::Weather;
use glam::Vec3;
use sim::Cylinder;

/// What a mode adds to the engine's own entities.
#[derive(Debug)]
pub struct Game {
    /// Enemies and pick-ups, of [`Kind::Actor`].
    pub actors: fn() -> Vec<Class>,
    /// The bodies that find their own way, smallest first. The first is the player's.
    pub sizes: &'static [Cylinder],
}

impl Game {
    pub(crate) fn classes(&self) -> Vec<Class> {
        CLASSES.iter().copied().chain((self.actors)()).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// Its own, and then those that it also answers to. A last `*` stands for any ending.
    pub names: &'static [&'static str],
    pub kind: Kind,
    pub help: &'static str,
    /// Its size in the editor, in metres, unless it is made of brushes.
    pub size: Option<Vec3>,
    pub keys: &'static [Key],
}

impl Class {
    pub(crate) fn answers_to(&self, class: &str) -> bool {
        let matches =
            |name: &&str| name.strip_suffix('*').map_or(*name == class, |it| class.starts_with(it));
        self.names.iter().any(matches)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    World,
    Group,
    Detail,
    Illusionary,
    Wall,
    Start,
    Spot,
    Light,
    Door,
    SecretDoor,
    Lift,
    Button,
    Breakable,
    Ladder,
    Once,
    Multiple,
    Teleport,
    Hurt,
    Push,
    Secret,
    Hold,
    Exit,
    Corner,
    Relay,
    Counter,
    Objective,
    Loop,
    Speaker,
    Prop,
    /// Its number among the mode's own.
    Actor(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub value: Value,
    pub help: &'static str,
}

/// A key's type, with its default.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Text,
    /// What other entities call it by.
    Name,
    Target,
    Number(f32),
    Color,
    Choice(&'static [&'static str]),
    /// A file of the game whose path has this start and this ending.
    Asset(&'static str, &'static str),
    /// Each flag's value and meaning.
    Flags(&'static [(u32, &'static str)]),
}

pub(crate) const START_OPEN: u32 = 1;
pub(crate) const DO_NOT_LINK: u32 = 4;
pub(crate) const TOGGLE: u32 = 32;
pub(crate) const START_OFF: u32 = 1;
pub const ROAMS: u32 = 1;
/// Each leaves an entity out on one difficulty, from the easiest.
pub(crate) const NOT_ON: [u32; 3] = [256, 512, 1024];

const fn key(name: &'static str, value: Value, help: &'static str) -> Key {
    Key { name, value, help }
}

const fn number(name: &'static str, default: f32, help: &'static str) -> Key {
    key(name, Value::Number(default), help)
}

const NAME: Key = key("targetname", Value::Name, "Its name, for others to trigger it by");
pub const TARGET: Key = key("target", Value::Target, "What it triggers");
const KILL: Key = key("killtarget", Value::Target, "What it removes");
const DELAY: Key = number("delay", 0.0, "Seconds before it triggers its target");
const MESSAGE: Key = key("message", Value::Text, "What the player is told");
pub const ANGLE: Key = number("angle", 0.0, "The way that it faces, in degrees from east");
const DIRECTION: Key =
    number("angle", 0.0, "The way that it moves: degrees from east, -1 for up, -2 for down");
const HEALTH: Key = number("health", 0.0, "Above 0, it must be shot");
const SOUND: Key = key("sound", Value::Asset("sounds/", ".wav"), "The sound");
const SHADOW: Key = number("_shadow", 0.0, "1 to cast shadows, -1 to cast none");
const ALPHA: Key = number("alpha", 1.0, "Below 1, it can be seen through");
pub const AMBUSH: Key =
    key("targetname", Value::Name, "With a name, it appears only when triggered");
pub const PATH: Key = key("path", Value::Target, "The first path_corner that it drives to");
const fn flags(flags: &'static [(u32, &'static str)]) -> Key {
    key("spawnflags", Value::Flags(flags), "")
}
const DIFFICULTY: [(u32, &str); 3] =
    [(NOT_ON[0], "Not on Easy"), (NOT_ON[1], "Not on Normal"), (NOT_ON[2], "Not on Hard")];
pub const ITEM_FLAGS: Key = flags(&DIFFICULTY);
pub const ENEMY_FLAGS: Key =
    flags(&[(ROAMS, "Roams from the start"), DIFFICULTY[0], DIFFICULTY[1], DIFFICULTY[2]]);

const fn brush(
    names: &'static [&'static str],
    kind: Kind,
    help: &'static str,
    keys: &'static [Key],
) -> Class {
    Class { names, kind, help, size: None, keys }
}

const fn point(
    names: &'static [&'static str],
    kind: Kind,
    help: &'static str,
    keys: &'static [Key],
) -> Class {
    Class { names, kind, help, size: Some(Vec3::splat(0.5)), keys }
}

const PLAYER: Option<Vec3> = Some(Vec3::new(1.0, 1.75, 1.0));

/// An entity is of the first class that answers to its name.
pub const CLASSES: &[Class] = &[
    brush(
        &["worldspawn"],
        Kind::World,
        "The level itself",
        &[
            key("message", Value::Text, "The level's title"),
            key("briefing", Value::Text, "What the player reads before it"),
            key("debriefing", Value::Text, "What the player reads after it"),
            key("arsenal", Value::Text, "The classes of the pick-ups that the player starts with"),
            number("par", 240.0, "Seconds within which it earns a bonus"),
            key("_music", Value::Asset("music/", ".score"), "In place of its theme's"),
            key(
                "_weather",
                Value::Choice(&Weather::NAMES),
                "What falls or drifts under its open sky",
            ),
            key(
                "_theme",
                Value::Choice(&["factory", "fortress", "depot", "bunker"]),
                "Its clouds, rubble and music",
            ),
            number("_sunlight", 0.0, "The sun's brightness; 250 is daylight"),
            key("_sunlight_color", Value::Color, "The sun's colour"),
            key(
                "_sunlight_mangle",
                Value::Text,
                "The way that the sun shines: yaw and pitch, such as 40 -50 0",
            ),
            number("_sunlight2", 0.0, "The sky's brightness"),
            key("_sunlight2_color", Value::Color, "The sky's colour"),
            number("_minlight", 0.0, "Nothing is darker than this"),
            key("_minlight_color", Value::Color, "The colour of that"),
            key("fog", Value::Text, "Density, red, green and blue, such as 0.02 0.5 0.5 0.6"),
            number("_wateralpha", 0.7, "How opaque water is"),
        ],
    ),
    brush(&["func_group"], Kind::Group, "Brushes of the level, kept together", &[]),
    brush(
        &["func_illusionary", "func_detail_illusionary"],
        Kind::Illusionary,
        "Seen, but not solid",
        &[SHADOW, ALPHA],
    ),
    brush(
        &["func_detail", "func_detail*"],
        Kind::Detail,
        "Solid, but it does not divide rooms or seal the level",
        &[SHADOW],
    ),
    brush(
        &["func_wall"],
        Kind::Wall,
        "The same, but it casts no shadow, and a killtarget can remove it",
        &[NAME, SHADOW, ALPHA],
    ),
    brush(&["func_ladder"], Kind::Ladder, "An unseen space in which the player climbs", &[]),
    brush(
        &["func_door"],
        Kind::Door,
        "Slides open for whoever comes near, or with a name when triggered",
        &[
            NAME,
            TARGET,
            DIRECTION,
            HEALTH,
            ALPHA,
            key("message", Value::Text, "What the player is told while it is locked"),
            number("speed", 100.0, "Units a second"),
            number("wait", 3.0, "Seconds until it closes; -1 for never"),
            number("lip", 8.0, "Units of it that stay in view"),
            flags(&[
                (START_OPEN, "Starts open"),
                (DO_NOT_LINK, "Not linked to doors that it touches"),
                (TOGGLE, "Toggles"),
            ]),
        ],
    ),
    brush(
        &["func_door_secret"],
        Kind::SecretDoor,
        "Sinks for good when it is shot or triggered",
        &[NAME, TARGET, MESSAGE, number("speed", 50.0, "Units a second")],
    ),
    brush(
        &["func_plat"],
        Kind::Lift,
        "A lift. Build it at the top; it waits at the bottom",
        &[
            key("targetname", Value::Name, "With a name, it stays up until triggered"),
            number("height", 0.0, "Units that it travels; 0 for its own height"),
            number("speed", 150.0, "Units a second"),
            number("wait", 2.0, "Seconds that it stays up"),
        ],
    ),
    brush(
        &["func_button"],
        Kind::Button,
        "Triggers its target when it is touched",
        &[
            NAME,
            TARGET,
            KILL,
            DELAY,
            MESSAGE,
            DIRECTION,
            HEALTH,
            number("speed", 40.0, "Units a second"),
            number("wait", 1.0, "Seconds until it can be pressed again; -1 for never"),
            number("lip", 4.0, "Units of it that stay in view"),
        ],
    ),
    brush(
        &["func_breakable", "func_explosive"],
        Kind::Breakable,
        "A wall that dynamite or a trigger opens",
        &[NAME, TARGET, MESSAGE],
    ),
    brush(
        &["trigger_once"],
        Kind::Once,
        "Triggers its target when the player first enters",
        &[NAME, TARGET, KILL, DELAY, MESSAGE, HEALTH],
    ),
    brush(
        &["trigger_multiple"],
        Kind::Multiple,
        "The same, again and again",
        &[NAME, TARGET, KILL, DELAY, MESSAGE, HEALTH, number("wait", 0.2, "Seconds between times")],
    ),
    brush(
        &["trigger_teleport"],
        Kind::Teleport,
        "Moves the player to its target",
        &[
            key("targetname", Value::Name, "With a name, it works only once it has been triggered"),
            TARGET,
        ],
    ),
    brush(
        &["trigger_hurt"],
        Kind::Hurt,
        "Hurts the player",
        &[NAME, number("dmg", 5.0, "Damage a second")],
    ),
    brush(
        &["trigger_push"],
        Kind::Push,
        "Throws the player",
        &[NAME, DIRECTION, number("speed", 1000.0, "Tens of units a second")],
    ),
    brush(
        &["trigger_hold"],
        Kind::Hold,
        "Triggers its objective once the player has stayed in it while that is active",
        &[TARGET, MESSAGE, number("seconds", 30.0, "For how long in all")],
    ),
    brush(&["trigger_secret"], Kind::Secret, "A secret place", &[NAME, TARGET, MESSAGE]),
    brush(
        &["trigger_changelevel"],
        Kind::Exit,
        "The exit. It works once every objective is met",
        &[],
    ),
    point(
        &["trigger_relay"],
        Kind::Relay,
        "Passes a trigger on",
        &[NAME, TARGET, KILL, DELAY, MESSAGE],
    ),
    point(
        &["trigger_counter"],
        Kind::Counter,
        "Passes it on after several",
        &[NAME, TARGET, KILL, DELAY, MESSAGE, number("count", 2.0, "How many")],
    ),
    point(
        &["info_objective"],
        Kind::Objective,
        "Met when everything that targets it has triggered it",
        &[
            NAME,
            TARGET,
            KILL,
            DELAY,
            key("message", Value::Text, "What the player must do"),
            number("count", 0.0, "How many triggers it takes; 0 for all"),
            key("after", Value::Target, "It is hidden, and waits, until this objective is met"),
            number(
                "time",
                0.0,
                "Above 0, the player dies unless it is met within this many seconds",
            ),
            key(
                "alarm",
                Value::Target,
                "What it triggers if the player is seen while it is active",
            ),
        ],
    ),
    Class {
        size: PLAYER,
        ..point(
            &["info_player_start", "info_player_*"],
            Kind::Start,
            "Where the player begins",
            &[ANGLE],
        )
    },
    Class {
        size: PLAYER,
        ..point(
            &["info_teleport_destination", "misc_teleporter_dest"],
            Kind::Spot,
            "Where a teleporter leads",
            &[NAME, ANGLE],
        )
    },
    point(
        &["info_null", "info_notnull", "info_intermission"],
        Kind::Spot,
        "A place for a spotlight to aim at",
        &[NAME],
    ),
    point(
        &["path_corner"],
        Kind::Corner,
        "A corner of a vehicle's path",
        &[NAME, key("target", Value::Target, "The next")],
    ),
    point(
        &["light", "light_*"],
        Kind::Light,
        "A lamp",
        &[
            number("light", 300.0, "Its brightness, and its reach in units"),
            key("_color", Value::Color, "Its colour"),
            number("wait", 1.0, "Above 1 it fades sooner"),
            number(
                "delay",
                0.0,
                "How it fades: 0 evenly, 1 with distance, 2 with its square, 3 never",
            ),
            key("target", Value::Target, "Makes it a spotlight that aims there"),
            key("mangle", Value::Text, "Makes it a spotlight: yaw and pitch"),
            number("angle", 40.0, "A spotlight's width, in degrees"),
            number("_deviance", 6.0, "Its radius in units. A larger lamp has softer shadows"),
            key("_surface", Value::Text, "Makes every face with this texture glow like it"),
            number("_glow", 0.0, "1 to show it as a halo"),
        ],
    ),
    point(&["ambient_sound", "ambient_*"], Kind::Loop, "Repeats a sound", &[SOUND]),
    point(&["target_speaker"], Kind::Speaker, "Plays a sound when triggered", &[NAME, SOUND]),
    point(
        &["misc_model"],
        Kind::Prop,
        "A model. Put a clip brush round it to make it solid",
        &[
            key("model", Value::Asset("", ".glb"), "The model"),
            ANGLE,
            number("scale", 1.0, "Its size"),
            NAME,
        ],
    ),
];
