//! A study's `players` key: which policy sits in which seat, in each arm.

use brink_input::{Diagnostic, Node};
use brink_kernel::SideInfo;

use crate::{file, side_named};

const DEFAULT_POLICY: &str = "standard";

/// A policy for each seat.
pub(crate) struct Seating {
    /// The seating as it appears in an arm's name, like `standard` or `expert-v-novice`.
    pub(crate) name: String,
    /// Indices into the roster's policies.
    pub(crate) policies: Vec<usize>,
    /// Its own number of games, if it has one.
    pub(crate) games: Option<u64>,
}

impl Seating {
    pub(crate) fn is_self_play(&self) -> bool {
        self.policies.windows(2).all(|pair| pair[0] == pair[1])
    }
}

/// The names that a seating may use.
pub(crate) struct Roster<'a> {
    pub(crate) seats: &'a [&'a str],
    pub(crate) sides: &'a [SideInfo],
    pub(crate) policies: &'a [&'a str],
}

impl Roster<'_> {
    /// The seatings that `players` asks for, in the order written.
    pub(crate) fn read(&self, players: Option<&Node>) -> Result<Vec<Seating>, Diagnostic> {
        let Some(players) = players else {
            let cause = "the study must name its `players`, since this game has no default";
            let policy = self.policies.iter().position(|&name| name == DEFAULT_POLICY);
            let policy = policy.ok_or_else(|| Diagnostic::new(cause))?;
            return Ok(vec![self.seating(vec![policy; self.seats.len()], None)]);
        };
        if players.one_or_many().is_empty() {
            return Err(players.error("this list of players is empty"));
        }
        let mut seatings: Vec<Seating> = Vec::new();
        for entry in players.one_or_many() {
            let games = entry.get("games").map(file::games).transpose()?;
            for policies in self.arrangements(entry)? {
                let seating = self.seating(policies, games);
                if seatings.iter().any(|earlier| earlier.name == seating.name) {
                    return Err(entry.error(format!("`{}` is listed twice", seating.name)));
                }
                seatings.push(seating);
            }
        }
        Ok(seatings)
    }

    fn seating(&self, policies: Vec<usize>, games: Option<u64>) -> Seating {
        let mut names: Vec<&str> = policies.iter().map(|&index| self.policies[index]).collect();
        if names.iter().all(|&name| name == names[0]) {
            names.truncate(1);
        }
        Seating { name: names.join("-v-"), policies, games }
    }

    /// The seatings that one entry of `players` stands for. `between` gives one for each order of its policies.
    fn arrangements(&self, entry: &Node) -> Result<Vec<Vec<usize>>, Diagnostic> {
        if entry.as_str().is_some() {
            Ok(vec![vec![self.policy(entry)?; self.seats.len()]])
        } else if let Some(rivals) = entry.get("between") {
            entry.check_keys(&["between", "games"])?;
            Ok(orderings(&self.rivals(rivals)?))
        } else if entry.is_table() {
            Ok(vec![self.seat_by_seat(entry)?])
        } else {
            Err(entry.expected("a policy's name, or a table with a policy for each seat"))
        }
    }

    fn rivals(&self, list: &Node) -> Result<Vec<usize>, Diagnostic> {
        let (wanted, found) = (self.seats.len(), list.list()?.len());
        if found != wanted {
            let cause = format!("expected {wanted} policies, one a seat, found {found}");
            return Err(list.error(cause));
        }
        list.list()?.iter().map(|name| self.policy(name)).collect()
    }

    fn seat_by_seat(&self, entry: &Node) -> Result<Vec<usize>, Diagnostic> {
        let mut seated = vec![None; self.seats.len()];
        for (key, name) in entry.without("games").entries()? {
            let side = side_named(key.text()?, self.sides).map(|side| &self.sides[side].id);
            let of_side = side.and_then(|id| self.seats.iter().position(|seat| seat == id));
            let seats = || self.seats.iter().copied();
            let seat = of_side.or_else(|| key.one_of("seat", seats()).ok());
            let seat =
                seat.ok_or_else(|| key.unknown("key", seats().chain(["between", "games"])))?;
            if seated[seat].replace(self.policy(name)?).is_some() {
                return Err(key.error(format!("the seat `{}` is filled twice", self.seats[seat])));
            }
        }
        let filled = seated.into_iter().zip(self.seats).map(|(policy, seat)| {
            policy.ok_or_else(|| entry.error(format!("the seat `{seat}` has no policy")))
        });
        filled.collect()
    }

    fn policy(&self, name: &Node) -> Result<usize, Diagnostic> {
        name.one_of("policy", self.policies.iter().copied())
    }
}

/// Every distinct order of `items`, the given one first.
fn orderings(items: &[usize]) -> Vec<Vec<usize>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let firsts = (0..items.len()).filter(|&index| !items[..index].contains(&items[index]));
    let from = |index: usize| {
        let rest = [&items[..index], &items[index + 1..]].concat();
        orderings(&rest).into_iter().map(move |tail| [&items[index..=index], &tail].concat())
    };
    firsts.flat_map(from).collect()
}
