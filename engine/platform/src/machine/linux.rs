//! From the files of `/proc`, `/sys` and `/etc`.

use std::fs::{read_dir, read_to_string};

/// With its version.
pub fn system_name() -> Option<String> {
    let kernel = format!("Linux {}", read_to_string("/proc/sys/kernel/osrelease").ok()?.trim());
    let release = read_to_string("/etc/os-release").unwrap_or_default();
    Some(match values(&release, "PRETTY_NAME", '=').next() {
        Some(distribution) => format!("{}, {kernel}", distribution.trim_matches('"')),
        None => kernel,
    })
}

/// That of the fastest core at this moment.
pub fn clock_mhz() -> Option<u32> {
    let cores = read_dir("/sys/devices/system/cpu/cpufreq").into_iter().flatten().flatten();
    let kilohertz = cores.filter_map(|core| {
        read_to_string(core.path().join("scaling_cur_freq")).ok()?.trim().parse::<u32>().ok()
    });
    kilohertz.max().map(|kilohertz| kilohertz / 1000).or_else(|| {
        let facts = read_to_string("/proc/cpuinfo").ok()?;
        let clocks = values(&facts, "cpu MHz", ':').filter_map(|clock| clock.parse::<f32>().ok());
        clocks.map(|clock| clock.round() as u32).max()
    })
}

pub fn memory_bytes() -> Option<u64> {
    let facts = read_to_string("/proc/meminfo").ok()?;
    let total = values(&facts, "MemTotal", ':').next()?.strip_suffix(" kB")?;
    Some(total.parse::<u64>().ok()? * 1024)
}

fn values<'a>(facts: &'a str, key: &'a str, separator: char) -> impl Iterator<Item = &'a str> {
    let pairs = facts.lines().filter_map(move |line| line.split_once(separator));
    pairs.filter(move |pair| pair.0.trim() == key).map(|pair| pair.1.trim())
}
