//! Saving a fit between two stages, and resuming it. A resumed fit gives the same weights as an uninterrupted one.

use brink_kernel::Fingerprint;
use serde::{Deserialize, Serialize};

use super::optimizer::Parameter;
use super::{Trainable, Trainer};
use crate::network::Weights;

type Factors = Vec<(String, Vec<i16>)>;

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    batches: u64,
    /// The steps that each parameter has taken.
    steps: Vec<u64>,
    /// Each parameter's four lists of numbers, one after another.
    numbers: Vec<f32>,
    accepted: Option<(Factors, f64)>,
}

impl<P: Trainable> Trainer<P> {
    /// Serializes the state of the fit. `key` identifies the fit's inputs, and must match when resuming.
    pub fn checkpoint(&self, key: u64) -> Vec<u8> {
        let lists =
            |factor: &Parameter| [factor.now, factor.average, factor.momentum, factor.variance];
        let named = |weights: &Weights| {
            weights.factors.iter().map(|(name, factor)| (name.clone(), factor.to_vec())).collect()
        };
        let checkpoint = Checkpoint {
            batches: self.batches,
            steps: self.optimizer.parameters.iter().map(|factor| factor.steps).collect(),
            numbers: self.optimizer.parameters.iter().flat_map(lists).flatten().collect(),
            accepted: self.accepted.as_ref().map(|(weights, score)| (named(weights), *score)),
        };
        let mut bytes =
            postcard::to_allocvec(&checkpoint).expect("numbers and names can be written");
        bytes.extend(self.seal(key, &bytes));
        bytes
    }

    /// Resumes from the checkpoint in `bytes`. Returns false if it is damaged or was saved with another `key`.
    #[must_use]
    pub fn resume(&mut self, key: u64, bytes: &[u8]) -> bool {
        let sealed = bytes.split_last_chunk().filter(|&(body, &seal)| seal == self.seal(key, body));
        let Some(Ok(checkpoint)) = sealed.map(|(body, _)| postcard::from_bytes(body)) else {
            return false;
        };
        let Checkpoint { batches, steps, numbers, accepted } = checkpoint;
        self.optimizer.parameters.clear();
        let lists = numbers.as_chunks().0.as_chunks().0;
        for (&[now, average, momentum, variance], steps) in lists.iter().zip(steps) {
            self.optimizer.parameters.push(Parameter { now, average, momentum, variance, steps });
        }
        let factor = |(name, numbers): (String, Vec<i16>)| Some((name, numbers.try_into().ok()?));
        self.accepted = accepted.map(|(factors, score)| {
            (self.optimizer.with_factors(factors.into_iter().filter_map(factor).collect()), score)
        });
        self.batches = batches;
        true
    }

    /// A checksum. The factors' names are in it, since another version of the network may have others.
    fn seal(&self, key: u64, body: &[u8]) -> [u8; 8] {
        let mut hash = Fingerprint::default();
        hash.add(key);
        self.optimizer.names.keys().for_each(|name| hash.add_bytes(name.as_bytes()));
        hash.add_bytes(body);
        hash.finish().to_le_bytes()
    }
}
