//! Sound through `waveOut`, which every Windows has. rodio's back end imports parts of Windows 8.

#![expect(unsafe_code)]

use super::StreamFault;
use anyhow::{Result, ensure};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use windows_sys::Win32::Media::Audio::*;
use windows_sys::Win32::System::Threading::{
    CreateEventW, GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL,
    WaitForSingleObject,
};

/// Windows mixes 10 ms at a time and returns a buffer late, so two are not enough.
const BUFFERS: usize = 4;
const HEADER_SIZE: u32 = size_of::<WAVEHDR>() as u32;
/// Between looks at whether to stop, if the device returns nothing.
const WAIT_MS: u32 = 50;

pub struct Speaker {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub fn open(
        rate: u32,
        period: u32,
        mut samples: impl Iterator<Item = f32> + Send + 'static,
        on_fault: impl Fn(StreamFault) + Send + 'static,
    ) -> Result<Self> {
        let (mut queue, stop) = (Queue::open(rate, period)?, Arc::new(AtomicBool::new(false)));
        let stopped = stop.clone();
        let thread = thread::Builder::new().name("waveOut".into()).spawn(move || {
            // SAFETY: the handle stands for this thread.
            unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) };
            while !stopped.load(Relaxed) {
                queue.refill(&mut samples).unwrap_or_else(&on_fault);
                queue.wait();
            }
        })?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

/// A ring of buffers, each of which is ours or queued on the device.
struct Queue {
    device: HWAVEOUT,
    /// Set when a buffer comes back.
    returned: OwnedHandle,
    /// Windows writes to these, so they are reached only through raw pointers.
    headers: [*mut WAVEHDR; BUFFERS],
    /// Buffers written so far.
    written: usize,
    _memory: Vec<(Box<WAVEHDR>, Vec<i16>)>,
}

// SAFETY: the pointers lead into `_memory`, and any thread may use the device.
unsafe impl Send for Queue {}

impl Queue {
    fn open(rate: u32, period: u32) -> Result<Self> {
        let format = WAVEFORMATEX {
            wFormatTag: WAVE_FORMAT_PCM as u16,
            nChannels: 2,
            nSamplesPerSec: rate,
            nAvgBytesPerSec: 4 * rate,
            nBlockAlign: 4,
            wBitsPerSample: 16,
            cbSize: 0,
        };
        let mut memory =
            vec![(Box::new(WAVEHDR::default()), vec![0; 2 * period as usize]); BUFFERS];
        let mut device = null_mut();
        // SAFETY: the event is checked before it is owned, and each header points to samples of the
        // length that it states. Neither moves, and `drop` takes them back from Windows.
        unsafe {
            let event = CreateEventW(null(), 0, 0, null());
            ensure!(!event.is_null(), "out of handles");
            let returned = OwnedHandle::from_raw_handle(event);
            let error =
                waveOutOpen(&mut device, WAVE_MAPPER, &format, event as usize, 0, CALLBACK_EVENT);
            ensure!(error == 0, "waveOutOpen failed with {error}");
            let headers = std::array::from_fn(|index| {
                let (header, samples) = &mut memory[index];
                (header.lpData, header.dwBufferLength) = (samples.as_mut_ptr().cast(), 4 * period);
                waveOutPrepareHeader(device, &raw mut **header, HEADER_SIZE);
                &raw mut **header
            });
            Ok(Self { device, returned, headers, written: 0, _memory: memory })
        }
    }

    /// Fills and queues every buffer that the device has finished with.
    fn refill(&mut self, samples: &mut impl Iterator<Item = f32>) -> Result<(), StreamFault> {
        // SAFETY: the header is ours. Windows changes the flags from another thread.
        let is_free =
            |header: *mut WAVEHDR| unsafe { header.read_volatile() }.dwFlags & WHDR_INQUEUE == 0;
        let underran = self.written > 0 && self.headers.into_iter().all(is_free);
        for _ in 0..BUFFERS {
            let header = self.headers[self.written % BUFFERS];
            if !is_free(header) {
                break;
            }
            // SAFETY: Windows does not touch a buffer that is not queued, and this is its length.
            let error = unsafe {
                let WAVEHDR { lpData: start, dwBufferLength: bytes, .. } = *header;
                let buffer = std::slice::from_raw_parts_mut(start.cast(), bytes as usize / 2);
                buffer.fill_with(|| (samples.next().unwrap_or(0.0) * f32::from(i16::MAX)) as i16);
                waveOutWrite(self.device, header, HEADER_SIZE)
            };
            if error != 0 {
                return Err(StreamFault::Error);
            }
            self.written += 1;
        }
        if underran { Err(StreamFault::Underrun) } else { Ok(()) }
    }

    fn wait(&self) {
        // SAFETY: the handle is ours.
        unsafe { WaitForSingleObject(self.returned.as_raw_handle(), WAIT_MS) };
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: after the reset, Windows holds none of the buffers.
        unsafe {
            waveOutReset(self.device);
            for header in self.headers {
                waveOutUnprepareHeader(self.device, header, HEADER_SIZE);
            }
            waveOutClose(self.device);
        }
    }
}
