package solver

import "context"

// A Surveyor sorts its connected positions into classes faster than by solving them one by one.
type Surveyor interface {
	// Survey adds each position of a shard to the tally of its result under the default convention,
	// which need have no ID. Any solving with s has its limits for each position. The order is fixed, but the shards
	// need not be those of [Enumerator.Connected].
	Survey(ctx context.Context, s *Solver, size int, shard Shard, tallyOf func(Result) *Tally) error
}

// A Tally counts the positions of one class.
type Tally struct {
	Positions int64
	Example   string // the first spelling by bytes
	// Keep, if set, is given every spelling.
	Keep func(spelling string)
}

// Add counts a position.
func (t *Tally) Add(spelling []byte) {
	t.Positions++
	if t.Example == "" || string(spelling) < t.Example {
		t.Example = string(spelling)
	}
	if t.Keep != nil {
		t.Keep(string(spelling))
	}
}

// Needs reports whether a position must be spelled for [Tally.Add], given a text that its spelling
// does not come before. If not, it is enough to add 1 to Positions.
func (t *Tally) Needs(least string) bool {
	return t.Keep != nil || t.Example == "" || least < t.Example
}
