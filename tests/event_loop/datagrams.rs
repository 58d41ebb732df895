//! UDP sockets.

use std::net::UdpSocket;
use std::os::fd::OwnedFd;

use crate::harness::{Rig, Seen, events};

#[test]
fn a_burst_arrives_whole_over_bounded_turns() {
    let rig = Rig::new();
    let [(sender, from), (receiver, to)] = [(); 2].map(|()| {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        let address = socket.local_addr().unwrap();
        (rig.event_loop.open_datagram(OwnedFd::from(socket).into()), address)
    });
    // The first is empty, which for a stream would mean the end.
    let burst: Vec<_> = (0..40).map(|length| vec![7; length]).collect();
    for bytes in &burst {
        assert_eq!(rig.event_loop.send_datagram(sender, bytes, Some(to)).unwrap(), None);
    }
    rig.event_loop.start_receiving(receiver).unwrap();

    let mut missing = burst.len();
    let steps = rig.run_with(|_| {
        missing -= 1;
        rig.event_loop.set_referenced(receiver, missing > 0);
    });
    let expected: Vec<_> = burst.into_iter().map(|bytes| (receiver, Seen::Datagram(bytes, from))).collect();
    assert_eq!(events(&steps), expected);
    assert!(steps[32].turn > steps[0].turn);
}
