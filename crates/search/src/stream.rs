//! The randomness of a search.

/// The random stream of a search.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream that belongs to a name, such as a trial's identity.
pub fn stream_for(identity: &str) -> Stream {
    rand::SeedableRng::from_seed(blake3::derive_key("regraft search", identity.as_bytes()))
}
