//! Noise `XNpsk3`, whose pre-shared key comes from a SPAKE2 exchange in its first two payloads.
//!
//! ```text
//! client -> e             SPAKE2's first message
//! server <- e, ee         SPAKE2's second message, and the mode
//! client -> s, se, psk    the client's hello
//! ```
//!
//! Each side commits to one password before it sees anything that depends on the result, so an
//! exchange tests one guess and a recording tests none. The third message proves the client's
//! password and key, and the first sealed datagram proves the server's password.

use super::{Channel, Password, PlayerId, PlayerKey};
use crate::limits::MAX_DATAGRAM_BYTES;
use crate::wire::VERSION;
use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Spake2};

const PROTOCOL: &str = "Noise_XNpsk3_25519_ChaChaPoly_SHA256";
const PSK_POSITION: usize = 3;
const SPAKE_BYTES: usize = 33;

type Spake = Spake2<Ed25519Group>;

/// The client's side.
pub struct Initiator {
    noise: HandshakeState,
    spake: Spake,
}

impl Initiator {
    /// With the first message.
    pub fn start(password: &Password, key: &PlayerKey) -> (Self, Vec<u8>) {
        let noise = builder().local_private_key(&key.0).and_then(Builder::build_initiator);
        let mut noise = noise.expect("the protocol is built in");
        let (spake, offer) = start_spake(Spake::start_a, password);
        let message = write(&mut noise, &offer).expect("the first message is short");
        (Self { noise, spake }, message)
    }

    /// Takes the second message. Gives the channel, the server's payload and the third message.
    pub fn finish(mut self, message: &[u8], hello: &[u8]) -> Option<(Channel, Vec<u8>, Vec<u8>)> {
        let payload = read(&mut self.noise, message)?;
        let (answer, payload) = payload.split_at_checked(SPAKE_BYTES)?;
        self.noise.set_psk(PSK_POSITION, &self.spake.finish(answer).ok()?).ok()?;
        let last = write(&mut self.noise, hello)?;
        let channel = Channel::new(self.noise.into_stateless_transport_mode().ok()?);
        Some((channel, payload.into(), last))
    }
}

/// The server's side.
pub struct Responder(HandshakeState);

impl Responder {
    /// Takes the first message, and gives the second.
    pub fn start(password: &Password, message: &[u8], payload: &[u8]) -> Option<(Self, Vec<u8>)> {
        let mut noise = builder().build_responder().ok()?;
        let offer = read(&mut noise, message)?;
        let (spake, answer) = start_spake(Spake::start_b, password);
        noise.set_psk(PSK_POSITION, &spake.finish(&offer).ok()?).ok()?;
        let message = write(&mut noise, &[&answer, payload].concat())?;
        Some((Self(noise), message))
    }

    /// Takes the third message. Gives the client's id and hello, if its password is the same.
    pub fn finish(mut self, message: &[u8]) -> Option<(Channel, PlayerId, Vec<u8>)> {
        let hello = read(&mut self.0, message)?;
        let player = PlayerId(self.0.get_remote_static()?.try_into().ok()?);
        Some((Channel::new(self.0.into_stateless_transport_mode().ok()?), player, hello))
    }
}

fn builder<'a>() -> Builder<'a> {
    let builder = PROTOCOL.parse().and_then(|name| Builder::new(name).prologue(VERSION.as_bytes()));
    builder.expect("the protocol is built in")
}

fn start_spake(
    side: fn(&spake2::Password, &Identity, &Identity) -> (Spake, Vec<u8>),
    password: &Password,
) -> (Spake, Vec<u8>) {
    let (client, server) = (Identity::new(b"panzer"), Identity::new(b"panzer-server"));
    side(&spake2::Password::new(&password.0), &client, &server)
}

fn write(noise: &mut HandshakeState, payload: &[u8]) -> Option<Vec<u8>> {
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    noise.write_message(payload, &mut buffer).ok().map(|length| buffer[..length].into())
}

fn read(noise: &mut HandshakeState, message: &[u8]) -> Option<Vec<u8>> {
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    noise.read_message(message, &mut buffer).ok().map(|length| buffer[..length].into())
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The client's channel and the server's, given their passwords.
    pub fn connect(client: &str, server: &str) -> Option<[Channel; 2]> {
        let key = PlayerKey::generate();
        let (initiator, first) = Initiator::start(&Password::new(client), &key);
        let (responder, second) = Responder::start(&Password::new(server), &first, b"mode")?;
        let (client, mode, third) = initiator.finish(&second, b"hello")?;
        let (server, player, hello) = responder.finish(&third)?;
        assert_eq!((&*mode, &*hello, player), (&b"mode"[..], &b"hello"[..], key.id()));
        Some([client, server])
    }

    #[test]
    fn only_equal_passwords_connect() {
        assert!(connect("Gru\u{308}ße", "Grüße").is_some());
        for (client, server) in [("a", "A"), ("", "a"), ("a", ""), ("a ", "a")] {
            assert!(connect(client, server).is_none(), "{client:?} {server:?}");
        }
    }

    #[test]
    fn a_recording_played_to_either_side_opens_nothing_even_with_the_password() {
        let (password, key) = (Password::new("known"), PlayerKey::generate());
        let (initiator, first) = Initiator::start(&password, &key);
        let (_, second) = Responder::start(&password, &first, b"").unwrap();
        let (_, _, third) = initiator.finish(&second, b"").unwrap();

        let (responder, other_second) = Responder::start(&password, &first, b"").unwrap();
        assert!(other_second != second && responder.finish(&third).is_none());
        let (initiator, other_first) = Initiator::start(&password, &key);
        assert!(other_first != first && initiator.finish(&second, b"").is_none());
    }

    /// It runs Noise honestly, so it has every secret of the exchange but the client's own.
    #[test]
    fn a_false_server_cannot_test_a_second_guess_even_the_right_one() {
        let (right, key) = (Password::new("right"), PlayerKey::generate());
        for (first_guess, works) in [("right", [true, false]), ("wrong", [false, false])] {
            let (initiator, first) = Initiator::start(&right, &key);
            let mut noise = builder().build_responder().unwrap();
            let offer = read(&mut noise, &first).unwrap();
            let [(committed, answer), (later, _)] =
                [&Password::new(first_guess), &right].map(|it| start_spake(Spake::start_b, it));
            let second = write(&mut noise, &answer).unwrap();
            let (_, _, third) = initiator.finish(&second, b"").unwrap();
            let [later, committed] = [later, committed].map(|spake| {
                noise.set_psk(PSK_POSITION, &spake.finish(&offer).unwrap()).unwrap();
                read(&mut noise, &third).is_some()
            });
            assert_eq!([committed, later], works);
        }
    }

    #[test]
    fn a_false_client_is_sent_nothing_that_tells_a_right_guess_from_a_wrong_one() {
        let readable = ["right", "wrong"].map(|guess| {
            let (initiator, first) =
                Initiator::start(&Password::new(guess), &PlayerKey::generate());
            let (_, second) = Responder::start(&Password::new("right"), &first, b"mode").unwrap();
            (second.len(), initiator.finish(&second, b"").unwrap().1)
        });
        assert_eq!(readable[0], readable[1]);
    }
}
