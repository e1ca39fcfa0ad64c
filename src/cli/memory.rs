//! glibc keeps all the memory that a grade run or a large file took, unless it is asked to give it back.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn keep_small() {
    const SPARE: i32 = 4 << 20;
    // SAFETY: neither call takes a pointer, and they are made before any other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, SPARE);
        libc::mallopt(libc::M_TRIM_THRESHOLD, SPARE);
    }
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(std::time::Duration::from_secs(5));
            // SAFETY: it takes no pointer, and may be called from any thread.
            unsafe { libc::malloc_trim(0) };
        }
    });
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_small() {}
