//go:build !linux && !darwin

package pgserver

// physicalMemory assumes a small machine.
func physicalMemory() int64 { return 4 << 30 }
