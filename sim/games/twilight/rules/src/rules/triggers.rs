//! Reading a trigger: what sets it off, and what its effects may refer to.

use brink_input::effects::Grammar;
use brink_input::{Diagnostic, Node};

use super::effects::{Compiler, EffectSource};
use super::terms::COUNTRIES_KEYS;
use crate::state::PEACE;
use crate::vocabulary::{Address, GameEventKind, SubjectKind, Subjects, Trigger};

const INTERRUPTING: [(&str, Trigger); 6] = [
    ("action-round", Trigger::ActionRound),
    ("war-card", Trigger::WarCard),
    ("coup", Trigger::Coup),
    ("first-deal", Trigger::FirstDeal),
    ("set-up", Trigger::SetUp),
    ("roll", Trigger::Roll),
];

/// The words of the triggers that interrupt play, and then of those that wait.
const WORDS: [&str; INTERRUPTING.len() + GameEventKind::WORDS.len()] = {
    let (mut words, mut at) = ([""; _], 0);
    while at < words.len() {
        words[at] = match at.checked_sub(INTERRUPTING.len()) {
            Some(waiting) => GameEventKind::WORDS[waiting],
            None => INTERRUPTING[at].0,
        };
        at += 1;
    }
    words
};

pub(super) const TRIGGERS: Grammar =
    Grammar { kind: "trigger", words: &WORDS, keys: &["event", "defcon"], phrases: &[] };

impl Trigger {
    /// The name of its kind.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Trigger::Event(_) => "event",
            Trigger::Defcon(_) => "defcon",
            Trigger::After(kind) => GameEventKind::WORDS[kind as usize],
            _ => INTERRUPTING.iter().find(|of| of.1 == self).expect("each has its word").0,
        }
    }

    fn subject(self) -> SubjectKind {
        if let Trigger::After(kind) = self { kind.subject() } else { SubjectKind::Nothing }
    }
}

impl Compiler<'_> {
    /// Reads `{ on, do }` and any keys that limit it to some countries, cards or a counter. The address is of its `do`.
    pub(super) fn trigger(
        &mut self,
        node: &Node,
    ) -> Result<(Trigger, Subjects, Address), Diagnostic> {
        let fields =
            node.fields(&[&COUNTRIES_KEYS[..], &["on", "do", "only", "counter"]].concat())?;
        let trigger = match TRIGGERS.read(fields.need("on")?)? {
            ("event", card) => Trigger::Event(self.deck.read(card)?),
            ("defcon", level) => Trigger::Defcon(level.number(2..=PEACE)? as u8),
            (word, _) => {
                let waiting = GameEventKind::ALL.iter().map(|&kind| Trigger::After(kind));
                let mut all = INTERRUPTING.iter().map(|of| of.1).chain(waiting);
                all.find(|trigger| trigger.id() == word).expect("the grammar has just these words")
            }
        };
        let (keys, subjects): (&[&str], _) = match trigger.subject() {
            SubjectKind::Nothing => (&[], Subjects::Any),
            SubjectKind::Countries => {
                (&COUNTRIES_KEYS, Subjects::Countries(self.countries(fields)?))
            }
            SubjectKind::Card => (&["only", "except"], Subjects::Cards(self.cards(fields)?)),
            SubjectKind::Counter => {
                (&["counter"], Subjects::Counter(self.counter(fields.need("counter")?)?))
            }
        };
        for (key, _) in fields.entries()? {
            if !["on", "do"].iter().chain(keys).any(|&known| key.as_str() == Some(known)) {
                let (key_name, word) = (key.text()?, trigger.id());
                return Err(
                    key.error(format!("`{key_name}` means nothing to the trigger `{word}`"))
                );
            }
        }
        Ok((trigger, subjects, self.script(fields.need("do")?, EffectSource::Trigger(trigger))?))
    }

    /// Checks that `node` is within the effects of a trigger on a roll.
    pub(super) fn need_roll(&self, node: &Node) -> Result<(), Diagnostic> {
        self.need_trigger(node, |trigger| trigger == Trigger::Roll, "on `roll`")
    }

    pub(super) fn need_amount(&self, node: &Node) -> Result<(), Diagnostic> {
        let has_amount = |trigger| matches!(trigger, Trigger::After(kind) if kind.has_amount());
        self.need_trigger(node, has_amount, "that has an amount, such as `coup-result`")
    }

    pub(super) fn need_country(&self, node: &Node) -> Result<(), Diagnostic> {
        let has_country = |trigger: Trigger| trigger.subject() == SubjectKind::Countries;
        self.need_trigger(node, has_country, "that has a country, such as `control-gained`")
    }

    fn need_trigger(
        &self,
        node: &Node,
        fits: impl Fn(Trigger) -> bool,
        which: &str,
    ) -> Result<(), Diagnostic> {
        match self.source {
            EffectSource::Trigger(trigger) if fits(trigger) => Ok(()),
            _ => {
                Err(node.error(format!("this has a meaning only in the `do` of a trigger {which}")))
            }
        }
    }
}
