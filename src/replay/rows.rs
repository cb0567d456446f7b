//! Tables of whole numbers from frame to frame, stored as their departures from a prediction.
//!
//! A row's first column is its key. Rows keep their order, and new ones come last.

use serde::{Deserialize, Serialize};

/// In place of a mask, for a row that is no more.
const GONE: u32 = 1;

/// For each row, a mask of the columns that departed; for each column, those departures.
/// The key never changes, which frees its bit for `GONE`.
#[derive(Default, Serialize, Deserialize)]
pub struct Streams {
    masks: Vec<u32>,
    columns: Vec<Vec<i32>>,
}

/// Of a row's `N` columns, those before `MOVING` are predicted to change as they last did, and the
/// rest to stay as they are.
#[derive(Clone, Copy)]
struct Track<const N: usize, const MOVING: usize> {
    values: [i32; N],
    rates: [i32; N],
}

impl<const N: usize, const MOVING: usize> Track<N, MOVING> {
    const BLANK: Self = Self { values: [0; N], rates: [0; N] };

    fn predicted(&self) -> [i32; N] {
        std::array::from_fn(|column| self.values[column].wrapping_add(self.rates[column]))
    }

    fn advance(&mut self, values: [i32; N]) {
        self.rates = std::array::from_fn(|column| {
            if column < MOVING { values[column].wrapping_sub(self.values[column]) } else { 0 }
        });
        self.values = values;
    }
}

pub struct Writer<const N: usize, const MOVING: usize> {
    pub streams: Streams,
    tracks: Vec<Track<N, MOVING>>,
    /// A new row is predicted to be like the last new one.
    newest: [i32; N],
    /// One frame's rows. Comparing each as soon as it is made would stall on its unfinished stores.
    rows: Vec<[i32; N]>,
}

impl<const N: usize, const MOVING: usize> Default for Writer<N, MOVING> {
    fn default() -> Self {
        Self {
            streams: Streams { masks: Vec::new(), columns: vec![Vec::new(); N] },
            tracks: Vec::new(),
            newest: [0; N],
            rows: Vec::new(),
        }
    }
}

impl Streams {
    #[inline]
    fn write<const N: usize>(&mut self, values: [i32; N], predicted: [i32; N]) {
        let mut mask =
            (0..N).fold(0, |mask, column| mask | u32::from(values[column] != predicted[column]) << column);
        self.masks.push(mask);
        while mask != 0 {
            let column = mask.trailing_zeros() as usize;
            self.columns[column].push(values[column].wrapping_sub(predicted[column]));
            mask &= mask - 1;
        }
    }

    pub fn len(&self) -> usize {
        self.masks.len()
    }
}

impl<const N: usize, const MOVING: usize> Writer<N, MOVING> {
    #[inline]
    pub fn write(&mut self, rows: impl Iterator<Item = [i32; N]>) {
        self.rows.clear();
        self.rows.extend(rows);
        let mut rows = self.rows.iter().peekable();
        self.tracks.retain_mut(|track| {
            let Some(&row) = rows.next_if(|row| row[0] == track.values[0]) else {
                self.streams.masks.push(GONE);
                return false;
            };
            self.streams.write(row, track.predicted());
            track.advance(row);
            true
        });
        self.streams.masks.push(rows.len() as u32);
        for &row in rows {
            self.streams.write(row, std::mem::replace(&mut self.newest, row));
            self.tracks.push(Track { values: row, ..Track::BLANK });
        }
    }
}

pub struct Reader<'a, const N: usize, const MOVING: usize> {
    masks: std::slice::Iter<'a, u32>,
    columns: Vec<std::slice::Iter<'a, i32>>,
    tracks: Vec<Track<N, MOVING>>,
    newest: [i32; N],
}

impl<'a, const N: usize, const MOVING: usize> Reader<'a, N, MOVING> {
    pub fn new(streams: &'a Streams) -> Self {
        let columns = streams.columns.iter().take(N).map(|column| column.iter()).collect();
        Self { masks: streams.masks.iter(), columns, tracks: Vec::new(), newest: [0; N] }
    }

    fn row(&mut self, mask: u32, mut values: [i32; N]) -> Option<[i32; N]> {
        for column in (0..N).filter(|column| mask >> column & 1 == 1) {
            values[column] = values[column].wrapping_add(*self.columns.get_mut(column)?.next()?);
        }
        Some(values)
    }

    /// The next frame's rows, or `None` if the streams don't hold them or hold more than `most`.
    pub fn read(&mut self, most: usize) -> Option<impl Iterator<Item = [i32; N]>> {
        for mut track in std::mem::take(&mut self.tracks) {
            let mask = *self.masks.next()?;
            if mask != GONE {
                track.advance(self.row(mask, track.predicted())?);
                self.tracks.push(track);
            }
        }
        let added = self.masks.next().filter(|&&added| self.tracks.len() + added as usize <= most)?;
        for _ in 0..*added {
            let mask = *self.masks.next()?;
            self.newest = self.row(mask, self.newest)?;
            self.tracks.push(Track { values: self.newest, ..Track::BLANK });
        }
        Some(self.tracks.iter().map(|track| track.values))
    }
}
