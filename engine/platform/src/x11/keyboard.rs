//! From the server's key codes to keys, and to their names in the present layout.
//!
//! Servers number keys differently (xrdp does not use evdev's codes), but XKB names each position
//! the same on all of them.

use crate::{Input, Key, KeyNames};
use anyhow::{Result, ensure};
use x11rb::connection::RequestConnection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{
    self, ConnectionExt as _, EventType, KeySymMap, MapPart, NameDetail, StatePart,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

const CORE_KEYBOARD: u16 = 0x100;

pub struct Keyboard {
    /// By key code.
    keys: [Option<Key>; 256],
    is_stale: bool,
}

impl Keyboard {
    pub fn new(connection: &RustConnection) -> Result<Self> {
        let reply = connection.xkb_use_extension(1, 0).ok().and_then(|cookie| cookie.reply().ok());
        ensure!(
            reply.is_some_and(|reply| reply.supported),
            "the display lacks XKB, which input needs; `panzer bench` runs without it"
        );
        let group = StatePart::GROUP_STATE;
        let details = xkb::SelectEventsAux::new().state_notify(xkb::SelectEventsAuxStateNotify {
            affect_state: group,
            state_details: group,
        });
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = MapPart::KEY_SYMS;
        connection.xkb_select_events(
            CORE_KEYBOARD,
            0u16.into(),
            changes,
            parts,
            parts,
            &details,
        )?;
        Ok(Self { keys: [None; 256], is_stale: true })
    }

    pub fn handle(
        &mut self,
        connection: &RustConnection,
        event: &Event,
        input: &mut Input,
    ) -> Result<()> {
        match event {
            Event::XinputRawKeyPress(key) | Event::XinputRawKeyRelease(key) => {
                self.refresh(connection, input)?;
                if let Some(&Some(key)) = self.keys.get(key.detail as usize) {
                    input.set_key(key, matches!(event, Event::XinputRawKeyPress(_)));
                }
            }
            // It follows every gain of the focus, and leaves out the first eight codes.
            Event::KeymapNotify(state) => self.hold(8, &state.keys, input),
            Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) | Event::XkbStateNotify(_) => {
                self.is_stale = true;
            }
            _ => {}
        }
        Ok(())
    }

    /// Marks as held the keys that `bits` has set, one for each code from `first_code`.
    pub fn hold(&self, first_code: usize, bits: &[u8], input: &mut Input) {
        for (bit, key) in self.keys[first_code..].iter().enumerate() {
            if let Some(key) = key.filter(|_| bits[bit / 8] >> (bit % 8) & 1 == 1) {
                input.hold(key);
            }
        }
    }

    /// Reads the layout, if it has changed.
    pub fn refresh(&mut self, connection: &RustConnection, input: &mut Input) -> Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let group = u8::from(connection.xkb_get_state(CORE_KEYBOARD)?.reply()?.group);
        let positions = connection.xkb_get_names(CORE_KEYBOARD, NameDetail::KEY_NAMES)?.reply()?;
        let request = xkb::GetMapRequest {
            device_spec: CORE_KEYBOARD,
            full: MapPart::KEY_SYMS,
            ..Default::default()
        };
        let map = connection.send_trait_request_with_reply(request)?.reply()?;
        let position_of = |code: u8| {
            let index = usize::from(code.checked_sub(positions.first_key)?);
            let name = &positions.value_list.key_names.as_ref()?.get(index)?.name;
            Key::from_xkb_name(str::from_utf8(name).ok()?.trim_end_matches('\0'))
        };

        let mut names = KeyNames::default();
        self.keys.fill(None);
        for (code, symbols) in (map.first_key_sym..=u8::MAX).zip(map.map.syms_rtrn.iter().flatten())
        {
            let [plain, shifted] = levels(symbols, group);
            let key = function_of(plain).or_else(|| position_of(code));
            self.keys[usize::from(code)] = key;
            // AZERTY has its digits on the second level.
            let mark = shifted.key_char().filter(char::is_ascii_digit).or_else(|| mark_of(plain));
            if let Some((key, mark)) = key.zip(mark) {
                names.set(key, mark);
            }
        }
        input.set_key_names(names);
        Ok(())
    }
}

/// What a key gives without Shift and with it, in the layout numbered `group`.
fn levels(symbols: &KeySymMap, group: u8) -> [Keysym; 2] {
    let (groups, width) = (symbols.group_info & 0xf, usize::from(symbols.width));
    let first = usize::from(group % groups.max(1)) * width;
    let level = |level| symbols.syms.get(first + level).filter(|_| level < width);
    [0, 1].map(|index| level(index).map_or(Keysym::NoSymbol, |&symbol| Keysym::new(symbol)))
}

/// People move these keys, as with `caps:swapescape`, so they go by what they do.
fn function_of(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        Keysym::Escape => Key::Escape,
        Keysym::Caps_Lock => Key::CapsLock,
        Keysym::BackSpace => Key::Backspace,
        Keysym::Tab => Key::Tab,
        Keysym::Return => Key::Enter,
        Keysym::Shift_L => Key::LeftShift,
        Keysym::Shift_R => Key::RightShift,
        Keysym::Control_L => Key::LeftCtrl,
        Keysym::Control_R => Key::RightCtrl,
        Keysym::Alt_L => Key::LeftAlt,
        Keysym::Alt_R => Key::RightAlt,
        Keysym::Up => Key::Up,
        Keysym::Down => Key::Down,
        Keysym::Left => Key::Left,
        Keysym::Right => Key::Right,
        Keysym::Page_Up => Key::PageUp,
        Keysym::Page_Down => Key::PageDown,
        Keysym::Home => Key::Home,
        Keysym::End => Key::End,
        Keysym::Insert => Key::Insert,
        Keysym::Delete => Key::Delete,
        _ => return None,
    })
}

/// The character that is printed on a key with this symbol.
fn mark_of(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_cedilla => Some('¸'),
        Keysym::dead_abovering => Some('°'),
        _ => symbol.key_char(),
    }
}
