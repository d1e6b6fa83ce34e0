//! What the processor calls itself.

/// Its model, or failing that its architecture.
pub fn processor_name() -> String {
    let name = brand().or_else(from_linux).unwrap_or_else(|| std::env::consts::ARCH.into());
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn brand() -> Option<String> {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::__cpuid;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::__cpuid;

    const HIGHEST_LEAF: u32 = 0x8000_0000;
    const BRAND_LEAVES: [u32; 3] = [0x8000_0002, 0x8000_0003, 0x8000_0004];
    (__cpuid(HIGHEST_LEAF).eax >= BRAND_LEAVES[2]).then(|| {
        let words = BRAND_LEAVES.map(__cpuid).map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
        String::from_utf8_lossy(bytemuck::bytes_of(&words)).replace('\0', " ")
    })
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn brand() -> Option<String> {
    None
}

fn from_linux() -> Option<String> {
    let facts = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let mut facts = facts.lines().filter_map(|line| line.split_once(':'));
    let (_, name) = facts.find(|(key, _)| ["model name", "Model"].contains(&key.trim()))?;
    Some(name.into())
}
