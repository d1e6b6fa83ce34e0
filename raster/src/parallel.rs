//! Runs one job on several threads at once, without allocating.

use std::sync::{Mutex, PoisonError};

/// Calls `job` with each of the `workers`, in parallel as far as rayon has threads free.
///
/// Jobs take their work from a shared queue, so one that starts late simply finds none left.
pub fn run<W: Send>(workers: &mut [W], job: &(impl Fn(&mut W) + Sync)) {
    if let [only] = workers {
        return job(only);
    }
    let (some, others) = workers.split_at_mut(workers.len() / 2);
    rayon::join(|| run(some, job), || run(others, job));
}

/// Calls `job` once for each of `items`, with whichever worker is free.
pub fn for_each<W: Send, T>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    job: impl Fn(&mut W, T) + Sync,
) {
    let queue = Mutex::new(items);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    run(workers, &|worker| std::iter::from_fn(next).for_each(|item| job(worker, item)));
}
