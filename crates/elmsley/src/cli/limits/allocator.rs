//! Counts memory where it is taken, so that the limit holds for code that never asks.

// An allocator cannot be written without it.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::account;
use super::spare_blocks::Size;

/// A thread adds to the shared count only in steps of this size, so that threads do not contend for it.
const STEP_BYTES: u64 = 256 << 10;

thread_local! {
    static UNCOUNTED: Cell<i64> = const { Cell::new(0) };
    static IS_EXEMPT: Cell<bool> = const { Cell::new(false) };
}

/// The system's allocator, with spare blocks. It charges each thread's memory to an account.
pub struct CountingAllocator;

/// For a little work that must not be held part way, because it has a lock that ending the command needs.
pub(in crate::cli) fn without_ceiling<T>(work: impl FnOnce() -> T) -> T {
    let was_exempt = IS_EXEMPT.replace(true);
    let result = work();
    IS_EXEMPT.set(was_exempt);
    result
}

/// With the header and the rounding that a usual `malloc` adds, which matter when the blocks are small.
#[inline]
fn cost(size: usize) -> i64 {
    ((size as u64 + 23) & !15) as i64
}

#[inline]
fn count(change: i64) {
    let uncounted = UNCOUNTED.get().wrapping_add(change);
    if uncounted.unsigned_abs() < STEP_BYTES { UNCOUNTED.set(uncounted) } else { settle(uncounted) }
}

#[cold]
fn settle(change: i64) {
    UNCOUNTED.set(0);
    account::charge(change, !IS_EXEMPT.get());
}

/// Rust aborts when the system has no more to give, which would name no cause and leave files half written.
#[inline]
fn given(block: *mut u8) -> *mut u8 {
    if block.is_null() && !IS_EXEMPT.get() {
        account::note_refusal_by_system();
    }
    block
}

/// # Safety
/// As for [`GlobalAlloc::alloc`].
#[inline(never)]
unsafe fn from_system(layout: Layout) -> *mut u8 {
    count(cost(layout.size()));
    given(unsafe { System.alloc(layout) })
}

/// # Safety
/// As for [`GlobalAlloc::dealloc`].
#[inline(never)]
unsafe fn to_system(block: *mut u8, layout: Layout) {
    count(-cost(layout.size()));
    unsafe { System.dealloc(block, layout) }
}

// SAFETY: a small block always goes to and from `System` with the layout of its `Size`, which is at least as large and
// as aligned as the one asked for. Any other goes with its own. Nothing here unwinds or allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Size::for_layout(layout) {
            Some(size) => size.take_spare().unwrap_or_else(|| unsafe { from_system(size.layout()) }),
            None => unsafe { from_system(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if Size::for_layout(layout).is_none() {
            count(cost(layout.size()));
            return given(unsafe { System.alloc_zeroed(layout) });
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match Size::for_layout(layout) {
            Some(size) if unsafe { size.keep(block) } => {}
            size => unsafe { to_system(block, size.map_or(layout, Size::layout)) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (Size::for_layout(layout), Size::for_layout(wanted)) {
            (None, None) => {
                count(cost(size).wrapping_sub(cost(layout.size())));
                given(unsafe { System.realloc(block, layout, size) })
            }
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(wanted);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
