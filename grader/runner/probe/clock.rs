//! The CPU time of this process, in microseconds.

#[cfg(unix)]
pub fn cpu_time() -> u64 {
    unsafe extern "C" {
        safe fn clock() -> usize;
    }
    // POSIX fixes the unit.
    clock() as u64
}

#[cfg(windows)]
pub fn cpu_time() -> u64 {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentProcess() -> isize;
        safe fn GetProcessTimes(
            process: isize,
            created: &mut u64,
            exited: &mut u64,
            kernel: &mut u64,
            user: &mut u64,
        ) -> i32;
    }
    let (mut kernel, mut user) = (0, 0);
    GetProcessTimes(GetCurrentProcess(), &mut 0, &mut 0, &mut kernel, &mut user);
    (kernel + user) / 10
}
