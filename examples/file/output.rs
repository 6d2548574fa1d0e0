//! Writing with no buffer but the caller's.

use super::new_file::NewFile;
use super::place::Place;
use crate::common::Result;
use std::fs::File;
use std::io::Write;

pub struct Output<'a> {
    place: &'a Place,
    sink: Sink<'a>,
}

enum Sink<'a> {
    NewFile(NewFile<'a>),
    Stream(File),
}

impl<'a> Output<'a> {
    pub fn create(place: &'a Place) -> Result<Self> {
        let sink = match place {
            Place::Path(path) => NewFile::create(path).map(Sink::NewFile),
            stream => stream.open().map(Sink::Stream),
        };
        let sink = sink.map_err(place.cannot("create"))?;
        Ok(Self { place, sink })
    }

    pub fn write_whole(place: &'a Place, bytes: &[u8]) -> Result {
        let mut output = Self::create(place)?;
        output.write(bytes)?;
        output.finish()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let mut file = match &self.sink {
            Sink::NewFile(new) => new.as_file(),
            Sink::Stream(file) => file,
        };
        Ok(file.write_all(bytes).map_err(self.place.cannot("write"))?)
    }

    /// Without this call, no new file appears.
    pub fn finish(self) -> Result {
        match self.sink {
            Sink::NewFile(new) => Ok(new.commit().map_err(self.place.cannot("write"))?),
            Sink::Stream(_) => Ok(()),
        }
    }
}
