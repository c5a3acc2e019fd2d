//! Everything about one country that the network sees, packed into one small number.
//!
//! What follows from that number is worked out once, so that pricing a change takes a few look-ups.

use brink_twilight::Side;

/// The *margin* at which a side controls a country. The margin is influence lead - stability + 4, clamped to 1 to 8.
/// So 3 is one point short of control, and 5 is one point beyond it.
pub(super) const CONTROL: i32 = 4;
pub(super) const MAX_MARGIN: i32 = CONTROL + 4;

/// Leads beyond this, either way, are all alike.
const MAX_LEAD: i32 = 15;
const MAX_STABILITY: i32 = 9;

/// The kinds of map space. Kinds 0 to 3 are battlegrounds, where bit N says whether side N is adjacent.
pub(super) const COUNTRY: usize = 4;
pub(super) const CIVIL_WAR: usize = 5;

/// The ways for control to change: whether in a battleground, the old holder and the new. The first
/// entry means no change, and the last three are padding. A holder is 0 for the USSR, 1 for nobody and 2 for the US.
pub(super) const TRANSITIONS: [(bool, u8, u8); 16] = {
    let (mut transitions, mut at) = ([(false, 1, 1); _], 0);
    while at < 12 {
        let from = at as u8 / 2 % 3;
        transitions[at + 1] = (at >= 6, from, (from + 1 + at as u8 % 2) % 3);
        at += 1;
    }
    transitions
};

/// A country's packed state. From the highest bits: stability, kind, the US's influence lead, and the smaller of the
/// two sides' influence, capped at 2.
#[derive(Clone, Copy, Default)]
pub(crate) struct CountryKey(u16);

/// A change of influence in a country: the offset of its new feature, and an index into [`TRANSITIONS`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Shift {
    pub(super) offset: u8,
    pub(super) transition: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    offset: u8,
    holder: u8,
}

static ENTRIES: [Entry; CountryKey::COUNT.next_power_of_two()] = {
    let (mut entries, mut at) = ([Entry { offset: 0, holder: 0 }; _], 0);
    while at < CountryKey::COUNT {
        entries[at] = CountryKey(at as u16).compute_entry();
        at += 1;
    }
    entries
};

/// The place among the [`TRANSITIONS`]: by battleground, old holder and new holder.
static TRANSITION_INDEX: [[[u8; 4]; 4]; 2] = {
    let (mut places, mut at) = ([[[0; _]; _]; _], 1);
    while at < TRANSITIONS.len() {
        let (battleground, from, to) = TRANSITIONS[at];
        if from != to {
            places[battleground as usize][from as usize][to as usize] = at as u8;
        }
        at += 1;
    }
    places
};

impl CountryKey {
    pub(crate) const COUNT: usize = (MAX_STABILITY as usize + 1) << 10;

    pub(crate) fn all() -> impl Iterator<Item = CountryKey> {
        (0..CountryKey::COUNT as u16).map(CountryKey)
    }

    #[inline(always)]
    pub(super) fn new(stability: i32, kind: usize, us: i32, ussr: i32) -> CountryKey {
        CountryKey((stability.min(MAX_STABILITY) << 10) as u16 | (kind << 7) as u16)
            .with(us - ussr, us.min(ussr))
    }

    #[inline(always)]
    fn with(self, lead: i32, lesser: i32) -> CountryKey {
        let low = (lead.clamp(-MAX_LEAD, MAX_LEAD) + MAX_LEAD) << 2 | lesser.min(2);
        CountryKey(self.0 & !127 | low as u16)
    }

    /// This battleground's key, with the bit flipped that says whether `side` is adjacent.
    #[inline(always)]
    pub(super) fn toggle_near(self, side: Side) -> CountryKey {
        CountryKey(self.0 ^ 128 << side as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub(crate) const fn stability(self) -> i32 {
        (self.0 >> 10) as i32
    }

    #[inline(always)]
    const fn kind(self) -> usize {
        (self.0 >> 7 & 7) as usize
    }

    #[inline(always)]
    pub(crate) fn is_battleground(self) -> bool {
        self.kind() < COUNTRY
    }

    pub(crate) fn is_civil_war(self) -> bool {
        self.kind() == CIVIL_WAR
    }

    const fn lead(self) -> i32 {
        (self.0 >> 2 & 31) as i32 - MAX_LEAD
    }

    /// The least influence that `side` can have in a country with this key.
    pub(crate) fn influence(self, side: Side) -> i32 {
        i32::from(self.0 & 3) + (side.sign() * self.lead()).max(0)
    }

    /// The offset of this key's feature within the country's family of features.
    #[inline(always)]
    pub(super) fn offset(self) -> u8 {
        self.entry().offset
    }

    /// The change to this `lead` of the US, where the side with less influence has `lesser`.
    #[inline(always)]
    pub(crate) fn shift(self, lead: i32, lesser: i32) -> Shift {
        let (old, new) = (self.entry(), self.with(lead, lesser).entry());
        let transitions =
            &TRANSITION_INDEX[usize::from(self.is_battleground())][usize::from(old.holder & 3)];
        Shift { offset: new.offset, transition: transitions[usize::from(new.holder & 3)] }
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        ENTRIES[self.index() % ENTRIES.len()]
    }

    /// The offset is 4 × the leader's signed margin, plus 0 to 3 for the weaker side: absent, adjacent, 1 influence, or
    /// more. An empty country comes after all the margins, and is told apart by who is adjacent.
    const fn compute_entry(self) -> Entry {
        let (stability, lead) = (self.stability(), self.lead());
        let near = if self.kind() < COUNTRY { self.kind() as i32 } else { 3 };
        let margin = match lead.abs() - stability + CONTROL {
            ..1 => 1,
            MAX_MARGIN.. => MAX_MARGIN,
            margin => margin,
        };
        let first = 4 * (MAX_MARGIN + margin * lead.signum());
        let offset = match (self.0 & 3, lead) {
            (0, 0) => 4 * (2 * MAX_MARGIN + 1) + near,
            (0, ..0) => first + near % 2,
            (0, _) => first + near / 2,
            (1, _) => first + 2,
            _ => first + 3,
        };
        // The civil war's space counts in no region.
        let holder = (lead > -stability) as u8 + (lead >= stability) as u8;
        Entry { offset: offset as u8, holder: if self.kind() == CIVIL_WAR { 1 } else { holder } }
    }
}
