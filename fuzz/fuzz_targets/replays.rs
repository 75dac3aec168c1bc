//! A replay is refused, or else is written back byte for byte.

#![no_main]

use demo_shell::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // A fuzzer cannot guess the closing CRC, so mend it to reach the fields.
    if let Some((body, _)) = bytes.split_last_chunk::<4>() {
        check(&[body, &crc32fast::hash(body).to_le_bytes()].concat());
    }
});

fn check(bytes: &[u8]) {
    match Replay::from_bytes(bytes) {
        Ok(replay) => {
            assert_eq!(replay.to_bytes(), bytes);
            assert!(replay.buttons().count() < bytes.len());
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
