//! The public part of a game's state: everything that all sides can see.

use brink_kernel::{DefaultArray, Member, Set};
use tinyvec::ArrayVec;

use crate::pack::{
    Area, AreaEffect, AreaSet, Card, CardSet, Deposit, Effect, Icon, Kind, MAX_AREAS,
    MAX_COUP_MARKERS, MAX_POWERS, MAX_REGIONS, MAX_UPRISINGS, MAX_WARS, Modifier, ModifierInfo,
    Regime, Region, Script,
};
use crate::{BySide, Conflict, Coup, Diplomacy, Front, Pole, Rules, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Board {
    pub(crate) turn: u8,
    pub(crate) round: u8,
    pub(crate) order: [Side; 3],
    /// With two players: the side whose player runs Communism this turn, and how many turns each has run it.
    pub(crate) runner: Side,
    pub(crate) communism_turns: BySide<u8>,
    pub(crate) is_total_war: bool,

    pub(crate) prestige: BySide<u8>,
    /// The PPs that each side has left to spend on Actions this round.
    pub(crate) pp: BySide<u8>,
    /// The PPs that cards gave or took while `impulses` was `None`. They count when PPs are next given.
    pub(crate) pp_due: BySide<i8>,
    /// From when PPs are given until the end of the Actions step: the number of impulses that have begun.
    pub(crate) impulses: Option<u8>,
    /// The re-rolls used this turn: on attempts, and on coups if those are counted apart.
    pub(crate) rerolls: BySide<[u8; 2]>,
    pub(crate) military_vp: BySide<u8>,
    /// Each side's VP, as counted in the last Cleanup Phase.
    pub(crate) vp: BySide<u8>,

    /// Each side's Cube Reserve: the cubes that are not in use.
    pub(crate) cubes: BySide<u8>,
    /// Each side's Force Pool: its uncommitted Military Resources (MRs).
    pub(crate) mr: BySide<u8>,
    /// Each side's Coup Cells Pool: the cells that are trained, but not yet deployed.
    pub(crate) trained: BySide<u8>,
    /// The Coup Cells deployed in each Region.
    pub(crate) cells: [BySide<u8>; MAX_REGIONS],
    pub(crate) claims: BySide<Set<Deposit>>,
    /// The resource boxes that have been ceded to each Power.
    pub(crate) ceded: [Set<Deposit>; MAX_POWERS],

    pub(crate) regimes: DefaultArray<Option<Regime>, MAX_AREAS>,
    /// The areas that bear each side's Control Marker.
    pub(crate) conquests: BySide<AreaSet>,
    /// The conquered areas that have left the game.
    pub(crate) annexed: AreaSet,
    /// Each Power's Armaments Level, counted from 0.
    pub(crate) armaments: [u8; MAX_POWERS],
    pub(crate) despotic: AreaSet,
    pub(crate) diplomacy: Diplomacy,
    pub(crate) conflicts: ArrayVec<[Conflict; MAX_WARS + MAX_UPRISINGS]>,
    pub(crate) coups: ArrayVec<[Coup; 3 * MAX_COUP_MARKERS]>,

    /// Whether each side's Reality cards have entered.
    pub(crate) has_reality: BySide<bool>,
    /// This round's cards, once they are revealed.
    pub(crate) played: BySide<PlayedCards>,
    /// The cards that are played but not yet put away. Stand-by, War and Active cards can stay here past their round.
    pub(crate) table: CardSet,
    pub(crate) standing_by: CardSet,
    pub(crate) reserves: CardSet,
    pub(crate) discards: CardSet,
    pub(crate) removed: CardSet,
    pub(crate) performed: CardSet,
    pub(crate) performed_twice: CardSet,
    /// The Political Actions attempted this turn.
    pub(crate) attempted: CardSet,
    /// The lasting effects in force, and those of them that began this turn.
    pub(crate) modifiers: Set<Modifier>,
    pub(crate) new_modifiers: Set<Modifier>,
}

/// The cards that a side plays in one round. A second Event takes the place of a Political Action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayedCards {
    pub(crate) action: Option<Card>,
    pub(crate) events: [Option<Card>; 2],
}

