package ingest

import "testing"

// SetLeastFileChild lowers the size from which a stage becomes a child, until the test ends.
func SetLeastFileChild(t *testing.T, positions int64) {
	usual := leastFileChild
	leastFileChild = positions
	t.Cleanup(func() { leastFileChild = usual })
}
