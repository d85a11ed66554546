package pgserver

import "golang.org/x/sys/unix"

func physicalMemory() int64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // on failure 0, which gets the smallest settings
	return int64(info.Totalram) * int64(info.Unit)
}
