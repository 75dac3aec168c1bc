//! The replay file. Its layout is set out in `docs/demos.md`.

use crate::Buttons;

const MAGIC: &[u8] = b"ECSREPLAY\n";
const VERSION: u16 = 1;
const STEP_BYTES: usize = 6;

/// A recorded run: how it started, then each tick's buttons and what they led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(crate) game: String,
    pub(crate) revision: u32,
    pub(crate) seed: u64,
    pub(crate) setup: Vec<u8>,
    pub(crate) start: Fingerprint,
    pub(crate) final_score: u64,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub held: Buttons,
    pub after: Fingerprint,
}

/// A game's checksum, folded to half its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    pub fn of(checksum: u64) -> Self {
        Self((checksum ^ (checksum >> 32)) as u32)
    }
}

/// Why some bytes are not a usable replay.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file does not start as a replay does.
    #[error("this is not a replay file, or its start is damaged (make one with --record)")]
    NotAReplay,
    /// The file is whole, but its format is not known to this release.
    #[error("this replay has format version {0}, but this release reads only up to {VERSION}")]
    UnknownVersion(u16),
    /// The file was cut short or altered.
    #[error("this replay is damaged: it was cut short or altered, so its CRC does not match")]
    Corrupt,
    /// The CRC matches, but a field is impossible.
    #[error("this replay is damaged: bad {field} at byte {offset}")]
    Malformed {
        /// The field's name.
        field: &'static str,
        /// Where it starts in the file.
        offset: usize,
    },
}

impl Replay {
    /// Reads a replay, using no more memory than about the size of `bytes`.
    ///
    /// ```
    /// use demo_shell::{Replay, ReplayError};
    ///
    /// assert_eq!(Replay::from_bytes(b"hello"), Err(ReplayError::NotAReplay));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        if !Self::is_one(bytes) {
            return Err(ReplayError::NotAReplay);
        }
        let (body, crc) = bytes.split_last_chunk().ok_or(ReplayError::Corrupt)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*crc) {
            return Err(ReplayError::Corrupt);
        }

        let mut reader = Reader { body, offset: MAGIC.len() };
        let version = u16::from_le_bytes(reader.array("version")?);
        if version != VERSION {
            return Err(ReplayError::UnknownVersion(version));
        }
        let bad_name = reader.malformed("game name");
        let game = str::from_utf8(reader.list("game name", 1)?).ok();
        let replay = Self {
            game: game.ok_or(bad_name)?.to_owned(),
            revision: u32::from_le_bytes(reader.array("revision")?),
            seed: u64::from_le_bytes(reader.array("seed")?),
            setup: reader.list("setup", 1)?.to_vec(),
            start: Fingerprint(u32::from_le_bytes(reader.array("first checksum")?)),
            final_score: u64::from_le_bytes(reader.array("final score")?),
            steps: reader.list("ticks", STEP_BYTES)?.as_chunks().0.iter().map(step).collect(),
        };
        if reader.offset != body.len() {
            return Err(reader.malformed("ending"));
        }
        Ok(replay)
    }

    /// Whether `bytes` start as a replay does.
    pub(crate) fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The bytes of the replay's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let length = |length: usize| (length as u64).to_le_bytes();
        let mut bytes = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &length(self.game.len()),
            self.game.as_bytes(),
            &self.revision.to_le_bytes(),
            &self.seed.to_le_bytes(),
            &length(self.setup.len()),
            &self.setup,
            &self.start.0.to_le_bytes(),
            &self.final_score.to_le_bytes(),
            &length(self.steps.len()),
        ]
        .concat();
        for step in &self.steps {
            bytes.extend(step.held.0.to_le_bytes());
            bytes.extend(step.after.0.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The buttons held on each tick.
    pub fn buttons(&self) -> impl ExactSizeIterator<Item = Buttons> + '_ {
        self.steps.iter().map(|step| step.held)
    }
}

fn step(&[low, high, after @ ..]: &[u8; STEP_BYTES]) -> Step {
    Step {
        held: Buttons(u16::from_le_bytes([low, high])),
        after: Fingerprint(u32::from_le_bytes(after)),
    }
}

struct Reader<'a> {
    body: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    fn malformed(&self, field: &'static str) -> ReplayError {
        ReplayError::Malformed { field, offset: self.offset }
    }

    fn rest(&self) -> &'a [u8] {
        self.body.get(self.offset..).unwrap_or_default()
    }

    fn array<const N: usize>(&mut self, field: &'static str) -> Result<[u8; N], ReplayError> {
        let array = *self.rest().first_chunk().ok_or(self.malformed(field))?;
        self.offset += N;
        Ok(array)
    }

    /// A count, then that many items of `item_bytes` each.
    fn list(&mut self, field: &'static str, item_bytes: usize) -> Result<&'a [u8], ReplayError> {
        let too_long = self.malformed(field);
        let count = usize::try_from(u64::from_le_bytes(self.array(field)?)).ok();
        let items = count.and_then(|count| self.rest().get(..count.checked_mul(item_bytes)?));
        let items = items.ok_or(too_long)?;
        self.offset += items.len();
        Ok(items)
    }
}
