//! Settling what each column of a table holds, or saying what is in doubt.

use brink_input::{Diagnostic, fold_name};
use brink_twilight::Side;

use crate::headings::{self, MOST_COLUMNS, Role};
use crate::sheets::{Row, Sheet};
use crate::{BidSide, Hints, SideOf, WinnerNumbers, cells};

/// How the rows of one table are to be read.
pub(crate) struct Columns<'a> {
    /// The rows above the header, the header, and those below it.
    pub(crate) above: &'a [Row],
    pub(crate) header: &'a Row,
    pub(crate) body: &'a [Row],
    roles: Vec<Option<Role>>,
    /// What a number in the column of the winner means, unless it is a player's.
    pub(crate) winner_numbers: Option<WinnerNumbers>,
    /// Whose result that column gives, if the headings say.
    pub(crate) result_of: Option<ResultOf>,
    pub(crate) bid_side: BidSide,
    /// The side that the heading of the handicap names.
    pub(crate) handicap_side: Option<Side>,
}

/// Whom a result like "1-0" or "W" speaks of first.
#[derive(Clone, Copy)]
pub(crate) enum ResultOf {
    Side(Side),
    /// The player in the earlier column, or in the later.
    Player(usize),
}

/// The roles that a flag can give to a column.
fn flags(hints: &Hints) -> [(Role, &'static str, &Option<String>); 6] {
    [
        (Role::UsPlayer, "us", &hints.us),
        (Role::UssrPlayer, "ussr", &hints.ussr),
        (Role::Winner, "winner", &hints.winner),
        (Role::Handicap, "handicap", &hints.handicap),
        (Role::Turn, "turn", &hints.turn),
        (Role::Ending, "ending", &hints.ending),
    ]
}

impl<'a> Columns<'a> {
    pub(crate) fn of(sheet: &'a Sheet, hints: &Hints) -> Result<Columns<'a>, Diagnostic> {
        let at = headings::find(&sheet.rows, hints).ok_or_else(|| no_header(sheet, hints))?.at;
        let (above, header, body) = (&sheet.rows[..at], &sheet.rows[at], &sheet.rows[at + 1..]);
        let roles =
            header.cells.iter().take(MOST_COLUMNS).map(|cell| headings::role(cell)).collect();
        let mut columns = Columns {
            above,
            header,
            body,
            roles,
            winner_numbers: None,
            result_of: None,
            bid_side: BidSide::Gets,
            handicap_side: None,
        };
        columns.settle_by_contents();
        columns.take_flags(hints)?;
        columns.settle_sides(hints)?;
        columns.winner_numbers = columns.meaning_of_numbers(hints)?;
        columns.result_of = columns.subject_of_results();
        columns.handicap_side =
            columns.of_role(Role::Handicap).and_then(|at| cells::side_in(header.cell(at)));
        columns.bid_side = columns.meaning_of_bids(hints)?;
        Ok(columns)
    }

    /// The first column that has this `role`.
    pub(crate) fn of_role(&self, role: Role) -> Option<usize> {
        self.all(role).next()
    }

    fn all(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&at| self.roles[at] == Some(role))
    }

    /// The cell of `row` that has this `role`, which is empty if no column has it.
    pub(crate) fn cell<'b>(&self, row: &'b Row, role: Role) -> &'b str {
        self.of_role(role).map_or("", |at| row.cell(at))
    }

    /// The columns of the two players, the earlier first, if the table names them.
    pub(crate) fn players(&self) -> Option<[usize; 2]> {
        let pairs = [
            [Role::UsPlayer, Role::UssrPlayer],
            [Role::FirstPlayer, Role::SecondPlayer],
            [Role::Winner, Role::Loser],
        ];
        let found =
            pairs.into_iter().find_map(|[one, other]| self.of_role(one).zip(self.of_role(other)));
        found.map(|(one, other)| [one.min(other), one.max(other)])
    }

    pub(crate) fn role(&self, column: usize) -> Option<Role> {
        self.roles[column]
    }

    /// The cells of `row` in the columns that have no role, each with its heading.
    pub(crate) fn remarks<'b>(&self, row: &'b Row) -> impl Iterator<Item = (&str, &'b str)> {
        let others = (0..self.roles.len()).filter(|&at| self.roles[at].is_none());
        others.map(|at| (self.header.cell(at), row.cell(at)))
    }

    /// The cells of a column that are not blank.
    fn contents(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.body.iter().map(move |row| row.cell(column)).filter(|cell| !cells::is_blank(cell))
    }

    fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample = self.contents(column).take(1000);
        2 * sample.clone().filter(|cell| test(cell)).count() > sample.count()
    }

    fn heading(&self, column: usize) -> String {
        format!("`{}` (column {})", self.header.cell(column), column + 1)
    }

    /// Settles the headings that only their cells, or their neighbours, can explain.
    fn settle_by_contents(&mut self) {
        for at in 0..self.roles.len() {
            let is_ending = || self.is_mostly(at, |cell| cells::finish(cell).is_some());
            self.roles[at] = match self.roles[at] {
                Some(Role::Result) => Some(if is_ending() { Role::Ending } else { Role::Winner }),
                Some(Role::Side) if !self.is_mostly(at, |cell| cells::side(cell).is_some()) => None,
                Some(Role::Handicap) if self.all(Role::Handicap).count() > 1 => {
                    if self.is_mostly(at, |cell| cells::side(cell).is_some()) {
                        Some(Role::HandicapSide)
                    } else {
                        // "Bid winner" holds names.
                        let is_text = self.is_mostly(at, |cell| cells::handicap(cell).is_none());
                        Some(Role::Handicap).filter(|_| !is_text)
                    }
                }
                None => match &*fold_name(self.header.cell(at)) {
                    "forfeit" | "forfeited" | "walkover" => Some(Role::IsForfeit),
                    "draw" | "drawn" | "tie" | "tied" => Some(Role::IsDraw),
                    _ => None,
                },
                // A column named "End" may hold a date or a turn.
                Some(Role::Ending) if self.all(Role::Ending).count() > 1 && !is_ending() => None,
                Some(Role::FirstPlayer) if self.of_role(Role::FirstPlayer) != Some(at) => {
                    Some(Role::SecondPlayer)
                }
                // A player's id says no more than a name beside it does.
                Some(role)
                    if headings::is_id(self.header.cell(at)) && self.all(role).count() > 1 =>
                {
                    None
                }
                role => role,
            };
        }
    }

    fn take_flags(&mut self, hints: &Hints) -> Result<(), Diagnostic> {
        for (role, flag, name) in flags(hints) {
            let Some(name) = name else { continue };
            let column =
                headings::column_named(self.header, name).filter(|&at| at < self.roles.len());
            if column.is_none() && fold_name(name) != "none" {
                let unknown = Diagnostic::unknown(
                    "column",
                    name,
                    self.header.cells.iter().map(|cell| &**cell),
                );
                let mistake = Diagnostic::new(format!("`--{flag}` names an {}", unknown.message()));
                return Err(mistake.with_help(unknown.help().unwrap_or_default()));
            }
            self.roles.iter_mut().filter(|own| **own == Some(role)).for_each(|own| *own = None);
            column.into_iter().for_each(|at| self.roles[at] = Some(role));
        }
        for (role, flag, _) in flags(hints) {
            if let [one, other, ..] = Vec::from_iter(self.all(role))[..] {
                let mistake = format!(
                    "both {} and {} could give the {}",
                    self.heading(one),
                    self.heading(other),
                    what(role)
                );
                return Err(Diagnostic::new(mistake)
                    .with_help(format!("say which, as in `--{flag} {}`", one + 1)));
            }
        }
        match self.of_role(Role::Winner).or(self.of_role(Role::WinningSide)) {
            Some(_) => Ok(()),
            None => Err(Diagnostic::new("no column gives the winner")
                .with_help("name it, as in `--winner Victor`")),
        }
    }

    /// Settles whose side each column headed "Side" gives.
    fn settle_sides(&mut self, hints: &Hints) -> Result<(), Diagnostic> {
        let Some([first, second]) = self.players().filter(|&[first, _]| {
            !matches!(self.roles[first], Some(Role::UsPlayer | Role::UssrPlayer))
        }) else {
            return Ok(());
        };
        let (side_of_first, side_of_second) = match self.roles[first] {
            Some(Role::SecondPlayer) => (Role::SecondSide, Role::FirstSide),
            Some(Role::Winner) => (Role::WinningSide, Role::Side),
            Some(Role::Loser) => (Role::Side, Role::WinningSide),
            _ => (Role::FirstSide, Role::SecondSide),
        };
        match (&Vec::from_iter(self.all(Role::Side))[..], hints.side_of) {
            ([], _) => {}
            (&[one, other, ..], _) => {
                (self.roles[one], self.roles[other]) = (Some(side_of_first), Some(side_of_second))
            }
            (&[lone], Some(SideOf::First)) => self.roles[lone] = Some(side_of_first),
            (&[lone], Some(SideOf::Second)) => self.roles[lone] = Some(side_of_second),
            (&[lone], Some(SideOf::Winner)) => self.roles[lone] = Some(Role::WinningSide),
            (&[lone], None) if (first..second).contains(&lone) => {
                self.roles[lone] = Some(side_of_first)
            }
            (&[lone], None) => {
                let mistake = format!(
                    "{} could be either player's side, or the winner's",
                    self.heading(lone)
                );
                return Err(Diagnostic::new(mistake).with_help(
                    "give `--side-of first`, `--side-of second` or `--side-of winner`",
                ));
            }
        }
        let tellers = [
            Role::FirstSide,
            Role::SecondSide,
            Role::WinningSide,
            Role::UsPlayer,
            Role::UssrPlayer,
        ];
        if tellers.iter().all(|&role| self.of_role(role).is_none())
            && !self.is_mostly(first, |cell| cells::player(cell).1.is_some())
        {
            let mistake = format!(
                "no column says which side {} and {} took",
                self.heading(first),
                self.heading(second)
            );
            let help = format!(
                "if the first is always the US, give `--us {} --ussr {}`",
                first + 1,
                second + 1
            );
            return Err(Diagnostic::new(mistake).with_help(help));
        }
        Ok(())
    }

    /// Whom the heading of the winner names, as "Result (US-USSR)" does. Failing that, it is the player who has an opponent.
    fn subject_of_results(&self) -> Option<ResultOf> {
        let heading = self.cell(self.header, Role::Winner);
        let named = |[first, second]: [usize; 2]| {
            let (folded, both) = (fold_name(heading), [first, second]);
            let place = |player: usize| folded.find(&fold_name(self.header.cell(both[player])));
            let named =
                [0, 1].into_iter().filter_map(|player| Some((place(player)?, player))).min();
            let own = both.iter().position(|&at| self.roles[at] == Some(Role::FirstPlayer));
            own.map(|own| ResultOf::Player(named.map_or(own, |(_, player)| player)))
        };
        cells::side_in(heading).map(ResultOf::Side).or_else(|| self.players().and_then(named))
    }

    fn meaning_of_numbers(&self, hints: &Hints) -> Result<Option<WinnerNumbers>, Diagnostic> {
        let Some(column) = self.of_role(Role::Winner).filter(|_| hints.winner_numbers.is_none())
        else {
            return Ok(hints.winner_numbers);
        };
        let numbered = self.body.iter().filter(|row| cells::number(row.cell(column)).is_some());
        let names_a_player = |row: &&Row| {
            self.players()
                .is_some_and(|both| both.iter().any(|&at| row.cell(at) == row.cell(column)))
        };
        let values = || numbered.clone().filter_map(|row| cells::number(row.cell(column)));
        let is_us_first =
            self.players().is_some_and(|[first, _]| self.roles[first] == Some(Role::UsPlayer));
        match () {
            // This is the heading of the league site's own dump.
            () if fold_name(self.header.cell(column)) == "gamewinner" => Ok(Some(WinnerNumbers::Sides)),
            () if !self.is_mostly(column, |cell| cells::number(cell).is_some()) => Ok(None),
            () if 10 * numbered.clone().filter(names_a_player).count() >= 9 * numbered.clone().count() => Ok(None),
            () if is_us_first && values().any(|of| of == 2.0) && values().all(|of| of >= 1.0) => Ok(Some(WinnerNumbers::Sides)),
            () => Err(Diagnostic::new(format!("the numbers in {} could be sides, players or scores", self.heading(column))).with_help(
                "give `--winner-numbers sides` if 1 is the US and 2 the USSR, `players` if 1 is the player listed first, \
                 or `score` if they are what that player scored",
            )),
        }
    }

    /// "US +2" is a handicap wherever it stands. But under "Bid", "USSR 2" may be a bid to play the USSR.
    fn meaning_of_bids(&self, hints: &Hints) -> Result<BidSide, Diagnostic> {
        let is_of_bids = |&at: &usize| {
            headings::words(self.header.cell(at)).iter().any(|word| word.starts_with("bid"))
        };
        let heading = self.cell(self.header, Role::Handicap);
        if hints.bid_side.is_none() && fold_name(heading).contains("toplay") {
            return Ok(BidSide::Wanted);
        }
        let may_be_wanted = |text: &str, side: Side| {
            !text.contains('+') && (side == Side::Ussr || text.to_lowercase().contains("for"))
        };
        let is_in_doubt = |cell: &&str| match cells::handicap(cell) {
            Some((1.., Some(side))) => may_be_wanted(cell, side),
            Some((1.., None)) => {
                self.handicap_side.is_some_and(|side| may_be_wanted(heading, side))
            }
            _ => false,
        };
        let column = self.of_role(Role::Handicap).filter(is_of_bids);
        let sides = self.of_role(Role::HandicapSide).filter(is_of_bids);
        let doubt = column.and_then(|at| Some((at, self.contents(at).find(is_in_doubt)?)));
        match (hints.bid_side, doubt.or_else(|| Some((sides?, self.contents(sides?).next()?)))) {
            (None, Some((at, cell))) => Err(Diagnostic::new(format!("in {}, `{cell}` could be a handicap for that side, or a bid to play it", self.heading(at)))
                .with_help("give `--bid-side gets` if the side named gets the influence, or `--bid-side wanted` if the other does")),
            (meaning, _) => Ok(meaning.unwrap_or(BidSide::Gets)),
        }
    }

    /// What is read from each column, with its heading.
    pub(crate) fn used(&self) -> Vec<(&'static str, String)> {
        let used = self
            .roles
            .iter()
            .enumerate()
            .filter_map(|(at, role)| Some((what((*role)?), self.header.cell(at).to_owned())));
        used.filter(|(what, _)| !what.is_empty()).collect()
    }
}

