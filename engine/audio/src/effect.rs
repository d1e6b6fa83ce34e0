//! Every sound effect, with its file and its place in the mix.

macro_rules! effects {
    ($($(#[$note:meta])* $effect:ident: $file:literal, $loudness:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Effect {
            $($(#[$note])* $effect,)*
        }

        impl Effect {
            pub const ALL: &[Self] = &[$(Self::$effect,)*];

            /// Its path inside `assets`.
            pub fn file(self) -> &'static str {
                match self {
                    $(Self::$effect => concat!("sounds/", $file, ".wav"),)*
                }
            }

            /// Every file peaks near full scale, so this sets the balance between them.
            pub(super) fn loudness(self) -> f32 {
                match self {
                    $(Self::$effect => $loudness,)*
                }
            }
        }
    };
}

effects! {
    /// The player's launcher.
    Launch: "launch", 0.85;
    /// A tank's launcher.
    Cannon: "cannon", 0.9;
    Reload: "reload", 0.55;
    DryFire: "dry_fire", 0.6;
    Toss: "toss", 0.25;
    MineDrop: "mine_drop", 0.7;
    MineArm: "mine_arm", 0.22;
    /// A match put to a fuse.
    Strike: "strike", 0.35;

    MachineGun: "machine_gun", 0.55;
    Rifle: "rifle", 1.1;
    RifleBolt: "rifle_bolt", 0.5;
    Magazine: "magazine", 0.5;
    /// A weapon is raised.
    Draw: "draw", 0.35;
    /// A sticky charge takes hold.
    Clamp: "clamp", 0.7;
    SentryGun: "sentry_gun", 0.6;
    Mortar: "mortar", 0.9;
    /// A falling shell.
    Whistle: "whistle", 0.35;
    TrackBreak: "track_break", 0.9;
    Radio: "radio", 0.25;
    Crawler: "crawler_loop", 0.35;

    /// A rocket against masonry or the ground.
    Explosion: "explosion", 1.1;
    /// A rocket against steel.
    ArmourHit: "armour_hit", 1.1;
    /// Dynamite or a mine.
    Blast: "blast", 1.4;
    Wreck: "wreck", 1.4;
    /// A wall coming down.
    Rubble: "rubble", 0.9;
    /// Pieces of a tank landing.
    Scrap: "scrap", 0.7;

    /// A light petrol engine.
    Engine: "engine_loop", 0.55;
    Diesel: "diesel_loop", 0.7;
    Tracks: "tracks_loop", 0.4;
    Rocket: "rocket_loop", 0.42;
    Fuse: "fuse_loop", 0.55;
    Jet: "jet_loop", 0.4;
    Rotor: "rotor_loop", 0.6;
    Siren: "siren_loop", 0.3;
    Heartbeat: "heartbeat_loop", 0.7;

    /// A hover tank's engine.
    Turbine: "turbine_loop", 0.5;
    /// Burning trees.
    Blaze: "blaze_loop", 0.6;
    /// A hover tank's gun, and its shot against armour.
    Bolt: "bolt", 0.6;
    Ricochet: "ricochet", 0.6;
    Splash: "splash", 0.6;

    /// A tank is about to fire.
    WindUp: "wind_up", 0.4;
    /// A tank has seen the player.
    Alert: "alert", 0.3;
    Horn: "horn", 1.1;

    /// The walker's cannons, and its enemies'.
    Plasma: "plasma", 0.42;
    Zap: "zap", 0.5;
    /// A bolt against steel.
    Ping: "ping", 0.4;
    Shield: "shield", 0.5;
    Stomp: "stomp", 0.4;
    /// Cannons that have overheated.
    Vent: "vent", 0.45;

    LeftStep: "left_step", 0.18;
    RightStep: "right_step", 0.18;
    Jump: "jump", 0.2;
    Land: "land", 0.45;
    Pain: "pain", 0.5;
    Agony: "agony", 0.6;
    Death: "death", 0.65;
    Periscope: "periscope", 0.3;

    Heal: "heal", 0.4;
    Ammunition: "ammunition", 0.65;
    Gear: "gear", 0.45;
    /// Supplies have been dropped.
    Beacon: "beacon", 0.5;
    Spawn: "spawn", 0.5;
    Victory: "victory", 0.75;
    Defeat: "defeat", 0.8;
    /// Steel doors meeting.
    Slam: "slam", 0.8;

    /// A clock's tick.
    Tick: "tick", 0.4;
    Correct: "correct", 0.5;
    Buzzer: "buzzer", 0.4;
    SchoolBell: "school_bell", 0.45;
    Cackle: "cackle", 0.7;
    Shrink: "shrink", 0.5;
    /// A footstep with jingling keys.
    Keys: "keys", 0.5;

    MenuMove: "menu_move", 0.4;
    MenuSelect: "menu_select", 0.5;
    MenuBack: "menu_back", 0.5;
    MenuAdjust: "menu_adjust", 0.4;
    MenuRefuse: "menu_refuse", 0.4;
    /// A camera's shutter.
    Shutter: "shutter", 0.55;
}
