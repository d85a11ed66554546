package nightly

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/solver/input"
)

// refusal says why an import would not fit, or nothing if it would.
func (p Plan) refusal(cost ingest.Estimate, disk status.Disk) string {
	if disk.Used+cost.Bytes > p.DiskBudget {
		return fmt.Sprintf("it needs about %s, and %s of the disk_budget of %s is left",
			status.Bytes(cost.Bytes), status.Bytes(p.DiskBudget-disk.Used), status.Bytes(p.DiskBudget))
	}
	if disk.FreeKnown {
		return p.shortOf(cost.Peak, disk.Free)
	}
	return ""
}

// shortOf says why so many bytes cannot be written to a disk, or nothing if they can.
func (p Plan) shortOf(need, free int64) string {
	if need <= free-p.KeepFree {
		return ""
	}
	return fmt.Sprintf("it needs about %s while it is written, and the disk has %s free, with keep_free at %s",
		status.Bytes(need), status.Bytes(free), status.Bytes(p.KeepFree))
}

// workWithinRoom works a run while there is room, and else says what was short. A run of the night's
// own is then cancelled, which gives the disk back.
func (n *night) workWithinRoom(ctx context.Context, queued ingest.Queued, label string) (added int64, shortage string, err error) {
	bar := progress.Start(n.Notes, label, "positions", queued.Positions)
	defer bar.Done()
	watched, room := n.watchRoom(ctx)
	added, err = queued.Work(watched, n.db, ingest.WorkOptions{Workers: n.Workers, Bar: bar, BeforePublishing: room.check})
	shortage = room.stop()
	if err == nil || shortage == "" {
		return added, "", err
	}
	if queued.IsShared {
		shortage += "; 'cgtdb cancel' gives back what its run has loaded"
	}
	if queued.RunID == 0 {
		return added, shortage, nil
	}
	_, err = ingest.Cancel(ctx, n.db, queued.RunID)
	if input.IsBad(err) { // other workers have finished it
		err = nil
	}
	return added, shortage, err
}

// A roomWatch stops work that reaches the plan's limits, since an estimate can be low.
type roomWatch struct {
	*night
	ctx    context.Context
	cancel context.CancelCauseFunc
}

// A shortageError says which limit was reached.
type shortageError string

func (s shortageError) Error() string { return string(s) }

const watchEvery = 500 * time.Millisecond

// watchRoom returns a context for the work. The caller must call stop.
func (n *night) watchRoom(ctx context.Context) (context.Context, *roomWatch) {
	w := &roomWatch{night: n}
	w.ctx, w.cancel = context.WithCancelCause(ctx)
	w.check(0)
	go func() {
		for ticks := time.Tick(watchEvery); ; {
			select {
			case <-ticks:
				w.check(0)
			case <-w.ctx.Done():
				return
			}
		}
	}()
	return w.ctx, w
}

// check stops the work unless there is room for so many more bytes.
func (w *roomWatch) check(more int64) {
	disk, err := status.ReadDisk(w.ctx, w.db, w.Disk)
	switch {
	case err != nil: // the work meets the same failure, and knows whether to try again
	case disk.Used+more > w.plan.DiskBudget:
		w.cancel(shortageError("it was stopped at the disk_budget of " + status.Bytes(w.plan.DiskBudget)))
	case disk.FreeKnown && disk.Free-more < w.plan.KeepFree:
		w.cancel(shortageError("it was stopped to leave the keep_free of " + status.Bytes(w.plan.KeepFree)))
	}
}

// stop says why the work was stopped, if that was for want of room.
func (w *roomWatch) stop() (shortage string) {
	w.cancel(nil)
	cause, _ := errors.AsType[shortageError](context.Cause(w.ctx))
	return string(cause)
}
