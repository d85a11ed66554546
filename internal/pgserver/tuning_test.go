package pgserver

import "testing"

func TestTuningStaysWithinPostgreSQLsRanges(t *testing.T) {
	for _, c := range []struct {
		memory               int64
		buffers, maintenance string
	}{
		{0, "128MB", "64MB"},
		{16 << 30, "1024MB", "1024MB"},
		{4 << 40, "4096MB", "2047MB"},
	} {
		got := tuning(c.memory, 2)
		if got["shared_buffers"] != c.buffers || got["maintenance_work_mem"] != c.maintenance {
			t.Errorf("%d bytes: %v", c.memory, got)
		}
	}
}
