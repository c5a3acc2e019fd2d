//! The rows for the map: the influence in each country, and who controls how much of each region.

use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, Country, CountrySet, MAX_COUNTRIES, REGIONS, Region, RegionCount, Rules, Side, Standing,
};

use super::cell::{CONTROL, Cell, MAX_GRIP, TURNS};
use super::layout::{Row, Rows, WHOLE, signed_index};

/// A country's rows, in the order of [`Cell::key`].
const COUNTRY: [usize; 2] = [2 * MAX_GRIP as usize + 2, 4];

/// By both sides' standings and battlegrounds.
const SCORE: [usize; 4] = [4, 4, 8, 8];

/// By the leads in battlegrounds and in countries, and whether each side has one that is no battleground.
const RACE: [usize; 4] = [5, 9, 2, 2];

const STANDINGS: [Standing; 4] =
    [Standing::Absent, Standing::Presence, Standing::Domination, Standing::Control];

/// A region's two rows, after each of the [`TURNS`].
pub(super) type Turned = [[Row; TURNS.len()]; 2];

/// For each side, the countries and the battlegrounds that it gains by each of the [`TURNS`].
const GAINS: [[[i32; TURNS.len()]; 2]; 2] = {
    let (mut gains, mut at) = ([[[0; _]; _]; _], 0);
    while at < 2 * TURNS.len() {
        let (side, turn) = (at % 2, at / 2);
        let ((is_battleground, from, to), holder) = (TURNS[turn], 2 - 2 * side as u8);
        gains[side][0][turn] = (to == holder) as i32 - (from == holder) as i32;
        gains[side][1][turn] = gains[side][0][turn] * is_battleground as i32;
        at += 1;
    }
    gains
};

pub(super) struct MapRows {
    /// Each country's first row.
    pub(super) countries: [Row; MAX_COUNTRIES],
    regions: [[Row; 2]; REGIONS],
    /// The countries of each region's block. The civil war's space is among Asia's.
    pub(super) areas: [CountrySet; REGIONS],
    pub(super) block: [u8; MAX_COUNTRIES],
}

impl MapRows {
    pub(super) fn new(rules: &Rules, rows: &mut Rows) -> MapRows {
        let (map, start) = (rules.map(), rules.start());
        let mut this = MapRows {
            countries: [0; MAX_COUNTRIES],
            regions: std::array::from_fn(|at| region_rows(&map.regions()[at], start.board(), rows)),
            areas: Default::default(),
            block: [0; MAX_COUNTRIES],
        };
        for country in map.spaces() {
            let region = map.country(country).region;
            this.countries[country.index()] = country_rows(rules, start.board(), country, rows);
            this.areas[region].insert(country);
            this.block[country.index()] = region as u8;
        }
        this
    }

    #[inline(always)]
    pub(super) fn row(&self, country: Country, cell: Cell) -> Row {
        self.countries[country.index()] + Row::from(cell.key())
    }

    /// The rows of a region that stands at `count`.
    #[inline(always)]
    pub(super) fn region(&self, region: usize, count: &RegionCount) -> Turned {
        let (mut rows, [score, race]) = ([[0; _]; 2], self.regions[region]);
        for turn in 0..TURNS.len() {
            let mut count = *count;
            for side in Side::BOTH {
                count.countries[side] += GAINS[side as usize][0][turn];
                count.battlegrounds[side] += GAINS[side as usize][1][turn];
            }
            let keys = region_keys(&count);
            (rows[0][turn], rows[1][turn]) = (score + keys[0], race + keys[1]);
        }
        rows
    }
}

#[inline(always)]
fn region_keys(count: &RegionCount) -> [Row; 2] {
    let (us, ussr) = (count.battlegrounds[Side::Us], count.battlegrounds[Side::Ussr]);
    let (us_all, ussr_all) = (count.countries[Side::Us], count.countries[Side::Ussr]);
    let (us_level, ussr_level) =
        (count.standing(Side::Us) as i32, count.standing(Side::Ussr) as i32);
    let race =
        [us - ussr + 2, us_all - ussr_all + 4, (us_all > us).into(), (ussr_all > ussr).into()];
    [signed_index(SCORE, [us_level, ussr_level, us, ussr]), signed_index(RACE, race)]
}

