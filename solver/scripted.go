package solver

import "iter"

// A Scripted ruleset is written in Starlark. All that it says beside its moves is taken on trust
// by the solver, so this gives the means to check it.
type Scripted interface {
	// Plain returns the game that the script's moves alone define: no text is normalised, split
	// into parts or matched with its images. It reads the stored spellings.
	Plain() Ruleset
	// HasShortcuts reports whether it declares any.
	HasShortcuts() bool
	// HasKit reports whether a kit reads what people type. If none does, that falls to normalise.
	HasKit() bool
	// LeftOut yields the kit's positions of a size that the enumeration lacks because the script merges or splits them.
	LeftOut(size int) iter.Seq[string]
	// Shortcuts yields what the script declares to be the same game as a connected position of Plain:
	// the name that declares it, such as "parts", and a text. It fails if sizes do not add up.
	Shortcuts(s *Solver, text string) iter.Seq2[string, string]
	// Place returns the file, line and column at which the script defines a name.
	Place(name string) string
	// Features returns the script's own features of a connected position, as a JSON object.
	Features(s *Solver, part Position) string
}
