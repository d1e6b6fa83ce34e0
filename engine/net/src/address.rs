//! Looks up hosts, and groups addresses by who is likely to hold them.

use super::error::ConnectionError;
use super::limits::DEFAULT_PORT;
use super::messages::clean;
use ipnet::IpNet;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

const MAX_HOST_CHARS: usize = 260;

/// Every address of `HOST[:PORT]`, with IPv4 and IPv6 in turn. It may wait for a name server.
pub fn resolve(host: &str) -> Result<Vec<SocketAddr>, ConnectionError> {
    let host = host.trim();
    let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    // A port follows a bracket, or the only colon.
    let found = match bare.contains(']') || bare.matches(':').count() == 1 {
        true => host.to_socket_addrs(),
        false => (bare, DEFAULT_PORT).to_socket_addrs(),
    };
    let found = found.map(|found| interleave(found.map(canonical).collect()));
    let unknown = || ConnectionError::UnknownHost(clean(host, MAX_HOST_CHARS));
    found.ok().filter(|found| !found.is_empty()).ok_or_else(unknown)
}

/// Alternates the families, so that a broken one costs one try, however many addresses it has.
fn interleave(mut addresses: Vec<SocketAddr>) -> Vec<SocketAddr> {
    for next in 1..addresses.len() {
        let family = addresses[next - 1].is_ipv4();
        if let Some(other) = addresses[next..].iter().position(|it| it.is_ipv4() != family) {
            addresses[next..=next + other].rotate_right(1);
        }
    }
    addresses
}

/// Turns an IPv4-mapped address into the IPv4 address that it stands for.
pub fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

/// What one customer of a provider holds: an IPv4 address, or a /64 of public IPv6.
pub fn subscriber_of(ip: IpAddr) -> IpNet {
    // On a LAN, everybody is in the same /64.
    let ip = ip.to_canonical();
    if is_private(ip) { ip.into() } else { prefix_of(ip, 32, 64) }
}

/// What one organisation commonly holds.
pub fn site_of(ip: IpAddr) -> IpNet {
    prefix_of(ip.to_canonical(), 24, 48)
}

fn prefix_of(ip: IpAddr, v4_bits: u8, v6_bits: u8) -> IpNet {
    IpNet::new_assert(ip, if ip.is_ipv4() { v4_bits } else { v6_bits }).trunc()
}

/// An address, which stands for its [subscriber](subscriber_of), or a prefix such as `10.1.0.0/16`.
pub fn parse_network(text: &str) -> Option<IpNet> {
    let with_port = || text.parse::<SocketAddr>().map(|address| address.ip());
    if let Ok(ip) = text.trim_matches(['[', ']']).parse().or_else(|_| with_port()) {
        return Some(subscriber_of(ip));
    }
    let network = text.parse::<IpNet>().ok()?.trunc();
    let ip = network.addr().to_canonical();
    let mapped_bits = network.max_prefix_len() - IpNet::from(ip).max_prefix_len();
    IpNet::new(ip, network.prefix_len() - mapped_bits).ok()
}

/// Whether the Internet does not route it.
pub fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

pub(super) struct Interface {
    /// Its address, with the length of its network's prefix.
    pub network: IpNet,
    pub index: u32,
}

/// All but the loopback.
pub(super) fn interfaces() -> impl Iterator<Item = Interface> {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    all.into_iter().filter(|it| !it.is_loopback()).filter_map(|interface| {
        let bits = match &interface.addr {
            if_addrs::IfAddr::V4(address) => address.prefixlen,
            if_addrs::IfAddr::V6(address) => address.prefixlen,
        };
        let network = IpNet::new(interface.ip(), bits).ok()?;
        Some(Interface { network, index: interface.index.unwrap_or(0) })
    })
}

/// Those at which other machines can reach this one, IPv4 first.
pub fn own_addresses() -> Vec<IpAddr> {
    let needs_scope = |ip: &IpAddr| matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    let mut own = Vec::from_iter(interfaces().map(|it| it.network.addr()));
    own.retain(|ip| !needs_scope(ip));
    own.sort_by_key(IpAddr::is_ipv6);
    own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port() {
        for (typed, meant) in [
            (" 10.0.0.7 ", "10.0.0.7:19440"),
            ("10.0.0.7:9", "10.0.0.7:9"),
            ("::1", "[::1]:19440"),
            ("[::1]", "[::1]:19440"),
            ("[::1]:9", "[::1]:9"),
            ("[fe80::1%2]:9", "[fe80::1%2]:9"),
            ("::ffff:10.0.0.7", "10.0.0.7:19440"),
        ] {
            assert_eq!(resolve(typed), Ok(vec![meant.parse().unwrap()]));
        }
        assert!(matches!(resolve("10.0.0.7:port"), Err(ConnectionError::UnknownHost(_))));
    }

    #[test]
    fn the_families_take_turns() {
        let list = |text: &str| Vec::from_iter(text.split(' ').map(|it| it.parse().unwrap()));
        assert_eq!(
            interleave(list("[::1]:1 [::1]:2 [::1]:3 10.0.0.1:4 10.0.0.1:5")),
            list("[::1]:1 10.0.0.1:4 [::1]:2 10.0.0.1:5 [::1]:3")
        );
    }

    #[test]
    fn an_address_stands_for_all_that_its_holder_can_switch_to() {
        for (typed, meant) in [
            ("203.0.113.7", "203.0.113.7/32"),
            ("203.0.113.7:19440", "203.0.113.7/32"),
            ("::ffff:203.0.113.7", "203.0.113.7/32"),
            ("::ffff:203.0.113.7/120", "203.0.113.0/24"),
            ("10.1.2.3/8", "10.0.0.0/8"),
            ("[2001:DB8:1:2:3::4]", "2001:db8:1:2::/64"),
            ("2001:db8:1:2::/48", "2001:db8:1::/48"),
            ("fe80::7", "fe80::7/128"),
            ("::1", "::1/128"),
        ] {
            assert_eq!(parse_network(typed).unwrap().to_string(), meant);
        }
        assert_eq!(["Ada", "10.0.0.1/33", ""].map(parse_network), [None; 3]);
    }
}
