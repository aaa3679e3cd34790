//! What a child prints: always drained, so that it never blocks, and kept only in part.

use std::io::{PipeReader, Read};
use std::thread;
use std::time::Duration;

use crate::protocol::NEXT_QUESTION;

const TAIL_BYTES: usize = 400;
/// How long a killed child's pipe may take to end. Without a sandbox, a stray process can hold it.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// The beginning and the end of what was printed during one question.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    head: Vec<u8>,
    tail: Vec<u8>,
    /// How much was printed in all.
    pub bytes: u64,
}

impl Printed {
    pub fn head(&self) -> String {
        String::from_utf8_lossy(&self.head).into_owned()
    }

    pub fn is_cut(&self) -> bool {
        self.bytes > self.head.len() as u64
    }

    /// Whether the last words hold `phrase`: the Rust runtime says there why it aborted.
    pub(crate) fn ends_with_mention_of(&self, phrase: &str) -> bool {
        String::from_utf8_lossy(&self.tail).contains(phrase)
    }

    fn add(&mut self, bytes: &[u8], keep: usize) {
        self.bytes += bytes.len() as u64;
        self.head.extend_from_slice(&bytes[..bytes.len().min(keep - self.head.len())]);
        self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

/// Reads to the end. Item 0 is what came before the first question, and item `k` is question `k`'s.
pub(crate) fn collect(pipe: PipeReader, questions: usize, keep: usize) -> Vec<Printed> {
    let mut parts = vec![Printed::default()];
    drain(pipe, |mut chunk| {
        while parts.len() <= questions && chunk.contains(&NEXT_QUESTION) {
            let before = chunk.iter().take_while(|&&byte| byte != NEXT_QUESTION).count();
            parts.last_mut().expect("one part at least").add(&chunk[..before], keep);
            parts.push(Printed::default());
            chunk = &chunk[before + 1..];
        }
        parts.last_mut().expect("one part at least").add(chunk, keep);
        true
    });
    parts
}

/// Hands each chunk of the pipe to `take`, until the pipe ends or `take` says false.
pub(crate) fn drain(mut pipe: PipeReader, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        if !take(&buffer[..count]) {
            return;
        }
        // Waking for every small write would cost the child more than the write itself.
        if count < 2048 {
            thread::sleep(Duration::from_micros(300));
        }
    }
}
