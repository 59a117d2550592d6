//! Reading and writing the caller's memory.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Outcome, fail};

/// A string that must be there.
pub(crate) unsafe fn text<'a>(name: &str, text: *const c_char) -> Outcome<&'a str> {
    optional_text(name, text)?.map_or_else(|| fail!(Null, "the {name} is null"), Ok)
}

pub(crate) unsafe fn optional_text<'a>(
    name: &str,
    text: *const c_char,
) -> Outcome<Option<&'a str>> {
    match (!text.is_null()).then(|| CStr::from_ptr(text).to_str()).transpose() {
        Ok(text) => Ok(text),
        Err(cause) => fail!(Invalid, "the {name} is not UTF-8: {cause}"),
    }
}

/// The lines of a string that may be null, without the blank ones.
pub(crate) unsafe fn lines<'a>(name: &str, text: *const c_char) -> Outcome<Vec<&'a str>> {
    let lines = optional_text(name, text)?.unwrap_or_default().lines();
    Ok(lines.map(str::trim).filter(|line| !line.is_empty()).collect())
}

/// An array of a type that never grows. An empty one may be null.
pub(crate) unsafe fn slice<'a, T>(name: &str, first: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if first.is_null() {
        return fail!(Null, "the {name} is null");
    }
    if !first.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        return fail!(Invalid, "the {name} is misaligned, or longer than memory");
    }
    Ok(std::slice::from_raw_parts(first, count))
}

/// A struct that the caller fills in.
///
/// # Safety
///
/// Any bytes must make a valid value, so it has no `bool` and no enum.
pub(crate) unsafe trait Given: Sized {
    const NAME: &str;
}

#[inline]
fn check_size<T>(size: usize) -> Outcome {
    match size > 0 && size.is_multiple_of(align_of::<T>()) && size <= 1 << 16 {
        true => Ok(()),
        false => fail!(Invalid, "{size} is not the size of the struct: pass its sizeof"),
    }
}

/// Structs of `size` bytes each. A field that the caller's header lacks is zero.
pub(crate) unsafe fn given_array<T: Given>(
    first: *const T,
    size: usize,
    count: usize,
) -> Outcome<Vec<T>> {
    (0..count).map(|at| given(first.wrapping_byte_add(at.wrapping_mul(size)), size)).collect()
}

#[inline]
pub(crate) unsafe fn given<T: Given>(from: *const T, size: usize) -> Outcome<T> {
    if from.is_null() {
        return fail!(Null, "the {} is null", T::NAME);
    }
    check_size::<T>(size)?;
    let (from, known) = (from.cast::<u8>(), size.min(size_of::<T>()));
    if std::slice::from_raw_parts(from.add(known), size - known).iter().any(|&byte| byte != 0) {
        return fail!(Version, "the {} sets a field that this older library lacks", T::NAME);
    }
    let mut value = MaybeUninit::<T>::zeroed();
    from.copy_to_nonoverlapping(value.as_mut_ptr().cast(), known);
    Ok(value.assume_init())
}

/// Options, where null is all zeros: the defaults.
pub(crate) unsafe fn options<T: Given>(from: *const T, size: usize) -> Outcome<T> {
    if from.is_null() { Ok(std::mem::zeroed()) } else { given(from, size) }
}

/// Where a result goes. It is checked before the call does anything.
pub(crate) struct Out<T> {
    place: *mut T,
    size: usize,
}

/// For a type that never grows.
#[inline]
pub(crate) unsafe fn out<T>(place: *mut T) -> Outcome<Out<T>> {
    sized_out(place, size_of::<T>())
}

/// For a struct of which the caller knows `size` bytes.
#[inline]
pub(crate) unsafe fn sized_out<T>(place: *mut T, size: usize) -> Outcome<Out<T>> {
    if place.is_null() {
        return fail!(Null, "the pointer for the result is null");
    }
    check_size::<T>(size)?;
    Ok(Out { place, size })
}

/// For a result that the caller may not want.
#[inline]
pub(crate) unsafe fn optional_out<T>(place: *mut T, value: T) -> Outcome {
    if place.is_null() { Ok(()) } else { out(place)?.set(value) }
}

impl<T> Out<T> {
    /// Always `Ok`, so that it can end a call.
    #[inline]
    pub fn set(&self, value: T) -> Outcome {
        let (place, known) = (self.place.cast::<u8>(), self.size.min(size_of::<T>()));
        // SAFETY: whoever made this promised `size` bytes at `place`.
        unsafe {
            if self.size == size_of::<T>() {
                self.place.write_unaligned(value);
            } else {
                place.copy_from_nonoverlapping((&raw const value).cast(), known);
                place.add(known).write_bytes(0, self.size - known);
            }
        }
        Ok(())
    }
}

/// The caller's array, to fill.
pub(crate) struct List<T> {
    first: *mut T,
    size: usize,
    capacity: usize,
    length: usize,
    count: Out<usize>,
}

/// For a type that never grows.
pub(crate) unsafe fn list<T>(
    first: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Outcome<List<T>> {
    sized_list(first, size_of::<T>(), capacity, count)
}

#[inline]
pub(crate) unsafe fn sized_list<T>(
    first: *mut T,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> Outcome<List<T>> {
    if capacity > 0 {
        sized_out(first, size)?;
    }
    Ok(List { first, size, capacity, length: 0, count: out(count)? })
}

impl<T> List<T> {
    pub fn len(&self) -> usize {
        self.length
    }

    /// Past the capacity it only counts.
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.length < self.capacity {
            let place = self.first.wrapping_byte_add(self.length * self.size);
            Out { place, size: self.size }.set(item).ok();
        }
        self.length += 1;
    }

    #[inline]
    pub fn fill(mut self, items: impl IntoIterator<Item = T>) -> Outcome {
        items.into_iter().for_each(|item| self.push(item));
        self.finish()
    }

    #[inline]
    pub fn finish(self) -> Outcome {
        let Self { length, capacity, .. } = self;
        self.count.set(length)?;
        match length <= capacity || self.first.is_null() {
            true => Ok(()),
            false => fail!(TooSmall, "the array has room for {capacity}, but there are {length}"),
        }
    }
}
