//! For a program that holds several variants of some code. Each question names one, and how many
//! times it may [`tick`].

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

const MOST_STACK_BYTES: usize = 1 << 19;

static VARIANT: AtomicUsize = AtomicUsize::new(0);
static FUEL: AtomicUsize = AtomicUsize::new(0);
static TICKS: AtomicUsize = AtomicUsize::new(0);
thread_local!(static STACK_TOP: Cell<usize> = const { Cell::new(0) });

pub(crate) fn begin(variant: usize, fuel: usize) {
    VARIANT.store(variant, Ordering::Relaxed);
    FUEL.store(fuel, Ordering::Relaxed);
    TICKS.store(0, Ordering::Relaxed);
}

#[inline(never)]
pub fn current() -> usize {
    VARIANT.load(Ordering::Relaxed)
}

/// Ends a call that has run long or gone deep, at the same point on every run.
#[inline(never)]
pub fn tick() {
    let ticks = TICKS.fetch_add(1, Ordering::Relaxed);
    let here = &raw const ticks as usize;
    STACK_TOP.set(STACK_TOP.get().max(here));
    assert!(ticks <= FUEL.load(Ordering::Relaxed) && STACK_TOP.get() - here <= MOST_STACK_BYTES);
}