impl PlayedCards {
    pub(crate) fn cards(self) -> CardSet {
        [self.action, self.events[0], self.events[1]].into_iter().flatten().collect()
    }
}

impl Board {
    /// The set-up, before any card or Regime Marker has entered.
    pub(crate) fn new(rules: &Rules) -> Board {
        let despots = rules.map.powers().filter(|(_, info)| info.starts_despotic);
        Board {
            order: Side::BY_TIES,
            runner: Side::Nazism,
            prestige: rules.start_prestige,
            cubes: BySide::from_fn(|side| rules.cubes - rules.start_mr[side]),
            mr: rules.start_mr,
            despotic: despots.map(|(power, _)| power).collect(),
            ..Board::default()
        }
    }

    /// The side whose player makes the choices of `side`.
    pub(crate) fn player_of(&self, rules: &Rules, side: Side) -> Side {
        if rules.is_run_by_a_rival(side) { self.runner } else { side }
    }

    pub(crate) fn regime(&self, nation: Area) -> Option<Regime> {
        self.regimes[nation.index()]
    }

    /// The side in whose Control Area a nation is.
    pub(crate) fn holder(&self, nation: Area) -> Option<Side> {
        Side::ALL.get(self.regime(nation)?.index()).copied()
    }

    pub(crate) fn is_unstable(&self, rules: &Rules, nation: Area) -> bool {
        self.regime(nation).is_some_and(|regime| rules.track.unstable.contains(regime))
    }

    /// The side whose Power this is, even under Enemy Control.
    pub(crate) fn owner(&self, rules: &Rules, power: Area) -> Option<Side> {
        let info = rules.map.power(power)?;
        info.side.or_else(|| self.holder(power).filter(|side| info.joins.contains(side)))
    }

    /// The side that commands `power`: its owner, or `None` while it is under Enemy Control.
    pub(crate) fn commander(&self, rules: &Rules, power: Area) -> Option<Side> {
        let pole = self.regime(power).and_then(Regime::pole);
        self.owner(rules, power).filter(|&side| pole.is_none_or(|pole| pole == Pole::Of(side)))
    }

    /// Whether `side` commands a Power among `nations`, or holds a Minor Nation among them.
    pub(crate) fn leads_any(&self, rules: &Rules, side: Side, nations: AreaSet) -> bool {
        nations.iter().any(|nation| match rules.map.power(nation) {
            Some(_) => self.commander(rules, nation) == Some(side),
            None => self.holder(nation) == Some(side),
        })
    }

    pub(crate) fn commanded_by(&self, rules: &Rules, side: Side) -> impl Iterator<Item = Area> {
        let powers = rules.map.powers().map(|(power, _)| power);
        powers.filter(move |&power| self.commander(rules, power) == Some(side))
    }

    pub(crate) fn conflict(&self, front: Front) -> Option<&Conflict> {
        self.conflicts.iter().find(|conflict| conflict.front == front)
    }

    pub(crate) fn coup_in(&self, nation: Area) -> Option<&Coup> {
        self.coups.iter().find(|coup| coup.target == Some(nation))
    }

    pub(crate) fn wars(&self) -> CardSet {
        let cards = self.conflicts.iter().filter_map(|conflict| match conflict.front {
            Front::War(card) => Some(card),
            Front::Uprising(_) => None,
        });
        cards.collect()
    }

    /// The played cards that are still in effect: Stand-by cards, War Cards and Active cards.
    pub(crate) fn busy_cards(&self, rules: &Rules) -> CardSet {
        let active = self.modifiers.iter().map(|one| rules.deck.modifier(one).card);
        self.standing_by | self.wars() | active.collect()
    }

    /// Whether `nation` is on the track, and has neither an Uprising nor a War Card's civil war.
    pub(crate) fn is_calm(&self, rules: &Rules, nation: Area) -> bool {
        let is_here = |conflict: &Conflict| match conflict.front {
            Front::Uprising(rising) => rising == nation,
            Front::War(card) => rules.deck.war(card).uprising_in == Some(nation),
        };
        self.regime(nation).is_some() && !self.conflicts.iter().any(is_here)
    }

