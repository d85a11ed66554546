package conway

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver/form"
)

// MaxHashedBirthday is the greatest birthday of a value that has an id.
// An id hashes the whole game tree, which for the number n has n levels.
const MaxHashedBirthday = 1000

// facts are what has been worked out about a value on demand. A zero field is not yet known.
type facts struct {
	birthday    *dyadic
	id          form.ID
	thermograph *thermograph
	sorted      []Value // Left's options and then Right's, in printing order
	layouts     [2]*layout
	text        string
	allSmall    *bool
	weighing    *weighing
}

// factCost is the work charged for the memory of one fact.
const factCost = 6

func (t *Table) factsOf(g Value) *facts {
	if int(g) >= len(t.facts) {
		t.facts = append(t.facts, make([]*facts, len(t.nodes)-len(t.facts))...)
	}
	if t.facts[g] == nil {
		t.budget.Spend(factCost)
		t.facts[g] = new(facts)
	}
	return t.facts[g]
}

// Birthday returns the height of the canonical form. It reports false if that is 2^61 or more.
func (t *Table) Birthday(g Value) (days int64, ok bool) {
	birthday := t.birthday(g)
	return birthday.n, birthday.big == nil
}

func (t *Table) birthday(g Value) dyadic {
	f := t.factsOf(g)
	if f.birthday != nil {
		return *f.birthday
	}
	var days dyadic
	if s, ok := t.asSymbol(g); ok {
		days = s.birthday()
	} else {
		t.budget.Enter()
		for _, option := range slices.Concat(t.Options(g)) {
			born := t.birthday(option)
			t.budget.Spend(1 + born.words() + days.words())
			if born.compare(days) > 0 {
				days = born
			}
		}
		t.budget.Leave()
		days = days.add(integer(1))
	}
	f.birthday = &days
	return days
}

// ID returns the hash of the canonical form's whole tree, or the zero ID past [MaxHashedBirthday].
func (t *Table) ID(g Value) form.ID {
	f := t.factsOf(g)
	if !f.id.IsZero() {
		return f.id
	}
	if days, ok := t.Birthday(g); !ok || days > MaxHashedBirthday {
		return form.ID{}
	}
	left, right := t.Options(g)
	t.budget.Spend(factCost + len(left) + len(right))
	ids := make([]form.ID, 0, len(left)+len(right))
	for _, option := range slices.Concat(left, right) {
		ids = append(ids, t.ID(option))
	}
	f.id = form.Hash([][]form.ID{ids[:len(left)], ids[len(left):]})
	return f.id
}
