//! The CRC-32 that ends every packet. It catches accidents, and is no defence against forgery.

pub(crate) fn seal(mut packet: Vec<u8>) -> Vec<u8> {
    let crc = crc32fast::hash(&packet);
    packet.extend(crc.to_le_bytes());
    packet
}

/// What was sealed, or `None` if the packet is damaged.
pub(crate) fn open(packet: &[u8]) -> Option<&[u8]> {
    let (body, crc) = packet.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*crc)).then_some(body)
}
