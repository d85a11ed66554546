package pgserver

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/internal/machine"
)

const tuningFile = "tuning.conf"

// tuning suits bulk loads and analytic queries on a machine with the given
// bytes of memory. It gives up replication, but nothing of durability.
func tuning(bytes int64, cores int) map[string]string {
	share := func(divisor, leastMB, mostMB int64) string {
		return fmt.Sprintf("%dMB", min(max(bytes>>20/divisor, leastMB), mostMB))
	}
	settings := map[string]string{
		// Loads bypass the shared buffers, and dropping a table scans them all.
		"shared_buffers":       share(16, 128, 4096),
		"effective_cache_size": share(2, 256, 1<<20),
		"maintenance_work_mem": share(16, 64, 2047),
		"work_mem":             share(128, 8, 512),

		// At this level, a table or index filled by the transaction that made it skips the log.
		"wal_level":          "minimal",
		"max_wal_senders":    "0",
		"max_wal_size":       "4GB",
		"wal_buffers":        "64MB",
		"wal_init_zero":      "off",
		"checkpoint_timeout": "15min",

		// Compiling a plan over dozens of partitions takes longer than running it.
		"jit":              "off",
		"random_page_cost": "1.1",

		"max_connections":                  strconv.Itoa(100 + 8*cores),
		"max_locks_per_transaction":        "256",
		"max_worker_processes":             strconv.Itoa(max(8, cores)),
		"max_parallel_workers":             strconv.Itoa(max(8, cores)),
		"max_parallel_maintenance_workers": strconv.Itoa(min(max(2, cores/2), 8)),
		"max_parallel_workers_per_gather":  strconv.Itoa(min(max(2, cores/2), 8)),
		"log_checkpoints":                  "off",
	}
	if runtime.GOOS == "linux" {
		settings["effective_io_concurrency"] = "200"
		// The default lives in /dev/shm, which containers cap at 64 MB.
		settings["dynamic_shared_memory_type"] = "sysv"
	}
	return settings
}

// writeTuning leaves the file alone when it is right, so that a server can start on a full disk.
func (s *Server) writeTuning() error {
	settings := tuning(machine.Memory(), runtime.NumCPU())
	maps.Copy(settings, s.Settings)
	var text strings.Builder
	text.WriteString("# cgtdb rewrites this file at each start. ALTER SYSTEM overrides it.\n")
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(&text, "%s = '%s'\n", name, settings[name])
	}
	path := filepath.Join(s.Dir, tuningFile)
	if old, err := os.ReadFile(path); err == nil && string(old) == text.String() {
		return nil
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		return err
	}
	return os.Chmod(path, 0o644) // whatever the umask: the server may be another user
}