    pub(crate) fn has_uprising_marker(&self, rules: &Rules) -> bool {
        self.conflicts.len() - self.wars().len() < rules.limits.uprisings
    }

    /// The nations in which a coup can now be started from `region`, each with its printed cost.
    pub(crate) fn coup_targets(
        &self,
        rules: &Rules,
        region: Region,
    ) -> impl Iterator<Item = (Area, i32)> {
        let is_open = move |nation| self.is_calm(rules, nation) && self.coup_in(nation).is_none();
        rules.map.region(region).targets.iter().copied().filter(move |&(nation, _)| is_open(nation))
    }

    /// What it costs to activate a Coup Cell from `region` in one of its targets.
    pub(crate) fn coup_cost(&self, rules: &Rules, region: Region, nation: Area) -> i32 {
        let info = rules.map.region(region);
        let printed = info.targets.iter().find(|of| of.0 == nation).map_or(0, |of| of.1);
        let is_in_anarchy = self.regime(nation) == Some(Pole::Anarchy.regime());
        (printed - i32::from(is_in_anarchy) * info.anarchy_discount).max(0)
    }

    /// The members of `areas` to which `effect` can be applied.
    pub(crate) fn targets(&self, rules: &Rules, areas: AreaSet, effect: AreaEffect) -> AreaSet {
        areas.filter(|area| match effect {
            AreaEffect::Shift(..) => self.regime(area).is_some(),
            AreaEffect::Uprising => self.is_calm(rules, area) && self.has_uprising_marker(rules),
            AreaEffect::ClearClaims => true,
        })
    }

    /// What the next Armaments Level of `power` costs, if `side` can buy it now.
    pub(crate) fn upgrade_cost(&self, rules: &Rules, side: Side, power: Area) -> Option<u8> {
        let next = usize::from(self.armaments[power.index()]) + 1;
        let cost = rules.map.power(power)?.levels.get(next)?.cost;
        (self.owner(rules, power) == Some(side) && self.mr[side] >= cost).then_some(cost)
    }

    /// Whether at least one effect in `script` has a legal target. `None` if no effect needs a target.
    fn has_target(&self, rules: &Rules, side: Side, script: Script) -> Option<bool> {
        let each = |effect: &Effect| match *effect {
            Effect::Among { areas, pick: Some(_), area_effect } => {
                Some(!self.targets(rules, areas, area_effect).is_empty())
            }
            Effect::Support(_) => Some(self.supportable(rules, side).next().is_some()),
            Effect::Upgrade(power) => Some(self.upgrade_cost(rules, side, power).is_some()),
            Effect::If(ref condition, then, otherwise) => {
                self.has_target(rules, side, if condition.holds(self) { then } else { otherwise })
            }
            Effect::As(chooser, script) => self.has_target(rules, chooser, script),
            Effect::Choose(ref options) => Some(
                options.iter().any(|&option| self.has_target(rules, side, option) != Some(false)),
            ),
            _ => None,
        };
        rules.deck.effects(script).iter().filter_map(each).max()
    }

    /// Whether a played Political Action gets its roll: its conditions hold, and it has something to act on.
    pub(crate) fn can_attempt(&self, rules: &Rules, card: Card) -> bool {
        let info = rules.deck.card(card);
        let found = self.has_target(rules, info.side, info.effects);
        let can_break_out = info.war.as_ref().is_none_or(|war| {
            self.wars().len() < rules.limits.wars && !war.nations().meets(self.annexed)
        });
        let is_spent = rules.extended && (rules.deck.armaments & self.attempted).contains(card);
        info.needs.holds(self) && found != Some(false) && can_break_out && !is_spent
    }

