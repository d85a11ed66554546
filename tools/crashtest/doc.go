// Package crashtest holds only tests. They run the cgtdb program against a durable server of
// their own, break an import, a removal or a cancellation in every way that they can, and check
// what readers see and what a rerun makes of it. It is not public API.
//
// A failure names its seed. To repeat it, or to run for longer:
//
//	go test ./tools/crashtest -seed 7
//	go test ./tools/crashtest -seed 7 -rounds 8 -size 13 -sum-size 11 -timeout 1h
//
// One test fills a real file system, which only root can make:
//
//	sudo mount -t tmpfs -o size=400m tmpfs /mnt
//	go test ./tools/crashtest -run FullFileSystem -small-disk /mnt
package crashtest
