//! `identity.toml`: the key by which a server knows a player who comes back.

use super::{Fault, Format, Store};
use net::PlayerKey;
use serde::{Deserialize, Serialize};
use toml_edit::{Document, de, ser};

#[derive(Serialize, Deserialize)]
struct Identity {
    key: Option<PlayerKey>,
}

struct IdentityFile;

impl Format for IdentityFile {
    type Content = Identity;
    const VERSION: i64 = 1;
    const IS_SECRET: bool = true;

    fn file_name(&self) -> String {
        "identity.toml".into()
    }

    fn read(&self, document: &Document<&str>) -> Result<Identity, Fault> {
        Ok(de::from_str(document.raw())?)
    }
}

impl Store {
    /// Makes one if there is none. One that cannot be saved serves for this visit.
    pub fn player_key(&mut self) -> PlayerKey {
        if let Some(Identity { key: Some(key) }) = self.load(&IdentityFile) {
            return key;
        }
        let mut key = PlayerKey::generate();
        self.update(&IdentityFile, |stored, document| {
            // Another copy of the game may just have made one.
            key = stored.and_then(|stored| stored.key).unwrap_or(key.clone());
            document.extend(ser::to_document(&Identity { key: Some(key.clone()) })?.into_table());
            Ok(())
        });
        key
    }
}
