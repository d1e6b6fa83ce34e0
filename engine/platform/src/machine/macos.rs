//! From `sysctl`.

use std::process::Command;

/// With its version.
pub fn system_name() -> Option<String> {
    Some(format!("macOS {}", sysctl("kern.osproductversion")?))
}

/// The rated one. Apple's own processors give none.
pub fn clock_mhz() -> Option<u32> {
    Some((sysctl("hw.cpufrequency")?.parse::<u64>().ok()? / 1_000_000) as u32)
}

pub fn memory_bytes() -> Option<u64> {
    sysctl("hw.memsize")?.parse().ok()
}

fn sysctl(name: &str) -> Option<String> {
    let output = Command::new("/usr/sbin/sysctl").args(["-n", name]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
