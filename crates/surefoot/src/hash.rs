//! A hash of the simulation that is the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// Hashes values by their serialised bytes, which have no padding and one byte order.
pub(crate) struct Hasher(Xxh3Default);

impl Hasher {
    pub fn new() -> Self {
        Self(Xxh3Default::new())
    }

    pub fn finish(self) -> u64 {
        self.0.digest()
    }

    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) {
        // Only a game's own `Serialize` can fail; what it wrote until then still counts.
        postcard::serialize_with_flavor(value, &mut *self).ok();
    }
}

impl Flavor for &mut Hasher {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
