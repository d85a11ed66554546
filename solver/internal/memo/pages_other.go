//go:build !linux

package memo

func adviseHugePages([]byte) {}
