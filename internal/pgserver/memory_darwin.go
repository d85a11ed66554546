package pgserver

import "golang.org/x/sys/unix"

func physicalMemory() int64 {
	size, _ := unix.SysctlUint64("hw.memsize") // on failure 0, which gets the smallest settings
	return int64(size)
}
