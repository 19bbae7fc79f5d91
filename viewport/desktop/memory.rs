//! The memory that this computer allows.

use sysinfo::System;

/// Settles on the memory limit that was `asked` for, or else the default, and returns it.
pub fn limit(asked: Option<usize>) -> usize {
    let limit = asked.unwrap_or_else(default_max_memory);
    // glibc learns to keep freed blocks of up to 32 MiB. That is quicker, but a small limit has no
    // room for them.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if limit < 1 << 30 {
        // SAFETY: it only sets a number that the allocator reads, and takes the allocator's lock.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20) };
    }
    limit
}

/// Half of the least that the machine, the cgroup and the process's own limits allow.
fn default_max_memory() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let limits =
        [Some(system.total_memory()), system.cgroup_limits().map(|limits| limits.total_memory)];
    let least =
        limits.into_iter().chain(process_limits()).flatten().filter(|&bytes| bytes > 0).min();
    least.map_or(coordlife::DEFAULT_MAX_MEMORY, |bytes| {
        usize::try_from(bytes).unwrap_or(usize::MAX) / 2
    })
}

#[cfg(target_os = "linux")]
fn process_limits() -> Vec<Option<u64>> {
    use rustix::process::{Resource, getrlimit};
    // A service or a desktop session has a cgroup of its own, below the one that `sysinfo` reads.
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = std::path::Path::new(
        groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default(),
    );
    let limit = |group| {
        std::fs::read_to_string(
            std::path::Path::new("/sys/fs/cgroup").join(group).join("memory.max"),
        )
    };
    let limits = group.ancestors().map(|group| limit(group).ok()?.trim().parse().ok());
    limits
        .chain([Resource::Data, Resource::As].map(|resource| getrlimit(resource).current))
        .collect()
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> Vec<Option<u64>> {
    Vec::new()
}
