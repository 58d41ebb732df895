//! Drives the loop without V8: a recording host, real sockets and pipes, and a fake clock.

mod children;
mod datagrams;
mod harness;
mod phases;
mod streams;
mod threads;
mod timers;
