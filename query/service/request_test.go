package service

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func smallSession() *session {
	limits := input.Limits{Length: 200, Work: 20_000, Search: 20_000}
	s := &service{Config: Config{Logger: slog.New(slog.DiscardHandler)}, workers: newWorkers(Config{Rulesets: rulesets.Builtin(), Limits: limits})}
	return &session{service: s}
}

// Any login can send any text.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{outcome,rhombination,"",<>}`, `{"solve each",nim,podium,0,NULL,"1,2"}`, `{moves,domineering,"",2x2}`, `{features,hackenbush,"",AB}`,
		`{compare,tree:2,"",1,*,L}`, `{order,"","",^,*}`, `{sum,"","",NULL}`, `{{a,b},{c,d}}`, `{ahead,outcome,nim,"",1}`, `wait`, `{`, ``, `[1:2000000000]={a}`,
	} {
		f.Add(seed)
	}
	s := smallSession()
	f.Fuzz(func(t *testing.T, text string) {
		reply := string(s.replyTo(t.Context(), text))
		failure, failed := strings.CutPrefix(reply, failureMark)
		if reply == workingMark || failed && (!json.Valid([]byte(failure)) || strings.Contains(failure, "the solver failed")) {
			t.Errorf("the reply is %q", reply)
		}
	})
}

func TestWorkersKeepOnlySoMuch(t *testing.T) {
	s := smallSession()
	for spaces := range 3 * maxRulesets {
		reply := string(s.replyTo(t.Context(), `{outcome,"nim`+strings.Repeat(" ", spaces)+`","",1}`))
		if reply != "LCR" {
			t.Fatalf("the reply is %q", reply)
		}
		for _, w := range s.workers.idle {
			if len(w) >= maxRulesets {
				t.Fatalf("a worker has %d solvers", len(w))
			}
		}
	}
}
