//! The memory that the harness shares with the runtime. `runtime.h` has the same layout.

use crate::bytecode::MOST_BYTES;

/// The most candidates in one run, with the chosen one.
pub const MOST_SIBLINGS: usize = 2048;
const HEADER: usize = 40;

/// That of a program with so many sites or probes, which are numbered from 1.
#[derive(Clone, Copy, Debug)]
pub struct Layout(pub usize);

/// What one run is to do.
#[derive(Clone, Copy, Default)]
pub struct Choice<'a> {
    /// 0 leaves the program as it is.
    pub site: usize,
    /// The chosen candidate, and then its siblings.
    pub programs: &'a [&'a [u8]],
    /// After so many visits of any site, the program is ended. 0 lets it run.
    pub most_steps: u64,
    /// At the site's nth visit, at most this many siblings divided by n are compared.
    pub effort: u64,
}

/// What a run left.
#[derive(Debug, Default)]
pub struct Record {
    pub steps: u64,
    /// By site.
    pub visits: Vec<u32>,
    /// The positions of the siblings that had the chosen candidate's value at every visit.
    pub class: Vec<usize>,
    /// And of those that did for as long as they were compared.
    pub unparted: Vec<usize>,
}

impl Layout {
    fn class(self) -> usize {
        HEADER + 4 * (self.0 + 1)
    }

    fn parted(self) -> usize {
        self.class() + 2 * MOST_SIBLINGS
    }

    /// How many bytes [`Self::read`] needs.
    pub fn written(self) -> usize {
        self.parted() + MOST_SIBLINGS
    }

    pub fn bytes(self) -> usize {
        self.written() + MOST_SIBLINGS * (4 + MOST_BYTES)
    }

    pub fn write(self, choice: Choice) -> Vec<u8> {
        let siblings = choice.programs.len().saturating_sub(1) as u32;
        let mut bytes = Vec::from_iter(
            [choice.site as u32, siblings, 0, 0]
                .into_iter()
                .flat_map(u32::to_ne_bytes),
        );
        bytes.extend(
            [0, choice.most_steps, choice.effort]
                .into_iter()
                .flat_map(u64::to_ne_bytes),
        );
        bytes.resize(self.class(), 0);
        bytes.extend((1..=siblings as u16).flat_map(u16::to_ne_bytes));
        bytes.resize(self.written(), 0);
        let mut start = 0_u32;
        for program in choice.programs {
            bytes.extend(start.to_ne_bytes());
            start += program.len() as u32;
        }
        bytes.resize(self.written() + 4 * MOST_SIBLINGS, 0);
        choice
            .programs
            .iter()
            .for_each(|it| bytes.extend_from_slice(it));
        bytes
    }

    /// None if the program has damaged the memory.
    pub fn read(self, bytes: &[u8], choice: Choice) -> Option<Record> {
        let words = Vec::from_iter(
            bytes
                .get(..self.class())?
                .as_chunks()
                .0
                .iter()
                .map(|it| u32::from_ne_bytes(*it)),
        );
        let &[site, agreeing, busy, spoiled] = words.first_chunk()?;
        let (siblings, parted) = (
            1..choice.programs.len().max(1),
            bytes.get(self.parted()..self.written())?,
        );
        let class = bytes[self.class()..]
            .as_chunks()
            .0
            .get(..agreeing as usize)?;
        let mut class = Vec::from_iter(class.iter().map(|it| usize::from(u16::from_ne_bytes(*it))));
        let mut unparted = Vec::from_iter(siblings.clone().filter(|&it| parted[it] == 0));
        let is_intact =
            site as usize == choice.site && class.iter().all(|it| siblings.contains(it));
        if busy != 0 || spoiled != 0 {
            (class, unparted) = Default::default();
        }
        is_intact.then_some(Record {
            steps: u64::from_ne_bytes(*bytes[16..].first_chunk()?),
            visits: words[HEADER / 4..].to_vec(),
            class,
            unparted,
        })
    }
}
