//! The rows for the map: the influence in each country, and who controls how much of each region.

use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, Country, CountrySet, MAX_COUNTRIES, REGIONS, Region, RegionCount, Rules, Side, Standing,
};

use super::layout::{Row, Rows, WHOLE, index};

/// A side's grip on a country: 1 to 3 when it is 3 to 1 short of control, and from 4 with control.
const CONTROL: i32 = 4;
const MAX_GRIP: i32 = CONTROL + 4;

/// A country's rows: by grip, and by the other side's stake. An empty country takes the last grip.
const COUNTRY: [usize; 2] = [2 * MAX_GRIP as usize + 2, 4];

/// By both sides' standings and battlegrounds.
const SCORE: [usize; 4] = [4, 4, 8, 8];

/// By the leads in battlegrounds and in countries, and whether each side has one that is no battleground.
const RACE: [usize; 4] = [5, 9, 2, 2];

const STANDINGS: [Standing; 4] =
    [Standing::Absent, Standing::Presence, Standing::Domination, Standing::Control];

/// Leads beyond this, either way, are all alike.
const MAX_LEAD: i32 = 15;

/// How far a country's row is from its first: by the US's lead, and by the lesser of the two influences.
type Keys = [[u8; 4]; 2 * MAX_LEAD as usize + 2];

/// By stability, and by who is near.
static KEYS: [[Keys; 4]; 10] = {
    let (mut keys, mut at) = ([[[[0; _]; _]; _]; _], 0);
    while at < 10 * 4 * 32 * 4 {
        let (stability, near, lead, lesser) = (at / 512, at / 128 % 4, at / 4 % 32, at % 4);
        keys[stability][near][lead][lesser] =
            key(stability as i32, near as i32, lead as i32 - MAX_LEAD, lesser as i32);
        at += 1;
    }
    keys
};

const fn key(stability: i32, near: i32, lead: i32, lesser: i32) -> u8 {
    let grip = match lead.abs() - stability + CONTROL {
        ..1 => 1,
        MAX_GRIP.. => MAX_GRIP,
        grip => grip,
    };
    let first = 4 * (MAX_GRIP + grip * lead.signum());
    (match (lesser, lead) {
        (0, 0) => 4 * (2 * MAX_GRIP + 1) + near,
        (0, ..0) => first + near % 2,
        (0, _) => first + near / 2,
        (1, _) => first + 2,
        _ => first + 3,
    }) as u8
}

/// The rows of one country.
#[derive(Clone, Copy)]
pub(super) struct CountryRows {
    first: Row,
    keys: &'static Keys,
}

impl CountryRows {
    /// The row for this lead of the US, where the side with less influence has `lesser`.
    #[inline(always)]
    pub(super) fn row(self, lead: i32, lesser: i32) -> Row {
        let by_lesser = &self.keys[(lead.clamp(-MAX_LEAD, MAX_LEAD) + MAX_LEAD) as usize];
        self.first + Row::from(by_lesser[(lesser as usize).min(2)])
    }
}

pub(super) struct MapRows {
    countries: [Row; MAX_COUNTRIES],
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

    /// The rows of `country`. Bit N of `near` says whether side N could place there with no influence there.
    #[inline(always)]
    pub(super) fn country(&self, country: Country, stability: i32, near: usize) -> CountryRows {
        let keys = &KEYS[(stability as usize).min(KEYS.len() - 1)][near & 3];
        CountryRows { first: self.countries[country.index()], keys }
    }

    #[inline(always)]
    pub(super) fn region(&self, region: usize, count: &RegionCount) -> [Row; 2] {
        let (us, ussr) = (count.battlegrounds[Side::Us], count.battlegrounds[Side::Ussr]);
        let (us_all, ussr_all) = (count.countries[Side::Us], count.countries[Side::Ussr]);
        let (us_level, ussr_level) =
            (count.standing(Side::Us) as usize, count.standing(Side::Ussr) as usize);
        let lead = |lead: i32, most: i32| (lead + most).max(0) as usize;
        let race = [
            lead(us - ussr, 2),
            lead(us_all - ussr_all, 4),
            usize::from(us_all > us),
            usize::from(ussr_all > ussr),
        ];
        [
            self.regions[region][0]
                + index(SCORE, [us_level, ussr_level, us as usize, ussr as usize]),
            self.regions[region][1] + index(RACE, race),
        ]
    }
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
        if rules.map().civil_war() != Some(country) {
            // Only in a battleground is it asked whether the absent side is near.
            let stake = if battleground { stake } else { stake.max(1) };
            rows.term(format_args!("{kind}/{level}/{grip}/{stake}"));
            rows.term(format_args!("{kind}/{level}/{grip}"));
            if holder != 0 {
                rows.term(format_args!("{kind}/held/{holder}"));
                rows.term(format_args!("{region}/{kind}/held/{holder}"));
            }
        }
        if holder != 0 {
            rows.term(format_args!("{id}/held/{holder}"));
            let foe = if holder > 0 { Side::Ussr } else { Side::Us };
            if board.doorstep(foe).contains(country) {
                rows.term(format_args!("doorstep/{holder}"));
            }
        }
        if battleground || rules.map().civil_war() == Some(country) {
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
