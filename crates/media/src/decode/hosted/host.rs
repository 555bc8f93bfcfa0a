//! The host's side: a thread for each decoder.

use std::{
    fs::File,
    io, iter,
    os::{
        fd::{AsFd, FromRawFd, OwnedFd},
        unix::net::UnixStream,
    },
    thread,
};

use gstreamer as gst;
use sendfd::RecvWithFd;

use super::{
    pictures::Lender,
    wire::{Act, Link, Opening, Request},
};
use crate::{
    decode::{init, local::LocalDecoder},
    error::Result,
    system,
};

/// Until the program that started this process closes its input.
pub fn serve() -> ! {
    system::keep_freed_pictures();
    let failed = accept().is_err();
    // SAFETY: ends the process. `exit` would first take the libraries apart under the decoders that still run.
    unsafe { libc::_exit(failed.into()) }
}

fn accept() -> io::Result<()> {
    let control = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut received = [0; 2];
    while control.recv_with_fd(&mut [0], &mut received)? == (1, 2) {
        // SAFETY: both have just been opened for this process, and nothing else knows them.
        let [socket, memory] = received.map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor) });
        thread::spawn(move || {
            // It always ends in an error, when the other side has no more need of it.
            decode(Link::new(socket.into()), memory.into()).ok();
            system::return_free_memory();
        });
    }
    Ok(())
}

fn decode(mut link: Link, memory: File) -> io::Result<()> {
    let opened = open(link.receive()?.0);
    link.send(&opened.as_ref().map(|(decoder, _)| decoder.reports_colour), &[])?;
    let (mut decoder, mut caps) = opened.map_err(io::Error::other)?;
    let mut pictures = Lender::new(memory);
    loop {
        let (Request { act, given_back }, packet) = link.receive()?;
        pictures.take_back(&given_back);
        match act {
            Act::Push { label, flags, caps: changed } => {
                if let Some(changed) = changed {
                    caps = changed.parse().map_err(io::Error::other)?;
                }
                let mut buffer = gst::Buffer::from_mut_slice(packet);
                let flags = gst::BufferFlags::from_bits_truncate(flags) - gst::BufferFlags::TAG_MEMORY;
                buffer.make_mut().set_flags(flags);
                decoder.push(buffer, &caps, label);
            }
            Act::Finish => decoder.finish(),
            Act::Reset => decoder.reset(),
        }
        let placed = iter::from_fn(|| decoder.take()).map(|picture| pictures.lend(&picture));
        link.send(&placed.collect::<io::Result<Vec<_>>>()?, &[])?;
    }
}

fn open(Opening { caps, threads, niceness }: Opening) -> Result<(LocalDecoder, gst::Caps)> {
    init()?;
    system::lower_this_thread(niceness - system::niceness());
    let caps = caps.parse()?;
    Ok((LocalDecoder::new(&caps, threads)?, caps))
}
