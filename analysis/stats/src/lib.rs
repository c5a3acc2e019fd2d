//! Brink's statistics: intervals, paired differences, fair handicaps and auctions
