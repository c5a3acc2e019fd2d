//! The features for the map: the influence in each country, and who controls how much of each region.

use brink_agents::network::{Feature, FeatureSet, WHOLE, signed_index};
use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, Country, CountrySet, MAX_COUNTRIES, REGIONS, Region, RegionCount, Rules, Side, Standing,
};

use super::country_key::{CONTROL, CountryKey, MAX_MARGIN, TRANSITIONS};

/// A country's features, in the order of [`CountryKey::offset`].
const COUNTRY: [usize; 2] = [2 * MAX_MARGIN as usize + 2, 4];

/// The dimensions of a region's scoring features: each side's standing, and each side's battlegrounds.
const SCORE: [usize; 4] = [4, 4, 8, 8];

/// The dimensions of a region's features for the race to domination: the US's lead in battlegrounds, its lead in
/// countries, and whether each side controls a non-battleground.
const RACE: [usize; 4] = [5, 9, 2, 2];

const STANDINGS: [Standing; 4] =
    [Standing::Absent, Standing::Presence, Standing::Domination, Standing::Control];

/// A region's `SCORE` and `RACE` features, as they would be after each of the [`TRANSITIONS`].
pub(super) type ControlTransitions = [[Feature; TRANSITIONS.len()]; 2];

/// For each side, the countries and the battlegrounds that it gains by each of the [`TRANSITIONS`].
const GAINS: [[[i32; TRANSITIONS.len()]; 2]; 2] = {
    let (mut gains, mut at) = ([[[0; _]; _]; _], 0);
    while at < 2 * TRANSITIONS.len() {
        let (side, transition) = (at % 2, at / 2);
        let ((is_battleground, from, to), holder) = (TRANSITIONS[transition], 2 - 2 * side as u8);
        gains[side][0][transition] = (to == holder) as i32 - (from == holder) as i32;
        gains[side][1][transition] = gains[side][0][transition] * is_battleground as i32;
        at += 1;
    }
    gains
};

pub(super) struct MapFeatures {
    /// Each country's first feature.
    pub(super) countries: [Feature; MAX_COUNTRIES],
    regions: [[Feature; 2]; REGIONS],
    /// The countries of each region's accumulator. The civil war's space is among Asia's.
    pub(super) areas: [CountrySet; REGIONS],
    pub(super) accumulator: [u8; MAX_COUNTRIES],
}

impl MapFeatures {
    pub(super) fn new(rules: &Rules, features: &mut FeatureSet) -> MapFeatures {
        let (map, start) = (rules.map(), rules.start());
        let mut this = MapFeatures {
            countries: [0; MAX_COUNTRIES],
            regions: std::array::from_fn(|at| {
                region_features(&map.regions()[at], start.board(), features)
            }),
            areas: Default::default(),
            accumulator: [0; MAX_COUNTRIES],
        };
        for country in map.spaces() {
            let region = map.country(country).region;
            this.countries[country.index()] =
                country_features(rules, start.board(), country, features);
            this.areas[region].insert(country);
            this.accumulator[country.index()] = region as u8;
        }
        this
    }

    #[inline(always)]
    pub(super) fn feature(&self, country: Country, key: CountryKey) -> Feature {
        self.countries[country.index()] + Feature::from(key.offset())
    }

    /// The features of a region that stands at `count`.
    #[inline(always)]
    pub(super) fn region(&self, region: usize, count: &RegionCount) -> ControlTransitions {
        let (mut features, [score, race]) = ([[0; _]; 2], self.regions[region]);
        for transition in 0..TRANSITIONS.len() {
            let mut count = *count;
            for side in Side::BOTH {
                count.countries[side] += GAINS[side as usize][0][transition];
                count.battlegrounds[side] += GAINS[side as usize][1][transition];
            }
            let keys = region_keys(&count);
            (features[0][transition], features[1][transition]) = (score + keys[0], race + keys[1]);
        }
        features
    }
}

#[inline(always)]
fn region_keys(count: &RegionCount) -> [Feature; 2] {
    let (us, ussr) = (count.battlegrounds[Side::Us], count.battlegrounds[Side::Ussr]);
    let (us_all, ussr_all) = (count.countries[Side::Us], count.countries[Side::Ussr]);
    let (us_level, ussr_level) =
        (count.standing(Side::Us) as i32, count.standing(Side::Ussr) as i32);
    let race =
        [us - ussr + 2, us_all - ussr_all + 4, (us_all > us).into(), (ussr_all > ussr).into()];
    [signed_index(SCORE, [us_level, ussr_level, us, ussr]), signed_index(RACE, race)]
}

