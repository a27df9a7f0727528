//! Large blocks come straight from Linux, so that a memory limit holds for the process too.
//!
//! Once glibc has seen a large block freed, it keeps blocks of up to 32 MB on its heap. There they
//! are copied as they grow, and stay resident when they are freed, which can add half to what a
//! search holds. `mallopt` would mend that, but would change the allocator of the whole process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

const LARGE: usize = 1 << 20;
/// No page is smaller, so a mapping is aligned at least so well.
const PAGE: usize = 4096;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

fn is_mapped(size: usize, layout: Layout) -> bool {
    size >= LARGE && layout.align() <= PAGE
}

fn or_null(address: *mut libc::c_void) -> *mut u8 {
    if address == libc::MAP_FAILED { null_mut() } else { address.cast() }
}

// SAFETY: a block's layout says which of the two sources it came from, and each block is resized and
// freed by that source alone.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !is_mapped(layout.size(), layout) {
            return unsafe { System.alloc(layout) };
        }
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        or_null(unsafe { libc::mmap(null_mut(), layout.size(), access, kind, -1, 0) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match is_mapped(layout.size(), layout) {
            true => _ = unsafe { libc::munmap(block.cast(), layout.size()) },
            false => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (is_mapped(layout.size(), layout), is_mapped(size, layout)) {
            (false, false) => unsafe { System.realloc(block, layout, size) },
            (true, true) => or_null(unsafe {
                libc::mremap(block.cast(), layout.size(), size, libc::MREMAP_MAYMOVE)
            }),
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
