// Package version tells which build of cgtdb is running. It is not public API.
package version

import "runtime/debug"

// stamp is set by builds that have no repository to ask:
// -ldflags "-X github.com/cgtdb/cgtdb/internal/version.stamp=v1.2.3".
var stamp string

// String returns the release or pseudo-version that the Go toolchain recorded, or "devel".
func String() string {
	if stamp != "" {
		return stamp
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel"
	}
	return info.Main.Version
}
