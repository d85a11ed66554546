package service

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func smallService() *service {
	limits := input.Limits{Length: 200, Work: 20_000, Search: 20_000}
	return &service{Config: Config{Logger: slog.New(slog.DiscardHandler)}, workers: newWorkers(rulesets.Builtin(), limits)}
}

// Any login can send any text.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{outcome,rhombination,"",<>}`, `{"solve each",nim,podium,0,NULL,"1,2"}`, `{moves,domineering,"",2x2}`, `{features,hackenbush,"",AB}`,
		`{compare,tree:2,"",1,*,L}`, `{order,"","",^,*}`, `{sum,"","",NULL}`, `{{a,b},{c,d}}`, `wait`, `{`, ``, `[1:2000000000]={a}`,
	} {
		f.Add(seed)
	}
	s, types := smallService(), pgtype.NewMap()
	f.Fuzz(func(t *testing.T, text string) {
		r, err := parseRequest(types, text)
		if err != nil {
			return
		}
		reply := string(s.answer(t.Context(), r))
		isFailure := json.Valid([]byte(reply)) && !strings.Contains(reply, "the solver failed")
		if !strings.HasPrefix(reply, "=") && !isFailure {
			t.Errorf("the reply is %q", reply)
		}
	})
}

func TestWorkersKeepOnlySoMuch(t *testing.T) {
	s := smallService()
	for spaces := range 3 * maxRulesets {
		r, err := parseRequest(pgtype.NewMap(), `{outcome,"nim`+strings.Repeat(" ", spaces)+`","",1}`)
		if err != nil {
			t.Fatal(err)
		}
		if reply := string(s.answer(t.Context(), r)); reply != "=LCR" {
			t.Fatalf("the reply is %q", reply)
		}
		for _, w := range s.workers.idle {
			if len(w) >= maxRulesets {
				t.Fatalf("a worker has %d solvers", len(w))
			}
		}
	}
}
