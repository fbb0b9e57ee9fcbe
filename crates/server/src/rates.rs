//! Rate limits. A whole mobile network may share one address, so an address alone gets a loose
//! limit, and the tight ones are for one name or one player.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    time::{Duration, Instant},
};

use dobbar_sync::Reason;
use parking_lot::Mutex;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Rate {
    SignUps(IpAddr),
    Attempts(IpAddr),
    /// Wrong passwords or codes for a name, from one address and from all of them.
    Guesses(String, IpAddr),
    AllGuesses(String),
    Requests(i64),
    /// Thousands of moves that a player has sent to be replayed.
    Replays(i64),
}

impl Rate {
    /// How many may come at once, and how long each takes to be allowed again.
    fn allowance(&self) -> (u32, Duration) {
        match self {
            Self::SignUps(_) => (200, Duration::from_secs(3)),
            Self::Attempts(_) => (1000, Duration::from_millis(100)),
            Self::Guesses(..) => (10, Duration::from_secs(90)),
            Self::AllGuesses(_) => (100, Duration::from_secs(30)),
            Self::Requests(_) => (1000, Duration::from_millis(200)),
            // At once, ten years of a strong player's days.
            Self::Replays(_) => (32_000, Duration::from_millis(20)),
        }
    }
}

/// For each rate, when all that has been spent is allowed again.
#[derive(Default)]
pub struct Rates(Mutex<HashMap<Rate, Instant>>);

impl Rates {
    pub fn spend(&self, rate: Rate, cost: u32) -> Result<(), Reason> {
        let ((burst, each), now) = (rate.allowance(), Instant::now());
        let mut clear_at = self.0.lock();
        // Forget those that have cleared whenever the table would otherwise grow.
        if clear_at.len() == clear_at.capacity() {
            clear_at.retain(|_, at| *at > now);
            let kept = clear_at.len();
            clear_at.reserve(kept);
        }
        let at = clear_at.entry(rate).or_insert(now);
        let later = (*at).max(now) + each * cost;
        if later > now + each * burst {
            return Err(Reason::SlowDown);
        }
        *at = later;
        Ok(())
    }

    /// A guess is paid for before it is checked, so that many at once cannot slip through.
    pub fn refund(&self, rate: &Rate) {
        if let Some(at) = self.0.lock().get_mut(rate) {
            *at = at.checked_sub(rate.allowance().1).unwrap_or(*at);
        }
    }
}

/// The last address before our own proxies. Anything further left is the caller's own claim.
/// Whatever connects from this machine is the owner's, so it is trusted without being named.
/// An IPv6 network counts as one address, since each subscriber has a whole one.
pub fn caller(peer: IpAddr, forwarded_for: &str, trusted: &[IpAddr]) -> IpAddr {
    let mut hops = forwarded_for.rsplit(',').map_while(|hop| hop.trim().parse::<IpAddr>().ok());
    let mut caller = peer.to_canonical();
    while let Some(hop) = hops.next().filter(|_| caller.is_loopback() || trusted.contains(&caller))
    {
        caller = hop.to_canonical();
    }
    match caller {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

#[test]
fn only_loopback_or_a_trusted_proxy_is_believed() {
    let ip = |text: &str| text.parse::<IpAddr>().unwrap();
    let proxy = [ip("10.0.0.1")];
    assert_eq!(caller(ip("::1"), "192.0.2.1, 10.0.0.1", &proxy), ip("192.0.2.1"));
    assert_eq!(caller(ip("10.0.0.2"), "192.0.2.1", &proxy), ip("10.0.0.2"));
    assert_eq!(caller(ip("127.0.0.1"), "192.0.2.9, 192.0.2.1", &proxy), ip("192.0.2.1"));
    assert_eq!(caller(ip("::ffff:127.0.0.1"), "2001:db8::7", &proxy), ip("2001:db8::"));
    assert_eq!(caller(ip("192.0.2.1"), "192.0.2.9", &proxy), ip("192.0.2.1"));
    assert_eq!(caller(ip("127.0.0.1"), "192.0.2.9, junk", &proxy), ip("127.0.0.1"));
}
