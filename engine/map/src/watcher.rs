//! Bakes a map while it is in use, and compiles it again whenever it is saved.

use crate::loader::{Loaded, Loader};
use anyhow::Result;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant, SystemTime};

const POLL: Duration = Duration::from_millis(250);

pub enum Update {
    /// The file has changed. It may have no lighting yet.
    Compiled(Loaded),
    /// The same map as before, with its lighting.
    Lit(Loaded),
    /// The last good one stays in use.
    Failed(anyhow::Error),
}

pub struct Watcher {
    loader: Loader,
    /// The file's stamp when it was last compiled, and when it was last looked at.
    stamps: [Option<(SystemTime, u64)>; 2],
    polled: Instant,
    /// Its updates, and the bits of the share that is done. Dropping it ends its thread's work.
    job: Option<(Receiver<Update>, Arc<AtomicU32>)>,
}

impl Watcher {
    /// Opens the map, which has its lighting only if that was cached.
    pub fn open(loader: Loader) -> Result<(Self, Loaded)> {
        let (stamps, loaded) = ([loader.stamp(); 2], loader.open()?);
        let mut watcher = Self { loader, stamps, polled: Instant::now(), job: None };
        if loaded.lighting.is_none() {
            watcher.start(Some(loaded.clone()))?;
        }
        Ok((watcher, loaded))
    }

    /// The share of the work that is done, while there is any.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|(_, done)| f32::from_bits(done.load(Ordering::Relaxed)))
    }

    /// Call it often.
    pub fn poll(&mut self) -> Option<Update> {
        if self.polled.elapsed() >= POLL {
            let stamp = self.loader.stamp();
            // An editor may take a moment to write, or remove the file first.
            let is_settled =
                std::mem::replace(&mut self.stamps[1], stamp) == stamp && stamp.is_some();
            self.polled = Instant::now();
            if is_settled && std::mem::replace(&mut self.stamps[0], stamp) != stamp {
                return self.start(None).err().map(Update::Failed);
            }
        }
        let update = self.job.as_ref()?.0.try_recv();
        self.job.take_if(|_| matches!(update, Err(TryRecvError::Disconnected)));
        update.ok()
    }

    /// In threads of its own, since the frames need the others.
    fn start(&mut self, opened: Option<Loaded>) -> Result<()> {
        let (loader, (sender, receiver), done) = (self.loader.clone(), channel(), Arc::default());
        let shared: Weak<AtomicU32> = Arc::downgrade(&done);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        pool.spawn(move || {
            let compile =
                || loader.open().inspect(|it| drop(sender.send(Update::Compiled(it.clone()))));
            let progress = |share: f32| {
                shared
                    .upgrade()
                    .inspect(|it| it.store(share.to_bits(), Ordering::Relaxed))
                    .is_some()
            };
            let update = match opened.map_or_else(compile, Ok) {
                Ok(loaded) if loaded.lighting.is_some() => return,
                Ok(loaded) => Update::Lit(loader.bake(loaded, &progress)),
                Err(error) => Update::Failed(error),
            };
            // Nobody listens any more if the map has been left, or saved again.
            let _ = sender.send(update);
        });
        self.job = Some((receiver, done));
        Ok(())
    }
}
