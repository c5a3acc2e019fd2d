//! A fit between two stages, as bytes. Going on from them gives what an unbroken fit would have.

use brink_kernel::Fingerprint;
use serde::{Deserialize, Serialize};

use super::Tuner;
use super::learner::Term;
use crate::network::Weights;

type Terms = Vec<(String, Vec<i16>)>;

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    batches: u64,
    steps: u64,
    /// Each term's four lists of numbers, one after another.
    numbers: Vec<f32>,
    accepted: Option<(Terms, f64)>,
}

impl Tuner {
    /// All that has been learned so far. `key` stands for whatever the fit was made from.
    pub fn checkpoint(&self, key: u64) -> Vec<u8> {
        let lists = |term: &Term| [term.now, term.average, term.momentum, term.variance];
        let named = |weights: &Weights| {
            weights.terms.iter().map(|(name, term)| (name.clone(), term.to_vec())).collect()
        };
        let checkpoint = Checkpoint {
            batches: self.batches,
            steps: self.learner.steps,
            numbers: self.learner.terms.iter().flat_map(lists).flatten().collect(),
            accepted: self.accepted.as_ref().map(|(weights, score)| (named(weights), *score)),
        };
        let mut bytes =
            postcard::to_allocvec(&checkpoint).expect("numbers and names can be written");
        bytes.extend(self.seal(key, &bytes));
        bytes
    }

    /// Goes on from a checkpoint with the same `key`, and says whether `bytes` were one, undamaged.
    #[must_use]
    pub fn resume(&mut self, key: u64, bytes: &[u8]) -> bool {
        let sealed = bytes.split_last_chunk().filter(|&(body, &seal)| seal == self.seal(key, body));
        let Some(Ok(checkpoint)) = sealed.map(|(body, _)| postcard::from_bytes(body)) else {
            return false;
        };
        let Checkpoint { batches, steps, numbers, accepted } = checkpoint;
        let terms = numbers.as_chunks().0.as_chunks().0.iter();
        self.learner.terms = terms
            .map(|&[now, average, momentum, variance]| Term { now, average, momentum, variance })
            .collect();
        let term = |(name, numbers): (String, Vec<i16>)| Some((name, numbers.try_into().ok()?));
        self.accepted = accepted.map(|(terms, score)| {
            (self.learner.with_terms(terms.into_iter().filter_map(term).collect()), score)
        });
        (self.batches, self.learner.steps) = (batches, steps);
        true
    }

    /// The terms' names are in it, since another version of the network may have others.
    fn seal(&self, key: u64, body: &[u8]) -> [u8; 8] {
        let mut hash = Fingerprint::default();
        hash.add(key);
        self.learner.names.keys().for_each(|name| hash.add_bytes(name.as_bytes()));
        hash.add_bytes(body);
        hash.finish().to_le_bytes()
    }
}
