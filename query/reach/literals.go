package reach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/solver"
)

// mostMistakes keeps a long IN list from swamping the note.
const mostMistakes = 5

// checkLiterals notes those that cannot match.
func (q *inquiry) checkLiterals(readings []*reading) {
	for _, l := range q.literals {
		if len(q.Mistakes) == mostMistakes {
			return
		}
		kind := q.kindOf(l.column)
		solved, isResult := q.callAt[l.alias]
		switch {
		case isResult:
			q.checkResult(l, solved, readings)
		case kind == rulesetColumn:
			q.checkRuleset(l)
		case spellers[kind] != nil:
			q.checkSpelling(l, readingAt(readings, l.alias))
		}
	}
}

func (l literal) String() string { return fmt.Sprintf("%s = %s", l.name, quote(l.text)) }

func quote(text string) string {
	return fmt.Sprintf("'%.200s'", strings.Join(strings.Fields(text), " "))
}

func (q *inquiry) mistake(l literal, why string) {
	q.Mistakes = addOnce(q.Mistakes, fmt.Sprintf("%s matches no row: %s", l, why))
	q.misleads = q.misleads || l.negated
}

func (q *inquiry) checkRuleset(l literal) {
	meant, err := q.registry.Lookup(l.text)
	solved, copied := q.surveys.Of(l.text)
	switch {
	case err != nil && len(q.reachesOf(l.text)) > 0:
		q.gap("%s is stored, but this cgtdb does not know that ruleset", l.text)
	case err != nil && len(solved)+len(copied) > 0:
		q.gap("%s is surveyed, but this cgtdb does not know that ruleset", l.text)
	case err != nil:
		q.mistake(l, "that is an unknown ruleset, and 'cgtdb rulesets' lists the known ones")
	case meant.Info().Name != l.text:
		q.mistake(l, "that ruleset is stored as "+quote(meant.Info().Name))
	}
}

// checkSpelling finds a mistake if the literal suits none of the rulesets that are read. If it suits
// some, and means something to others in another spelling, it says that those are left out.
func (q *inquiry) checkSpelling(l literal, in *reading) {
	var respelled, refused reasons
	matches := false
	for _, r := range in.rulesetsFor(l) {
		found := in.spell(r, l)
		meant := l
		meant.text = found.stored
		isEmpty := in.columns[l.name] == positionColumn && found.group.Size == 0
		switch {
		case found.stored == "":
			refused.add(r.name, found.advice)
		case q.isLiteral[meant]:
			matches = true
		case isEmpty: // many a board of one ruleset is a grid without cells to another
			refused.add(r.name, "stores it as "+quote(found.stored))
		default:
			respelled.add(r.name, "stores it as "+quote(found.stored))
		}
	}
	switch {
	case len(respelled) > 0 && matches && !l.negated:
		q.Remarks = addOnce(q.Remarks, fmt.Sprintf("%s leaves rows out: %s", l, respelled))
	case len(respelled) > 0:
		q.mistake(l, respelled.String())
	case len(refused) > 0 && !matches && !l.guessed:
		q.mistake(l, refused.String())
	}
}

// rulesetsFor returns those in which a literal is looked up.
func (in *reading) rulesetsFor(l literal) []*ruleset {
	return slices.DeleteFunc(slices.Clone(in.rulesets), func(r *ruleset) bool { return l.ruleset != "" && l.ruleset != r.name })
}

// reasons has what is said of some rulesets, each thing once.
type reasons []reason

type reason struct {
	rulesets []string
	says     string
}

func (all *reasons) add(ruleset, says string) {
	at := slices.IndexFunc(*all, func(r reason) bool { return r.says == says })
	if at < 0 {
		*all = append(*all, reason{[]string{ruleset}, says})
		return
	}
	(*all)[at].rulesets = append((*all)[at].rulesets, ruleset)
}

func (all reasons) String() string {
	var clauses []string
	for _, r := range all {
		subject := english.WordSeries(r.rulesets, "and")
		if len(r.rulesets) > 1 {
			subject = "each of " + subject
		}
		clauses = append(clauses, subject+" "+r.says)
	}
	return strings.Join(clauses, ", and ")
}

// spell returns the nearest spelling of a literal under any convention that is read.
func (in *reading) spell(r *ruleset, l literal) (nearest spelling) {
	kind := in.columns[l.name]
	all := in.conventionsOf(r.Ruleset)
	conventions := slices.DeleteFunc(slices.Clone(all), func(c solver.Convention) bool {
		return !in.admits(class{texts: map[string]string{"convention": string(c)}})
	})
	if len(conventions) == 0 || kind == conventionColumn {
		conventions = all
	}
	for i, c := range conventions {
		found := r.spell(kind, c, l.text)
		if i == 0 || found.stored == l.text || nearest.stored == "" && found.stored != "" {
			nearest = found
		}
	}
	return nearest
}