fn country_rows(rules: &Rules, board: &Board, country: Country, rows: &mut Rows) -> Row {
    let (info, stability) = (rules.map().country(country), board.stability(country));
    let (id, region) = (&info.id, &rules.map().regions()[info.region].id);
    let battleground = board.battlegrounds().contains(country);
    let kind = if battleground { "battleground" } else { "country" };
    rows.family(COUNTRY, |rows, [grip, stake]| {
        let grip = grip as i32 - MAX_GRIP;
        let (empty, level) = (grip > MAX_GRIP, stability.min(4));
        if empty && !battleground || !empty && grip == 0 && stake < 2 {
            return;
        }
        let holder = if empty { 0 } else { grip / CONTROL }.signum();
        if rules.map().civil_war() == Some(country) {
            // Once won, it is worth the China Card, which has rows of its own.
            if holder == 0 {
                rows.term(format_args!("{id}/{grip}"));
            }
            return;
        }
        // Only in a battleground is it asked whether the absent side is near.
        let told = if battleground { stake } else { stake.max(1) };
        rows.term(format_args!("{kind}/{level}/{grip}/{told}"));
        rows.term(format_args!("{kind}/{level}/{grip}"));
        if holder != 0 {
            rows.term(format_args!("{kind}/held/{holder}"));
            rows.term(format_args!("{region}/{kind}/held/{holder}"));
            rows.term(format_args!("{id}/held/{holder}"));
            let foe = if holder > 0 { Side::Ussr } else { Side::Us };
            if board.doorstep(foe).contains(country) {
                rows.term(format_args!("doorstep/{holder}"));
            }
        }
        if battleground {
            rows.term(format_args!("{id}/{grip}"));
        }
        let lead = if empty { 0 } else { grip };
        let present = |side: Side| !empty && (stake >= 2 || side.sign() * lead > 0);
        for side in Side::BOTH {
            let near = if empty { stake >> side as usize & 1 != 0 } else { stake == 1 };
            if present(side) {
                rows.term(format_args!("{id}/{}", side.id()));
            } else if battleground && !near {
                rows.term(format_args!("{id}/{}/far", side.id()));
            }
        }
    })
}

fn region_rows(region: &Region, board: &Board, rows: &mut Rows) -> [Row; 2] {
    let (id, all) = (&region.id, (region.countries & board.battlegrounds()).len());
    let score = rows.family(SCORE, |rows, [us_level, ussr_level, us, ussr]| {
        // An event can add a battleground.
        let can_be = |level: usize, own: usize, foe: usize| match STANDINGS[level] {
            Standing::Absent => own == 0,
            Standing::Presence => true,
            _ => own >= foe,
        };
        if us + ussr > all + 1 || !can_be(us_level, us, ussr) || !can_be(ussr_level, ussr, us) {
            return;
        }
        let vp = |level: usize| region.vp(STANDINGS[level]).unwrap_or(region.domination);
        let score = (vp(us_level) - vp(ussr_level) + us as i32 - ussr as i32).clamp(-24, 24);
        rows.share(score * WHOLE / 2, format_args!("region/vp"));
        rows.share(score * WHOLE / 4, format_args!("{id}/vp"));
        rows.term(format_args!("region/score/{}", score.clamp(-12, 12)));
        rows.term(format_args!("region/standing/{us_level}/{ussr_level}"));
        for (side, level, held) in [("us", us_level, us), ("ussr", ussr_level, ussr)] {
            let short = all.saturating_sub(held).min(3);
            rows.term(format_args!("{id}/{side}/standing/{level}"));
            rows.term(format_args!("region/{side}/short/{short}"));
            if region.control.is_none() {
                rows.share(2 * WHOLE, format_args!("decisive/{side}/short/{short}"));
                if STANDINGS[level] == Standing::Control {
                    rows.share(8 * WHOLE, format_args!("decisive/{side}/control"));
                }
            }
        }
    });
    let race = rows.family(RACE, |rows, [battlegrounds, countries, us, ussr]| {
        rows.term(format_args!("region/race/{battlegrounds}/{countries}"));
        rows.term(format_args!("region/others/{battlegrounds}/{us}/{ussr}"));
    });
    [score, race]
}
