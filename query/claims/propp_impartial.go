package claims

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// proppImpartial returns the claims about impartial games under the last-move convention.
func proppImpartial() []Claim {
	nim := paper{"James Propp, Three-player impartial games (2000)" + chang, "nim"}
	impartial := nim.about("impartial")
	const table = "P+P is P or Q, P+N is N or Q, P+O is O or Q, P+Q is Q, N+N is not P, N+O is not O, " +
		"N+Q and O+O are N or Q, O+Q is not P, and Q+Q is O or Q"
	return []Claim{
		nim.claim("propp-one-heap", "One non-empty Nim heap has type N.", oneHeapIsN),
		fromFile("propp-small-heaps"),
		fromFile("chang-option-of-three-heaps"),
		impartial.claim("propp-sum-table", "Among impartial games, "+table+".", impartialSums),
		impartial.claim("propp-sum-table-attained", "Every type that propp-sum-table allows a sum does occur.", everyEntryOccurs),
		nim.claim("propp-sum-table-nim", "Sums of Nim positions keep to propp-sum-table, though they need not take every type in it.", nimSums),
	}
}

const impartialTypes = "PNOQ"

// sumTypes has the types that a sum can have, by those of its terms in the order of impartialTypes.
var sumTypes = map[string]string{
	"P+P": "PQ", "P+N": "NQ", "P+O": "OQ", "P+Q": "Q",
	"N+N": "NOQ", "N+O": "PNQ", "N+Q": "NQ",
	"O+O": "NQ", "O+Q": "NOQ",
	"Q+Q": "OQ",
}

// impartialType names an outcome under last-move by the winner when Left starts.
func impartialType(outcome string) string {
	return map[byte]string{'R': "P", 'L': "N", 'C': "O", 'Q': "Q"}[outcome[0]]
}

func oneHeapIsN(s *Search) {
	s.convention = solver.LastMove
	s.sweep(200, 1, func(p solver.Position) {
		got := impartialType(s.byForm(p, solver.LastMove))
		if got != "N" {
			s.Refute(p.String(), "", "g has type %s", got)
		}
	})
}

// A tally has the entries of the table of sums that have occurred, such as "N+O=P".
type tally map[string]bool

// add records the sum of two forms, and returns its entry and whether the table allows that.
func (seen tally) add(forms *form.Table, g, h form.Form) (entry string, allowed bool) {
	first, second := impartialType(forms.LastMove(g)), impartialType(forms.LastMove(h))
	if strings.Index(impartialTypes, first) > strings.Index(impartialTypes, second) {
		first, second = second, first
	}
	terms, sum := first+"+"+second, impartialType(forms.LastMove(forms.Add(g, h)))
	seen[terms+"="+sum] = true
	return terms + "=" + sum, strings.Contains(sumTypes[terms], sum)
}

func (seen tally) missing() (entries []string) {
	for terms, types := range sumTypes {
		for _, sum := range types {
			entry := terms + "=" + string(sum)
			if !seen[entry] {
				entries = append(entries, entry)
			}
		}
	}
	slices.Sort(entries)
	return entries
}

// splitSums tallies each way to split a position's parts in two.
func (s *Search) splitSums(seen tally, p solver.Position) {
	parts := p.Parts()
	for subset := 1; subset < 1<<max(len(parts)-1, 0); subset++ {
		var terms [2][]solver.Position
		for i, part := range parts {
			terms[subset>>i&1] = append(terms[subset>>i&1], part)
		}
		g, x := s.Sum(terms[0]...), s.Sum(terms[1]...)
		if entry, allowed := seen.add(s.Forms(), s.Form(g), s.Form(x)); !allowed {
			s.Refute(g.String(), x.String(), "the types are %s", entry)
		}
	}
}

func impartialSums(s *Search) {
	seen := s.sweepImpartialPairs()
	s.Each(6, 2, func(p solver.Position, _ string) { s.splitSums(seen, p) })
}

func nimSums(s *Search) {
	s.convention = solver.LastMove
	seen := tally{}
	s.sweep(14, 9, func(p solver.Position) { s.splitSums(seen, p) })
	missing := seen.missing()
	if len(missing) > 0 {
		s.Covered("no split of them gives %s", strings.Join(missing, ", "))
	}
}

func everyEntryOccurs(s *Search) {
	missing := s.sweepImpartialPairs().missing()
	s.evidence = nil // a type outside the table is another claim's concern
	if len(missing) > 0 {
		s.Lacks("no sum that was tried gives %s", strings.Join(missing, ", "))
	}
}

// sweepImpartialPairs adds every pair from a fixed pool of sparse games. The games born by day 4
// are too short for some entries of the table, and there are too many of day 5 to list.
func (s *Search) sweepImpartialPairs() tally {
	const games = 400
	seen := tally{}
	forms, random := s.Forms(), rand.New(rand.NewPCG(1, 1))
	abort.On(s.Budget().Run(s.ctx, func() {
		pool, oldest := []form.Form{0}, 0
		for len(pool) < games {
			options := make([]form.Form, 1+random.IntN(2))
			for i := range options {
				options[i] = pool[random.IntN(len(pool))]
			}
			g := forms.Make([][]form.Form{options, options, options})
			// Most games are Q, which says least.
			if slices.Contains(pool, g) || forms.LastMove(g) == "QQQ" && random.IntN(4) > 0 {
				continue
			}
			pool = append(pool, g)
			oldest = max(oldest, forms.Birthday(g))
			for _, h := range pool {
				if entry, allowed := seen.add(forms, g, h); !allowed {
					s.Refute(forms.Short(g), forms.Short(h), "the types are %s", entry)
				}
			}
		}
		s.Covered("every pair from %d games of birthdays up to %d, with one or two options each", games, oldest)
	}))
	return seen
}
