//! The table of all that callers own.
//!
//! A handle looks like a pointer, but is a slot's index and a count of the slot's uses. So a stale or
//! made-up handle is found out with no read of the memory that it seems to point to.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};

use crate::status::{Outcome, SfStatus, fail, guard};

/// An opaque type of the header, and what stands behind it.
pub(crate) trait Handle {
    type Target: Any + Send;
    const NAME: &str;
}

const PAGE: usize = 1024;
const SLOTS: usize = PAGE * PAGE;

/// A cache line each, so that games on different threads do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Slot {
    /// The handle that it answers to, or 0. It changes only under the lock.
    handle: AtomicUsize,
    content: Mutex<Content>,
}

type Content = Option<Box<dyn Any + Send>>;

/// Pages never move or go, so a lookup takes only its own slot's lock.
static PAGES: [OnceLock<Box<[Slot]>>; PAGE] = [const { OnceLock::new() }; PAGE];

struct Supply {
    slots_used: usize,
    /// The next handle of each free slot.
    free: Vec<usize>,
}

static SUPPLY: Mutex<Supply> = Mutex::new(Supply { slots_used: 0, free: Vec::new() });

fn supply() -> MutexGuard<'static, Supply> {
    SUPPLY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A handle is `(uses * SLOTS + index) * 2 + 1`. It is odd, and so never an object's address.
fn index_of(handle: usize) -> usize {
    handle / 2 % SLOTS
}

pub(crate) fn count() -> usize {
    let supply = supply();
    supply.slots_used - supply.free.len()
}

fn insert(content: Box<dyn Any + Send>) -> Outcome<usize> {
    let mut supply = supply();
    let handle = match supply.free.pop() {
        Some(handle) => handle,
        None if supply.slots_used == SLOTS => {
            return fail!(
                Invalid,
                "there are {SLOTS} handles already: free those that are done with"
            );
        }
        None => {
            supply.slots_used += 1;
            (SLOTS + supply.slots_used - 1) * 2 + 1
        }
    };
    let index = index_of(handle);
    let page = PAGES[index / PAGE].get_or_init(|| (0..PAGE).map(|_| Slot::default()).collect());
    let slot = &page[index % PAGE];
    let mut place = slot.content.lock().unwrap_or_else(PoisonError::into_inner);
    *place = Some(content);
    slot.handle.store(handle, Relaxed);
    Ok(handle)
}

#[cold]
fn refuse<T>(name: &str, handle: usize) -> Outcome<T> {
    match handle {
        0 => fail!(Null, "the {name} is null"),
        _ => fail!(BadHandle, "that is no {name}: it has been freed, or never was one"),
    }
}

#[inline]
fn lock<H: Handle>(
    handle: *const H,
    is_freeing: bool,
) -> Outcome<(&'static Slot, MutexGuard<'static, Content>)> {
    let (handle, name) = (handle.addr(), H::NAME);
    let index = index_of(handle);
    let answers = |slot: &Slot| handle != 0 && slot.handle.load(Relaxed) == handle;
    // Asked before locking too, so that a stale handle never makes the slot's new owner busy.
    let slot = PAGES[index / PAGE].get().map(|page| &page[index % PAGE]).filter(|it| answers(it));
    let Some(slot) = slot else { return refuse(name, handle) };
    let content = match slot.content.try_lock() {
        Ok(content) => content,
        Err(TryLockError::Poisoned(poisoned)) if is_freeing => poisoned.into_inner(),
        Err(TryLockError::Poisoned(_)) => {
            return fail!(Panic, "a bug in Surefoot has broken the {name}: it can only be freed");
        }
        Err(TryLockError::WouldBlock) => {
            return fail!(
                Busy,
                "the {name} is in use, by another thread or by the call that called back"
            );
        }
    };
    if answers(slot) { Ok((slot, content)) } else { refuse(name, handle) }
}

/// Lends what a handle stands for.
#[inline]
pub(crate) fn borrow<H: Handle, T>(
    handle: *const H,
    body: impl FnOnce(&mut H::Target) -> Outcome<T>,
) -> Outcome<T> {
    match lock(handle, false)?.1.as_mut().and_then(|content| content.downcast_mut()) {
        Some(target) => body(target),
        None => refuse(H::NAME, handle.addr()),
    }
}

/// The whole of an exported function that works on one handle.
#[inline]
pub(crate) fn with<H: Handle>(
    handle: *const H,
    body: impl FnOnce(&mut H::Target) -> Outcome,
) -> SfStatus {
    guard(|| borrow(handle, body))
}

/// The whole of an exported function that makes a handle. It is null after a failure.
pub(crate) unsafe fn create<H: Handle>(
    out: *mut *mut H,
    make: impl FnOnce() -> Outcome<H::Target>,
) -> SfStatus {
    guard(|| {
        let out = crate::pointers::out(out)?;
        out.set(std::ptr::null_mut())?;
        out.set(std::ptr::without_provenance_mut(insert(Box::new(make()?))?))
    })
}

/// The whole of an exported function that frees a handle. Null is let be, as by `free`.
pub(crate) fn free<H: Handle>(handle: *const H) -> SfStatus {
    guard(|| {
        if handle.is_null() {
            return Ok(());
        }
        let (slot, mut content) = lock(handle, true)?;
        let Some(_freed) = content.take_if(|it| it.is::<H::Target>()) else {
            return refuse(H::NAME, handle.addr());
        };
        slot.handle.store(0, Relaxed);
        slot.content.clear_poison();
        drop(content);
        supply().free.push(handle.addr().wrapping_add(2 * SLOTS));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::status::last_message;

    struct Counter;

    impl Handle for Counter {
        type Target = u32;
        const NAME: &str = "counter";
    }

    fn counter() -> *mut Counter {
        let mut handle = std::ptr::null_mut();
        assert_eq!(unsafe { create(&mut handle, || Ok(0)) }, SfStatus::Ok);
        handle
    }

    // No argument is known to cause a panic, so the tests in C cannot show this.
    #[test]
    fn a_panic_becomes_a_status_and_its_handle_can_only_be_freed() {
        let broken = counter();
        assert_eq!(with(broken, |count| panic!("at {count}")), SfStatus::Panic);
        assert_eq!(unsafe { CStr::from_ptr(last_message()) }, c"a bug in Surefoot: at 0");
        assert_eq!(with(broken, |_| Ok(())), SfStatus::Panic);
        assert_eq!(free(broken), SfStatus::Ok);
        assert_eq!(with(counter(), |_| Ok(())), SfStatus::Ok);
    }

    #[test]
    fn a_handle_is_busy_for_other_threads_while_a_call_has_it() {
        let handle = counter();
        let address = handle.addr();
        let elsewhere = move || free(std::ptr::without_provenance::<Counter>(address));
        let during = borrow(handle, |_| Ok(std::thread::spawn(elsewhere).join().unwrap()));
        assert_eq!(during.unwrap(), SfStatus::Busy);
        assert_eq!(std::thread::spawn(elsewhere).join().unwrap(), SfStatus::Ok);
    }
}
