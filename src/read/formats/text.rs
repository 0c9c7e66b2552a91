//! Bytes to text, a block at a time. Nothing is guessed: the encoding is UTF-8, a byte-order mark's, or the one named.

use crate::error::{Error, Result};
use encoding_rs::{Decoder, DecoderResult, Encoding};
use std::io::{ErrorKind, Read};

pub(in crate::read) struct Text {
    /// Gone once it is exhausted, so that many small files do not hold as many handles.
    reader: Option<Box<dyn Read + Send>>,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// Decoded and not yet taken.
    pub(in crate::read) pending: String,
    /// What comes after the pending text, if not the end of the file.
    pub(in crate::read) failure: Option<Error>,
}

impl Text {
    pub(in crate::read) fn new(reader: Box<dyn Read + Send>, encoding: &'static Encoding) -> Self {
        Self {
            reader: Some(reader),
            decoder: encoding.new_decoder(),
            bytes: vec![0; 96 << 10],
            pending: String::new(),
            failure: None,
        }
    }

    pub(in crate::read) fn is_exhausted(&self) -> bool {
        self.reader.is_none()
    }

    /// Reads until there is this much pending text, or no more.
    pub(in crate::read) fn fill(&mut self, wanted: usize) {
        while self.pending.len() < wanted && !self.is_exhausted() {
            match self.read(wanted - self.pending.len()) {
                Ok(true) => {}
                outcome => (self.reader, self.bytes, self.failure) = (None, Vec::new(), outcome.err()),
            }
        }
    }

    /// Returns whether there may be more.
    fn read(&mut self, wanted: usize) -> Result<bool> {
        let (Some(reader), most) = (&mut self.reader, wanted.min(self.bytes.len())) else { return Ok(false) };
        let count = match reader.read(&mut self.bytes[..most]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            outcome => outcome.map_err(|error| Error::io(&error))?,
        };
        let mut bytes = &self.bytes[..count];
        loop {
            self.pending.reserve(bytes.len() + 16);
            let (result, read) =
                self.decoder.decode_to_string_without_replacement(bytes, &mut self.pending, count == 0);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(count > 0),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    return Err(Error::input(format!("these bytes are not {} text", self.decoder.encoding().name()))
                        .help("name the file's encoding; for one saved by Excel on Windows, that is --encoding windows-1252"));
                }
            }
        }
    }

    pub(in crate::read) fn abandon(&mut self) {
        (self.reader, self.pending) = (None, String::new());
    }

    /// Takes the first `length` bytes of the pending text.
    pub(in crate::read) fn take(&mut self, length: usize) -> String {
        let rest = self.pending.split_off(length);
        std::mem::replace(&mut self.pending, rest)
    }
}

/// The line ends in some text: LF, CRLF or a lone CR.
pub(in crate::read) fn line_ends(text: &str) -> u32 {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .count() as u32
}