fn what(role: Role) -> &'static str {
    match role {
        Role::UsPlayer => "US's player",
        Role::UssrPlayer => "USSR's player",
        Role::FirstPlayer => "first player",
        Role::SecondPlayer => "second player",
        Role::FirstSide => "first player's side",
        Role::SecondSide => "second player's side",
        Role::WinningSide => "winning side",
        Role::Winner => "winner",
        Role::Loser => "loser",
        Role::Handicap => "handicap",
        Role::HandicapSide => "handicap's side",
        Role::IsForfeit => "forfeits",
        Role::IsDraw => "draws",
        Role::Turn => "last turn",
        Role::Ending => "ending",
        Role::Side | Role::Result | Role::GameId => "",
    }
}

fn no_header(sheet: &Sheet, hints: &Hints) -> Diagnostic {
    let widest = sheet.rows.iter().take(5).rev().max_by_key(|row| row.cells.len());
    let shown = widest
        .into_iter()
        .flat_map(|row| row.cells.iter().take(12))
        .map(|cell| format!("`{}`", String::from_iter(cell.chars().take(30))));
    let wanted = hints.winner.as_deref().unwrap_or("Winner");
    Diagnostic::new(format!(
        "none of its first {} rows has the heading `{wanted}`",
        headings::SEARCHED
    ))
    .with_help(format!(
        "name the column of the winner with `--winner`. The table begins with {}",
        Vec::from_iter(shown).join(", ")
    ))
}
