//! The money actions.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::pack::{Country, Item, Piece, Track};
use crate::{
    Action, CountryAction, Engine, Field, GameEvent, Origin, Pieces, ProgressSource, Question,
    Roll, Rules, Task,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Offers a money action, unless the side owes money, which uses the action up.
    pub(super) fn pay(&mut self, side: Side, may_trade: bool) {
        if self.state.board.owed[side] > 0 {
            self.state.board.owed[side] -= 1;
            self.tell(GameEvent::Repaid(side));
        } else {
            self.ask(side, Question::Act(may_trade));
        }
    }

    pub(super) fn act(&mut self, side: Side, action: Action) {
        let (rules, board) = (self.rules, &mut self.state.board);
        self.state.counts.actions += 1;
        match action {
            Action::Place(placement) => {
                let homeward = if rules.readings.crisis_pieces_go_abroad {
                    1
                } else {
                    placement.pieces().count()
                };
                let homeward = if board.is_in_crisis(rules, side) { homeward } else { 0 };
                self.state.pieces = Pieces { homeward, ..placement.pieces() };
                self.ask(side, Question::Spend);
            }
            Action::Research => self.pay_for_research(side),
            Action::Fund(tech) => self.fund(side, tech),
            Action::Build(weapon) => {
                board.pool[side][weapon as usize] -= 1;
                self.ask(side, Question::Cancel(weapon));
            }
            Action::SendArmy(country) => self.adjust(country, Piece::Army, side, 1),
            Action::Aggression(bonus) => {
                bonus.into_iter().for_each(|bonus| board.bonuses[bonus.index()] -= 1);
                if let Some(right) = board.aggression_right(rules, side, bonus) {
                    self.ask(side, Question::Attack(right));
                }
            }
            Action::Occupy(country) => self.adjust(country, Piece::Occupation, side, 1),
            Action::Buy(item) => {
                board.on_offer[item as usize] = false;
                let (farming, cubes) = (Field::Row(rules.chart.farming), rules.trade.cubes as u8);
                match item {
                    Item::Agriculture => self.offer_research(side, farming, Origin::Own, cubes),
                    Item::OilIndustry => {
                        self.shift(Track::OilEquipment, side, 1, ProgressSource::Events)
                    }
                    Item::Technology => {
                        self.offer_research(side, Field::Any, Origin::Bought, cubes)
                    }
                }
            }
        }
    }

    pub(super) fn spend(&mut self, side: Side, country_action: CountryAction, country: Country) {
        let pieces = &mut self.state.pieces;
        *match country_action {
            CountryAction::Influence => &mut pieces.rolls,
            CountryAction::Spy => &mut pieces.spies,
            CountryAction::Lift => &mut pieces.lifts,
            _ => &mut pieces.investments,
        } -= 1;
        pieces.homeward =
            pieces.homeward.saturating_sub((country == self.rules.map.homeland[side]).into());
        // All of an action's investment is placed before any of it is used.
        let settle = if pieces.investments == 0 { Task::Settle } else { Task::Coups };
        self.then([settle, Task::Ask(side, Question::Spend)]);
        match country_action {
            CountryAction::Influence => self.roll(side, Roll::Influence(country), 1),
            CountryAction::Spy => self.place_spy(side, country),
            CountryAction::Lift => {
                self.adjust(country, Piece::Occupation, side, -1);
                self.shift(
                    Track::ReformCubes,
                    side,
                    (side == Side::Ussr).into(),
                    ProgressSource::Reforms,
                );
            }
            CountryAction::Deploy => {
                self.state.board.warheads[side] -= 1;
                self.adjust(country, Piece::Nuke, side, 1);
            }
            _ => self.adjust(country, Piece::Investment, side, 1),
        }
    }
}
