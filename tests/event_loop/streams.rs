//! Sockets, pipes and listeners. The kernel reports only edges, so the loop must remember the rest.

use std::io::{IoSlice, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::thread;

use socket2::{Domain, Socket, Type};
use tinynode::event_loop::Phase::{Check, Close, Pending, Poll};
use tinynode::event_loop::{Chunk, Id, StreamKind};

use crate::harness::{Rig, Seen, events, pattern, phases, received};

/// More than any kernel buffer takes at once.
const LARGE: usize = 16 << 20;

fn listen(rig: &Rig) -> (Id, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    (rig.event_loop.open_listener("TCPServerWrap", OwnedFd::from(listener).into(), StreamKind::Tcp).unwrap(), address)
}

/// Returns the stream and the request for its connection.
fn connect(rig: &Rig, address: SocketAddr) -> (Id, Id) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM.nonblocking(), None).unwrap();
    assert_eq!(socket.connect(&address.into()).unwrap_err().raw_os_error(), Some(libc::EINPROGRESS));
    let stream = rig.adopt(StreamKind::Tcp, socket);
    (stream, rig.event_loop.await_connect(stream).unwrap())
}

fn tcp_pair(rig: &Rig) -> (Id, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let theirs = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    (rig.adopt(StreamKind::Tcp, listener.accept().unwrap().0), theirs)
}

#[test]
fn a_client_and_a_server_on_one_loop_exchange_everything() {
    let rig = Rig::new();
    let (listener, address) = listen(&rig);
    let (client, _) = connect(&rig, address);
    let message = pattern(LARGE);
    rig.write(client, &message);
    rig.event_loop.shutdown(client).unwrap();
    rig.read(client);

    let steps = rig.run_with(|step| match &step.seen {
        Seen::Connection(accepted) => {
            rig.read(*accepted);
            rig.event_loop.close(listener);
        }
        Seen::Data(bytes) if step.id != client => _ = rig.write(step.id, bytes),
        Seen::End if step.id != client => _ = rig.event_loop.shutdown(step.id).unwrap(),
        Seen::Failed(errno) => panic!("errno {errno}"),
        _ => {}
    });
    assert!(received(&steps, client) == message);
    assert_eq!(steps.iter().filter(|step| step.seen == Seen::End).count(), 2);
}

#[test]
fn a_refused_connection_fails_its_request() {
    let rig = Rig::new();
    // Bound and not listening, so no other process can take the port.
    let reserved = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    reserved.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let (_, request) = connect(&rig, reserved.local_addr().unwrap().as_socket().unwrap());
    assert_eq!(events(&rig.run()), [(request, Seen::Failed(libc::ECONNREFUSED))]);
}

#[test]
fn a_listener_accepts_its_whole_backlog_one_per_turn() {
    let rig = Rig::new();
    let (listener, address) = listen(&rig);
    let _clients = [(); 3].map(|()| TcpStream::connect(address).unwrap());
    let mut waiting = 3;
    let steps = rig.run_with(|step| {
        assert!(matches!(step.seen, Seen::Connection(_)));
        waiting -= 1;
        rig.event_loop.set_referenced(listener, waiting > 0);
    });
    assert_eq!(phases(&steps), [(1, Poll), (2, Poll), (3, Poll)]);
}

#[test]
fn the_end_is_seen_when_it_shares_an_edge_with_the_data() {
    let rig = Rig::new();
    let (stream, mut peer) = tcp_pair(&rig);
    peer.write_all(b"last words").unwrap();
    drop(peer);
    rig.read(stream);
    assert_eq!(events(&rig.run()), [(stream, Seen::Data(b"last words".to_vec())), (stream, Seen::End)]);
}

#[test]
fn data_behind_an_urgent_byte_is_read_without_a_new_edge() {
    let rig = Rig::new();
    let (stream, peer) = tcp_pair(&rig);
    peer.set_nodelay(true).unwrap();
    let peer = Socket::from(peer);
    peer.send(b"before ").unwrap();
    peer.send_out_of_band(b"!").unwrap();
    peer.send(b"after").unwrap();
    rig.read(stream);
    let steps = rig.run_with(|step| {
        if matches!(&step.seen, Seen::Data(bytes) if bytes.ends_with(b"after")) {
            rig.event_loop.close(stream);
        }
    });
    assert_eq!(received(&steps, stream), b"before after");
}

#[test]
fn a_reset_fails_the_read() {
    let rig = Rig::new();
    let (stream, peer) = tcp_pair(&rig);
    Socket::from(peer).set_linger(Some(std::time::Duration::ZERO)).unwrap();
    rig.read(stream);
    assert_eq!(events(&rig.run()), [(stream, Seen::Failed(libc::ECONNRESET))]);
}

