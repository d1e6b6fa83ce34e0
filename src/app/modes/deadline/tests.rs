//! Keys, records and the menu.
