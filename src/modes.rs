//! The list of modes. Outside tests, nothing else in `src` or `engine` names one.

macro_rules! modes {
    (alone: $($alone:path),*; online: $($online:ident),*;) => {
        /// In the order of the main menu, but for one that leads it. The first is what `panzer` starts if given a game's options.
        #[cfg(feature = "client")]
        pub const MODES: &[client::Registration] =
            &[$($alone,)* $($online::REGISTRATION),*];

        /// The rules of those that a server can run.
        pub const ONLINE_MODES: &[net::Rules] = &[$($online::RULES),*];
    };
}

modes! {
    alone: campaign::REGISTRATION, campaign::OPERATIONS, raid::REGISTRATION, deadline::REGISTRATION;
    online: arena, command;
}
