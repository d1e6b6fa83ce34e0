//! From the registry and the kernel.

#![expect(unsafe_code)]

use std::ptr::null_mut;
use windows_sys::Win32::System::Registry::{HKEY_LOCAL_MACHINE, RRF_RT_ANY, RegGetValueW};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

const FIRST_BUILD_OF_11: u32 = 22_000;

/// With its version.
pub fn system_name() -> Option<String> {
    let text = |name| {
        let words = registry(r"SOFTWARE\Microsoft\Windows NT\CurrentVersion", name)?;
        Some(String::from_utf16_lossy(&words).trim_end_matches('\0').to_owned())
    };
    let (name, build) = (text("ProductName")?, text("CurrentBuildNumber")?.parse::<u32>().ok()?);
    // Its registry still says 10.
    let name = if build < FIRST_BUILD_OF_11 { name } else { name.replace("s 10", "s 11") };
    Some(format!("{name}, build {build}"))
}

/// The rated one.
pub fn clock_mhz() -> Option<u32> {
    let words = registry(r"HARDWARE\DESCRIPTION\System\CentralProcessor\0", "~MHz")?;
    words.first().copied().map(u32::from)
}

pub fn memory_bytes() -> Option<u64> {
    let length = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status = MEMORYSTATUSEX { dwLength: length, ..Default::default() };
    // SAFETY: `status` is as long as it says.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullTotalPhys)
}

/// A short value of the local machine's, in 16-bit words.
fn registry(key: &str, name: &str) -> Option<Vec<u16>> {
    let [key, name] = [key, name].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
    let mut words = [0_u16; 128];
    let mut bytes = size_of_val(&words) as u32;
    // SAFETY: both names end in a zero, and `words` holds `bytes`.
    let failure = unsafe {
        let (key, name, data) = (key.as_ptr(), name.as_ptr(), words.as_mut_ptr().cast());
        RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_ANY, null_mut(), data, &mut bytes)
    };
    (failure == 0).then(|| words[..bytes as usize / 2].to_vec())
}