fn country_features(
    rules: &Rules,
    board: &Board,
    country: Country,
    features: &mut FeatureSet,
) -> Feature {
    let (info, stability) = (rules.map().country(country), board.stability(country));
    let (id, region) = (&info.id, &rules.map().regions()[info.region].id);
    let battleground = board.battlegrounds().contains(country);
    let kind = if battleground { "battleground" } else { "country" };
    features.family(COUNTRY, |features, [margin, weaker_side]| {
        let margin = margin as i32 - MAX_MARGIN;
        let (empty, level) = (margin > MAX_MARGIN, stability.min(4));
        if empty && !battleground || !empty && margin == 0 && weaker_side < 2 {
            return;
        }
        let holder = if empty { 0 } else { margin / CONTROL }.signum();
        if rules.map().civil_war() == Some(country) {
            // Once won, it is worth the China Card, which has features of its own.
            if holder == 0 {
                features.factor(format_args!("{id}/{margin}"));
            }
            return;
        }
        // Only a battleground's features record whether the absent side is adjacent.
        let told = if battleground { weaker_side } else { weaker_side.max(1) };
        features.factor(format_args!("{kind}/{level}/{margin}/{told}"));
        features.factor(format_args!("{kind}/{level}/{margin}"));
        if holder != 0 {
            features.factor(format_args!("{kind}/held/{holder}"));
            features.factor(format_args!("{region}/{kind}/held/{holder}"));
            features.factor(format_args!("{id}/held/{holder}"));
            let foe = if holder > 0 { Side::Ussr } else { Side::Us };
            if board.beside_superpower(foe).contains(country) {
                features.factor(format_args!("doorstep/{holder}"));
            }
        }
        features.factor(format_args!("{region}/{kind}/{level}/{margin}"));
        if battleground || margin.abs() <= CONTROL + 1 || empty {
            features.factor(format_args!("{id}/{margin}"));
        }
        let lead = if empty { 0 } else { margin };
        let present = |side: Side| !empty && (weaker_side >= 2 || side.sign() * lead > 0);
        for side in Side::BOTH {
            let near = if empty { weaker_side >> side as usize & 1 != 0 } else { weaker_side == 1 };
            if present(side) {
                features.factor(format_args!("{id}/{}", side.id()));
            } else if battleground && !near {
                features.factor(format_args!("{id}/{}/far", side.id()));
            }
        }
    })
}

fn region_features(region: &Region, board: &Board, features: &mut FeatureSet) -> [Feature; 2] {
    let (id, all) = (&region.id, (region.countries & board.battlegrounds()).len());
    let score = features.family(SCORE, |features, [us_level, ussr_level, us, ussr]| {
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
        features.share(score * WHOLE / 2, format_args!("region/vp"));
        features.share(score * WHOLE / 4, format_args!("{id}/vp"));
        features.factor(format_args!("region/score/{}", score.clamp(-12, 12)));
        features.factor(format_args!("{id}/battlegrounds/{us}/{ussr}"));
        features.factor(format_args!("{id}/standing/{us_level}/{ussr_level}"));
        features.factor(format_args!("region/standing/{us_level}/{ussr_level}"));
        for (side, level, held) in [("us", us_level, us), ("ussr", ussr_level, ussr)] {
            let short = all.saturating_sub(held).min(3);
            features.factor(format_args!("{id}/{side}/standing/{level}"));
            features.factor(format_args!("region/{side}/short/{short}"));
            if region.control.is_none() {
                features.share(2 * WHOLE, format_args!("decisive/{side}/short/{short}"));
                if STANDINGS[level] == Standing::Control {
                    features.share(8 * WHOLE, format_args!("decisive/{side}/control"));
                }
            }
        }
    });
    let race = features.family(RACE, |features, [battlegrounds, countries, us, ussr]| {
        features.factor(format_args!("region/race/{battlegrounds}/{countries}"));
        features.factor(format_args!("{id}/race/{battlegrounds}/{countries}"));
        features.factor(format_args!("region/others/{battlegrounds}/{us}/{ussr}"));
    });
    [score, race]
}
