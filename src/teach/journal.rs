//! Keeping every answer in a file as it arrives, so that a run which is killed can resume.
//!
//! Nothing of the learner is saved. The same seed makes it ask the same queries again, and the
//! journal answers them until it runs out. The answers that are left by then, as under another seed,
//! are held against each hypothesis.

use std::fs::{File, TryLockError};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::protocol::{Codec, Protocol, model_request};
use super::recheck::recheck;
use super::replay::{Replay, header};
use crate::learn::{Comparison, Evidence, Teacher};
use crate::{Error, Result};

/// How often the file is forced to the disk, which bounds what a power cut loses; a judgement.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// A teacher whose answers are kept in a file, and come from that file where they can.
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Dfa, Teacher};
/// use lariat::teach::{Codec, Journal};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("run.journal");
/// let codec = Codec::<Dfa>::new(Alphabet::events(["a"])?)?;
/// let (mut before, mut after) = (|_: &Word| true, |_: &Word| unreachable!());
/// assert!(Journal::open(&path, &mut before, codec.clone())?.ask(&vec![])?);
/// assert!(Journal::open(&path, &mut after, codec)?.ask(&vec![])?);
/// # Ok::<(), lariat::Error>(())
/// ```
pub struct Journal<'a, K: Protocol> {
    teacher: &'a mut dyn Teacher<K>,
    replay: Replay<K>,
    writer: Writer<K>,
    keeps_comparisons: bool,
    live_queries: u64,
}

struct Writer<K> {
    file: File,
    path: PathBuf,
    codec: Codec<K>,
    synced: Instant,
}

impl<'a, K: Protocol> Journal<'a, K> {
    /// Opens or starts the journal at `path`, and locks it. Any other file is left as it is.
    ///
    /// # Errors
    /// If the file is in use, damaged, or no journal for the kind and letters of `codec`.
    pub fn open(path: &Path, teacher: &'a mut dyn Teacher<K>, codec: Codec<K>) -> Result<Self> {
        let (file, replay) = resume(path, &codec).map_err(|error| error.in_file(path.display()))?;
        let writer = Writer { file, path: path.into(), codec, synced: Instant::now() };
        Ok(Self { teacher, replay, writer, keeps_comparisons: false, live_queries: 0 })
    }

    /// Sets whether replies to equivalence queries are kept and replayed too.
    #[must_use]
    pub fn keep_comparisons(self, keeps_comparisons: bool) -> Self {
        Self { keeps_comparisons, ..self }
    }

    /// How many answers the file held when it was opened.
    pub fn earlier_answers(&self) -> u64 {
        self.replay.entries
    }

    /// How many membership queries have reached the teacher since.
    pub fn live_queries(&self) -> u64 {
        self.live_queries
    }

    /// Asks the teacher a few of the stored queries again. Call it before learning.
    ///
    /// # Errors
    /// If the teacher fails, or keeps giving another answer than the stored one.
    pub fn recheck(&mut self) -> Result<()> {
        self.live_queries += recheck(&self.replay, self.teacher, &self.writer.codec)?;
        Ok(())
    }
}

fn resume<K: Protocol>(path: &Path, codec: &Codec<K>) -> Result<(File, Replay<K>)> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::input("a journal must be an ordinary file"));
    }
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // A file system without locks is no reason to refuse the run.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(Error::input("another run is using this journal"));
    }
    let replay = Replay::read(BufReader::new(&file), codec)?;
    file.set_len(replay.intact)?;
    if replay.intact == 0 {
        file.write_all(format!("{}\n", header(codec)).as_bytes())?;
    }
    Ok((file, replay))
}

impl<K: Protocol> Writer<K> {
    fn answer(&mut self, query: &K::Query, answer: &K::Answer) -> Result<()> {
        let mut line = String::from("[");
        self.codec.write_request(query, &mut line);
        line.extend([",", &serde_json::to_string(answer).expect("an answer has no map in it")]);
        self.finish(line)
    }

    fn comparison(&mut self, model: &str, counterexample: Option<&K::Query>) -> Result<()> {
        let mut line = String::from("[");
        model_request("equal", model, &mut line);
        line.push(',');
        self.codec.write_comparison(counterexample, &mut line);
        self.finish(line)
    }

    /// One unbuffered write hands the line to the kernel, which keeps it whatever follows here.
    fn finish(&mut self, mut line: String) -> Result<()> {
        line.push_str("]\n");
        let mut written = self.file.write_all(line.as_bytes());
        if written.is_ok() && self.synced.elapsed() >= SYNC_INTERVAL {
            written = self.file.sync_data();
            self.synced = Instant::now();
        }
        written.map_err(|error| Error::from(error).in_file(self.path.display()))
    }
}

impl<K> Drop for Writer<K> {
    fn drop(&mut self) {
        // A failure cannot be reported here, and the kernel has the lines already.
        _ = self.file.sync_data();
    }
}

impl<K: Protocol> Teacher<K> for Journal<'_, K> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        if let Some(answer) = self.replay.take_answer(query) {
            return Ok(answer);
        }
        let answer = self.teacher.ask(query)?;
        self.live_queries += 1;
        self.writer.answer(query, &answer).map(|()| answer)
    }

    fn ask_each(
        &mut self,
        queries: &[K::Query],
        answered: &mut dyn FnMut(usize, K::Answer) -> Result<()>,
    ) -> Result<()> {
        let (mut positions, mut unknown) = (Vec::new(), Vec::new());
        for (position, query) in queries.iter().enumerate() {
            if let Some(answer) = self.replay.take_answer(query) {
                answered(position, answer)?;
            } else {
                positions.push(position);
                unknown.push(query.clone());
            }
        }
        self.teacher.ask_each(&unknown, &mut |index, answer| {
            self.live_queries += 1;
            self.writer.answer(&unknown[index], &answer)?;
            answered(positions[index], answer)
        })
    }

    fn parallelism(&self) -> usize {
        self.teacher.parallelism()
    }

    fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        if !self.keeps_comparisons {
            return self.teacher.compare(hypothesis);
        }
        let model = self.writer.codec.model_text(hypothesis)?;
        let stored = self.replay.take_comparison(&model);
        if let Some(Comparison::Different(query)) = stored {
            return Ok(Comparison::Different(query));
        }
        // Only the system as it is now can pass a model.
        let comparison = self.teacher.compare(hypothesis)?;
        match &comparison {
            same if Some(same) == stored.as_ref() => {}
            Comparison::Equal(Evidence::Proved) => self.writer.comparison(&model, None)?,
            Comparison::Different(query) => self.writer.comparison(&model, Some(query))?,
            // The protocol has no reply for these, and `true` would claim too much.
            Comparison::Equal(_) | Comparison::Unknown => {}
        }
        Ok(comparison)
    }

    fn is_reliable(&self) -> bool {
        self.teacher.is_reliable()
    }

    fn is_stored(&self, query: &K::Query) -> bool {
        self.replay.has_answer(query)
    }

    fn stored(&self) -> Vec<K::Query> {
        let copies =
            self.replay.answers().map(|(query, answers)| vec![query.clone(); answers.len()]);
        copies.flatten().collect()
    }
}

impl<K: Protocol> std::fmt::Debug for Journal<'_, K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Journal").field("path", &self.writer.path).finish_non_exhaustive()
    }
}
