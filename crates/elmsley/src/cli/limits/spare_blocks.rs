//! Small blocks that a thread has freed, kept for it to use again.
//!
//! Searches and sweeps make and drop short lists all the time. Going to the system for each took a sixth of their time.

// A list that is threaded through freed blocks cannot be written without it.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::Cell;
use std::ptr::null_mut;

const GRAIN: usize = 16;
const SIZES: usize = 32;
/// So a thread keeps at most about half a megabyte.
const MOST_OF_A_SIZE: u32 = 64;
/// A usual `malloc` adds this and then rounds up to the grain, so these sizes waste nothing.
const HEADER: usize = 8;

struct Spares {
    /// Each block begins with the address of the next.
    first: Cell<*mut u8>,
    count: Cell<u32>,
}

thread_local! {
    static SPARES: [Spares; SIZES] =
        const { [const { Spares { first: Cell::new(null_mut()), count: Cell::new(0) } }; SIZES] };
}

/// One of the sizes in which small blocks are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size(usize);

impl Size {
    #[inline(always)]
    pub fn for_layout(layout: Layout) -> Option<Size> {
        let index = (layout.size() + HEADER - 1) / GRAIN;
        (index < SIZES && layout.align() <= HEADER).then_some(Size(index))
    }

    /// What the system is asked for.
    #[inline(always)]
    pub fn layout(self) -> Layout {
        // SAFETY: the alignment is a power of two, and the size is a few hundred bytes at most.
        unsafe { Layout::from_size_align_unchecked((self.0 + 1) * GRAIN - HEADER, HEADER) }
    }

    #[inline(always)]
    pub fn take_spare(self) -> Option<*mut u8> {
        SPARES.with(|spares| {
            let Spares { first, count } = &spares[self.0];
            count.set(count.get().checked_sub(1)?);
            // SAFETY: the list is not empty, and `keep` wrote an address at the start of each block in it.
            Some(first.replace(unsafe { first.get().cast::<*mut u8>().read() }))
        })
    }

    /// False if there are enough already.
    ///
    /// # Safety
    /// The block was made with [`Size::layout`], and nothing uses it any more.
    #[inline(always)]
    pub unsafe fn keep(self, block: *mut u8) -> bool {
        SPARES.with(|spares| {
            let Spares { first, count } = &spares[self.0];
            let has_room = count.get() < MOST_OF_A_SIZE;
            if has_room {
                count.set(count.get() + 1);
                // SAFETY: even the smallest size has room and alignment for an address.
                unsafe { block.cast::<*mut u8>().write(first.replace(block)) };
            }
            has_room
        })
    }
}

#[cfg(test)]
mod tests {
    use std::alloc::GlobalAlloc;

    use elmsley_core::random::Random;

    use super::super::CountingAllocator;
    use super::*;

    #[test]
    fn blocks_of_any_size_keep_their_bytes_while_others_come_and_go() {
        let (mut random, mut held) = (Random::new(1), Vec::<(*mut u8, Layout, u8)>::new());
        for turn in 0..20_000_u32 {
            let (size, mark) = (1 + random.index(600), turn as u8);
            // SAFETY: each block is used within its size, and handed back with the layout that it has.
            unsafe {
                let bytes = |block: *mut u8, size| std::slice::from_raw_parts(block, size);
                let (block, layout) = if held.len() > random.index(400) {
                    let (old, layout, mark) = held.swap_remove(random.index(held.len()));
                    assert!(bytes(old, layout.size()).iter().all(|&byte| byte == mark));
                    if turn % 2 == 0 {
                        CountingAllocator.dealloc(old, layout);
                        continue;
                    }
                    let block = CountingAllocator.realloc(old, layout, size);
                    assert!(bytes(block, size.min(layout.size())).iter().all(|&byte| byte == mark));
                    (block, Layout::from_size_align(size, layout.align()).unwrap())
                } else {
                    let layout = Layout::from_size_align(size, 1 << random.index(7)).unwrap();
                    let block = CountingAllocator.alloc_zeroed(layout);
                    assert!(bytes(block, size).iter().all(|&byte| byte == 0));
                    (block, layout)
                };
                assert!(block.addr().is_multiple_of(layout.align()));
                block.write_bytes(mark, size);
                held.push((block, layout, mark));
            }
        }
    }
}