    /// The modifier to an attempt at `card`, before any Prestige is spent on it.
    pub(crate) fn attempt_modifier(&self, rules: &Rules, card: Card) -> i32 {
        let (info, limits) = (rules.deck.card(card), &rules.limits);
        let prestige = i32::from(self.prestige[info.side]);
        let sector = i32::from(prestige >= limits.green_prestige)
            - i32::from(prestige <= limits.red_prestige);
        let powers = || self.commanded_by(rules, info.side);
        let despots = || powers().filter(|&power| self.despotic.contains(power)).count() as i32;
        let icons = info.icons.iter().map(|icon| match icon {
            Icon::Prestige => 0,
            Icon::Despotic => despots(),
            Icon::NonDespotic => i32::from(despots() == 0),
        });
        sector
            + icons.sum::<i32>()
            + self.in_force(rules, info.side).map(|of| of.attempts).sum::<i32>()
    }

    /// The lasting effects on `side`.
    pub(crate) fn in_force<'a>(
        &self,
        rules: &'a Rules,
        side: Side,
    ) -> impl Iterator<Item = &'a ModifierInfo> {
        self.modifiers.iter().map(|one| rules.deck.modifier(one)).filter(move |of| of.side == side)
    }

    /// The PPs that `side` gets for playing the Political Action `card`, or for playing no Action if it is `None`.
    pub(crate) fn income(&self, rules: &Rules, side: Side, card: Option<Card>) -> i32 {
        let printed = card.map_or(rules.idle_pp, |card| rules.deck.card(card).pp);
        let events =
            self.in_force(rules, side).map(|of| of.pp).sum::<i32>() + i32::from(self.pp_due[side]);
        (printed + events).clamp(0, rules.limits.pp)
    }

    /// The modifier to a coup that `side` has started in `nation`, before any Coup Cell is counted.
    pub(crate) fn coup_modifier(&self, rules: &Rules, side: Side, nation: Area) -> i32 {
        i32::from(self.is_unstable(rules, nation)) * rules.unstable_coup
            + self.in_force(rules, side).map(|of| of.coups).sum::<i32>()
    }

    pub(crate) fn all_ceded(&self) -> Set<Deposit> {
        self.ceded.iter().fold(Set::EMPTY, |all, &own| all | own)
    }

    /// The boxes that have been ceded to the Powers of `side`.
    pub(crate) fn ceded_to(&self, rules: &Rules, side: Side) -> Set<Deposit> {
        let own = rules.map.powers().filter(|&(power, _)| self.owner(rules, power) == Some(side));
        own.fold(Set::EMPTY, |all, (power, _)| all | self.ceded[power.index()])
    }

    pub(crate) fn can_reroll(&self, rules: &Rules, side: Side, is_coup: bool) -> bool {
        self.prestige[side] > 0 && self.rerolls[side][rules.reroll_box(is_coup)] < rules.rerolls
    }

    /// Whether `side` can pay a Prestige and an MR.
    pub(crate) fn can_exploit(&self, side: Side) -> bool {
        self.prestige[side] > 0 && self.mr[side] > 0
    }

    pub(crate) fn has_room_in_reserve(&self, rules: &Rules, side: Side) -> bool {
        (self.reserves & rules.deck.of[side]).len() < rules.reserves[side].into()
    }
}

impl Rules {
    /// Whether `side` is Communism in a two-player game, where the two players take turns at running it.
    pub(crate) fn is_run_by_a_rival(&self, side: Side) -> bool {
        self.two_players && side == Side::Communism
    }

    /// The index of the counter in `Board::rerolls` that a re-roll uses.
    pub(crate) fn reroll_box(&self, is_coup: bool) -> usize {
        usize::from(is_coup && !self.readings.rerolls_are_shared)
    }

    /// The PPs to move a Regime Marker out of this box.
    pub(crate) fn move_cost(&self, from: Regime) -> i32 {
        let exit = match from.pole() {
            None => 0,
            Some(Pole::Anarchy) => self.costs.leave_anarchy,
            Some(Pole::Of(_)) => self.costs.leave_ideology,
        };
        self.costs.r#move + exit
    }

    /// The Prestige that a side gains when `nation` enters its Control Area, and loses when the nation leaves.
    pub(crate) fn prestige_of(&self, nation: Area) -> i32 {
        let is_minor = self.map.area(nation).kind == Kind::Minor;
        if is_minor { self.prestige.minor } else { self.prestige.power }
    }
}
