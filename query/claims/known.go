package claims

import "slices"

// knownFalse has the shipped claims whose refutation the manual reports. It gives no claim a
// status: it only keeps their fall from being announced as news.
var knownFalse = []string{
	"berlekamp-temperature", "chang-option-of-three-heaps", "cincotti-idle-player", "cutcake-rounding-up",
	"destefano-conway", "destefano-gap", "destefano-leaders", "greene-conjecture-1", "greene-conjecture-2",
	"greene-conjecture-3", "greene-conjecture-4", "greene-figure-3-1", "propp-claim-2", "propp-forced-winner",
	"propp-logarithms", "propp-rounding-up", "propp-table", "sagan-boolean-lattice", "straffin-decisions",
	"unique-loser-conjecture-1", "unique-loser-conjecture-3",
}

// IsKnownFalse reports whether a refutation of the claim would be no news.
func (r Record) IsKnownFalse() bool { return r.Shipped && slices.Contains(knownFalse, r.Name) }
