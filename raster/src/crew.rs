//! Runs one job on several threads at once, without allocating.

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
