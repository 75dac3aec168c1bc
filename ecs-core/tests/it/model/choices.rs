//! Turning bytes into decisions.

#[derive(Clone)]
pub struct Choices<'a>(std::slice::Iter<'a, u8>);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    pub fn is_spent(&self) -> bool {
        self.0.len() == 0
    }

    /// 0 once the bytes are spent.
    pub fn value(&mut self) -> u32 {
        self.0.next().map_or(0, |&byte| byte.into())
    }

    /// A number under `limit`, or 0 if there is none.
    pub fn below(&mut self, limit: usize) -> usize {
        let high = if limit > 256 { self.value() << 8 } else { 0 };
        (high | self.value()) as usize % limit.max(1)
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
