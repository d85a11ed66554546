package verify

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/form"
)

// sidesOf returns each player's options, unless they are malformed or the id is not their hash.
// It writes over an earlier result, which may be nil.
func sidesOf(n tables.Node, earlier [][]naive.ID) ([][]naive.ID, error) {
	if n.Players < 2 || n.Players > form.MaxPlayers || len(n.Options)%tables.OptionBytes != 0 {
		return nil, errors.New("its players or options are malformed")
	}
	sides := slices.Grow(earlier[:0], int(n.Players))[:n.Players]
	for player := range sides {
		sides[player] = sides[player][:0]
	}
	var previous []byte
	for option := range slices.Chunk(n.Options, tables.OptionBytes) {
		if int32(option[0]) >= n.Players || bytes.Compare(previous, option) >= 0 {
			return nil, errors.New("its options are repeated, out of order or of no player")
		}
		sides[option[0]] = append(sides[option[0]], naive.ID(option[1:]))
		previous = option
	}
	hash := naive.Hash(sides)
	if hash != n.ID {
		return nil, errors.New("its options hash to " + form.ID(hash).String() + ", not to its id")
	}
	return sides, nil
}

func (a *audit) formRow(view string, id naive.ID) checkedRow {
	return checkedRow{a, view, "", form.ID(id).String()}
}

// checkStoredOnce faults the ids that several forms have.
func (a *audit) checkStoredOnce(ctx context.Context, snapshot tables.Snapshot, ids []naive.ID) error {
	for some := range slices.Chunk(ids, lookedUpTogether) {
		copies := map[naive.ID]int{}
		err := snapshot.Birthdays(ctx, some, func(id naive.ID, _ int32) {
			copies[id]++
			if copies[id] == 2 {
				a.formRow("forms", id).fault("it is stored more than once")
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// lookedUpTogether is how many forms have their rows, or those of their options, read by one statement.
const lookedUpTogether = 1_000

// checkNodes rehashes some forms, and looks up their options in the database.
func (a *audit) checkNodes(ctx context.Context, snapshot tables.Snapshot, nodes []tables.Node) error {
	for some := range slices.Chunk(nodes, lookedUpTogether) {
		var wellFormed []tables.Node
		options := map[naive.ID]bool{}
		for _, n := range some {
			sides, err := sidesOf(n, nil)
			if err != nil {
				a.formRow("options", n.ID).fault("%v", err)
				continue
			}
			wellFormed = append(wellFormed, n)
			for _, option := range slices.Concat(sides...) {
				options[option] = true
			}
		}
		birthdays := map[naive.ID]int32{}
		err := snapshot.Birthdays(ctx, slices.Collect(maps.Keys(options)), func(id naive.ID, birthday int32) { birthdays[id] = birthday })
		if err != nil {
			return err
		}
		for _, n := range wellFormed {
			a.checkOptions(n, birthdays)
		}
	}
	return nil
}

func (a *audit) checkOptions(n tables.Node, birthdays map[naive.ID]int32) {
	right, whole := int32(0), true
	for packed := range slices.Chunk(n.Options, tables.OptionBytes) {
		option := naive.ID(packed[1:])
		day, stored := birthdays[option]
		if !stored && a.missingOptions.add(option) {
			a.formRow("forms", option).fault("it is missing, though it is an option of %s", form.ID(n.ID))
		}
		right = max(right, day+1)
		whole = whole && stored
	}
	if whole && n.Birthday != right {
		a.formRow("forms", n.ID).fault("birthday is %d, but those of its options make it %d", n.Birthday, right)
	}
}

// namedForms keeps a missing form from being named once for each form that has it as an option.
type namedForms struct {
	lock sync.Mutex
	ids  map[naive.ID]bool
}

// add reports whether an id is new. Past a million it forgets them all, and some are then named again.
func (f *namedForms) add(id naive.ID) bool {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.ids[id] {
		return false
	}
	if f.ids == nil || len(f.ids) >= 1_000_000 {
		f.ids = map[naive.ID]bool{}
	}
	f.ids[id] = true
	return true
}
