//! Failing a constant assertion with a message that names components.

/// Panics with the parts joined. In a constant, that stops the build.
#[track_caller]
pub(crate) const fn fail(mut parts: &[&str]) -> ! {
    let (mut buffer, mut len) = ([0; 1024], 0);
    while let [part, rest @ ..] = parts {
        if part.len() <= buffer.len() - len {
            let (_, free) = buffer.split_at_mut(len);
            free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            len += part.len();
        }
        parts = rest;
    }
    match core::str::from_utf8(buffer.split_at(len).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
