//! Each rule, played through commands.