#[test]
fn a_paused_pipe_resumes_without_a_new_edge() {
    let rig = Rig::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    let message = pattern(200_000);
    rustix::pipe::fcntl_setpipe_size(&writer, message.len()).unwrap();
    writer.write_all(&message).unwrap();
    drop(writer);
    let stream = rig.adopt(StreamKind::Pipe, reader);
    rig.read(stream);

    let mut paused = false;
    let steps = rig.run_with(|step| {
        assert_eq!(paused, step.phase == Check, "a paused stream has read");
        if step.seen != Seen::End {
            paused = !paused;
            rig.event_loop.set_reading(stream, !paused).unwrap();
        }
        if paused {
            rig.queue_immediate();
        }
    });
    assert!(received(&steps, stream) == message);
    assert_eq!(steps.last().unwrap().seen, Seen::End);
}

#[test]
fn a_stream_that_never_runs_dry_gets_a_bounded_turn() {
    let rig = Rig::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    let full_read = pattern(64 * 1024);
    rustix::pipe::fcntl_setpipe_size(&writer, 2 * full_read.len()).unwrap();
    writer.write_all(&full_read.repeat(2)).unwrap();
    let stream = rig.adopt(StreamKind::Pipe, reader);
    rig.read(stream);
    rig.queue_immediate();

    let steps = rig.run_with(|step| match step.phase {
        Poll => writer.write_all(&full_read).unwrap(),
        _ => rig.event_loop.close(stream),
    });
    assert_eq!(phases(&steps), [vec![(1, Poll); 32], vec![(1, Check), (1, Close)]].concat());
}

#[test]
fn queued_writes_complete_in_order_and_before_the_shutdown() {
    let rig = Rig::new();
    let (stream, mut peer) = rig.socket_pair();
    let message = pattern(LARGE);
    let (head, tail) = message.split_at(LARGE - 6000);
    let first = rig.write(stream, head).unwrap();
    assert_eq!(rig.event_loop.try_write(stream, &[IoSlice::new(tail)]).unwrap(), 0);
    // More chunks than one system call takes.
    let chunks = tail.chunks(2).map(|chunk| Box::new(chunk.to_vec()) as Chunk).collect();
    let second = rig.event_loop.queue_write(stream, chunks, 0).unwrap();
    let shutdown = rig.event_loop.shutdown(stream).unwrap();

    let reader = thread::spawn(move || {
        let mut all = Vec::new();
        peer.read_to_end(&mut all).unwrap();
        all
    });
    assert_eq!(events(&rig.run()), [first, second, shutdown].map(|request| (request, Seen::Completed)));
    assert!(reader.join().unwrap() == message);
}

#[test]
fn a_shutdown_with_nothing_to_wait_for_completes_in_pending() {
    let rig = Rig::new();
    let (stream, mut peer) = rig.socket_pair();
    rig.event_loop.shutdown(stream).unwrap();
    assert_eq!(phases(&rig.run()), [(1, Pending)]);
    assert_eq!(peer.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_queued_write_fails_when_the_pipe_loses_its_reader() {
    let rig = Rig::new();
    let (reader, writer) = std::io::pipe().unwrap();
    let request = rig.write(rig.adopt(StreamKind::Pipe, writer), &pattern(LARGE)).unwrap();
    drop(reader);
    assert_eq!(events(&rig.run()), [(request, Seen::Failed(libc::EPIPE))]);
}

#[test]
fn closing_frees_the_descriptor_at_once_and_cancels_writes_in_the_close_phase() {
    let rig = Rig::new();
    let (stream, mut peer) = rig.socket_pair();
    let request = rig.write(stream, &pattern(LARGE)).unwrap();
    rig.event_loop.close(stream);
    assert!(peer.read_to_end(&mut Vec::new()).unwrap() < LARGE);
    assert_eq!(rig.event_loop.set_reading(stream, true).unwrap_err().raw_os_error(), Some(libc::EBADF));

    let steps = rig.run();
    assert_eq!(events(&steps), [(request, Seen::Failed(libc::ECANCELED)), (stream, Seen::Closed)]);
    assert_eq!(phases(&steps), [(1, Close); 2]);
}

#[test]
fn a_stream_closed_by_an_earlier_callback_of_its_batch_stays_silent() {
    let rig = Rig::new();
    let mut pairs = [(); 2].map(|()| rig.socket_pair());
    for (stream, peer) in &mut pairs {
        peer.write_all(b"x").unwrap();
        rig.read(*stream);
    }
    let steps = rig.run_with(|_| pairs.iter().for_each(|(stream, _)| rig.event_loop.close(*stream)));
    assert_eq!(phases(&steps), [(1, Poll), (1, Close), (1, Close)]);
}

#[test]
fn a_watcher_reports_input_and_leaves_it_to_its_owner() {
    let rig = Rig::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    let watcher = rig.event_loop.open_watcher("FSEventWrap", OwnedFd::from(reader).into()).unwrap();
    writer.write_all(b"x").unwrap();
    let steps = rig.run_with(|_| rig.event_loop.set_referenced(watcher, false));
    assert_eq!(events(&steps), [(watcher, Seen::Readable)]);
    assert_eq!(rig.event_loop.with_descriptor(watcher, |fd| Ok(rustix::io::read(fd, &mut [0; 8])?)).unwrap(), 1);
}
