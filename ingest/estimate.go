package ingest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// An Estimate is what the rest of an import will cost.
type Estimate struct {
	Positions int64
	// Bytes is the disk that it adds for good, and Peak the most that it takes meanwhile.
	Bytes, Peak int64
	// Time is for this machine's cores, with a server as fast as the private one.
	Time time.Duration
	// PastLimit is the size at which positions seem to pass the work limit, or 0. The import would
	// end there, so nothing from that size on is counted in the disk and the time.
	PastLimit int
}

func (e Estimate) String() string {
	text := fmt.Sprintf("about %s, %s of disk and %s",
		progress.Counted(e.Positions, "position"), humanize.Bytes(uint64(e.Bytes)), progress.Duration(e.Time))
	if e.PastLimit > 0 {
		text += fmt.Sprintf(", if it ends by size %d, whose positions seem to be past --max-work", e.PastLimit)
	}
	return text
}

// Cost estimates what is missing of a plan, and refuses one that no import may hold.
func Cost(ctx context.Context, db tables.DB, plan Plan) (Estimate, error) {
	pending, err := missingWithinLimits(ctx, db, plan)
	if err != nil || len(pending) == 0 {
		return Estimate{}, err
	}
	sample, err := TakeSample(ctx, plan)
	if err != nil {
		return Estimate{}, err
	}
	return sample.Estimate(pending), nil
}

// The server's share of an import, as measured on the machine of docs/performance.md.
const (
	serverBytesPerSecond = 30e6 // of a core: loading, indexing and sifting
	secondsPerGroup      = 0.02
	bytesPerGroup        = 24_000 // mostly what its staging tables leave in the catalogue
	// The rows of a small group go one by one into indexes that are not packed.
	mergedBytes, mergedTime = 1.12, 3
	// While a group is imported, the disk also holds the sorts for its indexes, and write-ahead log
	// up to max_wal_size, taken to be that of the private server.
	scratchPerByte = 0.5
	mostLog        = 4 << 30
)

// Estimate scales the sample up to groups of its plan, or of one with a smaller size.
func (s *Sample) Estimate(groups []Pending) Estimate {
	var (
		e                                      Estimate
		positions, bytes, most, steps, seconds float64
	)
	cores := float64(runtime.GOMAXPROCS(0))
	// Each option of a form takes a step to find.
	mostFormBytes := float64(inForce(s.plan.Limits).Work) * float64(tables.OptionBytes)
	for _, g := range groups {
		left := float64(g.Positions - g.Loaded)
		positions += left
		each := s.onePosition(g.Group)
		if each.formBytes > mostFormBytes {
			e.PastLimit = cmp.Or(e.PastLimit, g.Size)
		}
		if e.PastLimit > 0 {
			continue
		}
		size, slowness := each.rowBytes+each.formBytes, 1.0
		if g.Positions < leastChild {
			size, slowness = mergedBytes*size, mergedTime
		}
		bytes += left*size + bytesPerGroup
		most = max(most, float64(g.Positions)*size)
		seconds += secondsPerGroup + slowness*left*size/serverBytesPerSecond/cores
		steps += left * each.steps
	}
	seconds += steps * s.took.Seconds() / max(s.steps, sampleSteps/100) / cores
	e.Positions, e.Bytes = saturated(positions), saturated(bytes)
	e.Peak = saturated(bytes + scratchPerByte*most + min(bytes, mostLog))
	e.Time = time.Duration(saturated(seconds * float64(time.Second)))
	return e
}

// saturated leaves room to add a few such numbers.
func saturated(x float64) int64 { return int64(min(x, math.MaxInt64/8)) }

// unmeasured stands in for a ruleset of which no position could be solved in the sample.
var unmeasured = measure{positions: 1, rowBytes: 200, formBytes: 300, steps: 100}

// onePosition returns the mean cost of a group's positions.
func (s *Sample) onePosition(g solver.Group) measure {
	// Sums of more parts than the sample has followed are taken to be like the longest that it has.
	for components := min(g.Components, len(s.measured)+1); components > 0; components-- {
		measured := s.measured[components]
		for _, m := range measured {
			if m.size == g.Size && components == g.Components {
				return pooled([]measure{m}).mean
			}
		}
		if len(measured) >= windows || len(measured) > 0 && components == 1 {
			return extrapolate(measured, g.Size)
		}
	}
	return unmeasured
}

// A window is the mean position of some sizes in a row. One size alone can be far from the trend,
// as a prime volume is among boxes.
type window struct {
	size float64
	mean measure
}

func pooled(measured []measure) window {
	var sum measure
	var sizes float64
	for _, m := range measured {
		sizes += float64(m.size) * m.positions
		sum.positions += m.positions
		sum.rowBytes += m.rowBytes
		sum.formBytes += m.formBytes
		sum.steps += m.steps
	}
	n := sum.positions
	return window{max(sizes/n, 1), measure{positions: 1, rowBytes: sum.rowBytes / n, formBytes: sum.formBytes / n, steps: sum.steps / n}}
}

const windows = 3

// extrapolate continues the growth over the last three quarters of the sizes that were measured.
func extrapolate(measured []measure, size int) measure {
	if len(measured) < windows {
		return pooled(measured[len(measured)-1:]).mean
	}
	width := max(len(measured)/(windows+1), 1)
	measured = measured[len(measured)-windows*width:]
	a, b, c := pooled(measured[:width]), pooled(measured[width:2*width]), pooled(measured[2*width:])
	x := [windows]float64{a.size, b.size, c.size}
	return measure{
		positions: 1,
		rowBytes:  continued(x, [windows]float64{a.mean.rowBytes, b.mean.rowBytes, c.mean.rowBytes}, float64(size)),
		formBytes: continued(x, [windows]float64{a.mean.formBytes, b.mean.formBytes, c.mean.formBytes}, float64(size)),
		steps:     continued(x, [windows]float64{a.mean.steps, b.mean.steps, c.mean.steps}, float64(size)),
	}
}

// continued takes a cost to be a power of the size, or an exponential if that power is high and rising.
func continued(x, y [windows]float64, size float64) float64 {
	if min(y[0], y[1], y[2]) <= 0 || x[0] >= x[1] {
		return y[2]
	}
	earlier := math.Log(y[1]/y[0]) / math.Log(x[1]/x[0])
	power := math.Log(y[2]/y[1]) / math.Log(x[2]/x[1])
	const beyondAnyDisk = 1e18
	if power > 3 && power > 1.2*earlier {
		return min(y[2]*math.Pow(y[2]/y[1], (size-x[2])/(x[2]-x[1])), beyondAnyDisk)
	}
	return min(y[2]*math.Pow(size/x[2], max(power, 0)), beyondAnyDisk)
}
