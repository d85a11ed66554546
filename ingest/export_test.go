package ingest

import "testing"

// SetLeastFileChild lowers the size from which a stage becomes a child, until the test ends.
func SetLeastFileChild(t *testing.T, positions int64) {
	usual := leastFileChild
	leastFileChild = positions
	t.Cleanup(func() { leastFileChild = usual })
}

// SetShardBounds lowers the work past which a shard is solved alone, and the size of its parts, until the test ends.
func SetShardBounds(t *testing.T, work int64, bytes int) {
	usualWork, usualBytes := lightWork, partBytes
	lightWork, partBytes = work, bytes
	t.Cleanup(func() { lightWork, partBytes = usualWork, usualBytes })
}
