//! Built-in files that are decoded after the first frame, unless that frame needs them.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, Weak};

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// A value that is made when it is first used, or when a [`Backlog`] gets to it. Clones share it.
pub struct Deferred<T>(Arc<Lazy<T>>);

impl<T> Deferred<T> {
    pub fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }
}

impl<T: Send + 'static> From<T> for Deferred<T> {
    fn from(value: T) -> Self {
        Self::new(|| value)
    }
}

impl<T> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Deferred<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

trait Chore: Send + Sync {
    fn finish(&self);
}

impl<T: Send + Sync> Chore for Lazy<T> {
    fn finish(&self) {
        LazyLock::force(self);
    }
}

/// A queue, which clones share, of deferred values that are best made before they are needed.
#[derive(Clone, Default)]
pub struct Backlog(Arc<Mutex<VecDeque<Weak<dyn Chore>>>>);

impl Backlog {
    pub fn add<T: Send + Sync + 'static>(&self, value: &Deferred<T>) {
        let mut chores = self.0.lock().expect("no holder panics");
        chores.retain(|chore| chore.strong_count() > 0);
        chores.push_back(Arc::downgrade(&value.0) as Weak<dyn Chore>);
    }

    /// Takes the oldest, and makes it if it is still held and not yet made. False if there was none.
    pub fn finish_one(&self) -> bool {
        let chore = self.0.lock().expect("no holder panics").pop_front();
        chore.map(|chore| chore.upgrade().inspect(|chore| chore.finish())).is_some()
    }

    pub fn finish_all(&self) {
        while self.finish_one() {}
    }
}

impl fmt::Debug for Backlog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Backlog")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    #[test]
    fn each_value_is_made_once_when_used_or_reached_and_never_once_dropped() {
        let (backlog, (maker, made)) = (Backlog::default(), mpsc::channel());
        let [used, waiting, dropped] = ["used", "waiting", "dropped"].map(|name| {
            let maker = maker.clone();
            let value = Deferred::new(move || maker.send(name).map(|()| name).unwrap());
            backlog.add(&value);
            value
        });
        drop(dropped);
        assert_eq!(*used.clone(), "used");
        assert_eq!(Vec::from_iter(made.try_iter()), ["used"]);
        backlog.finish_all();
        assert_eq!(Vec::from_iter(made.try_iter()), ["waiting"]);
        assert_eq!((*waiting, backlog.finish_one()), ("waiting", false));
    }
}
