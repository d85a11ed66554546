package memo

import "unsafe"

// hugePage is the size from which a table is worth backing with huge pages.
const hugePage = 2 << 20

// Make returns a zeroed slice for a table that is read at random. T must hold no pointers.
func Make[T any](length, capacity int) []T {
	s := make([]T, length, capacity)
	if bytes := uintptr(capacity) * unsafe.Sizeof(s[0]); bytes >= 2*hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), bytes))
	}
	return s
}

// Grow is slices.Grow for such a table.
func Grow[T any](s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return append(Make[T](0, max(len(s)+n, len(s)+len(s)/2, 16)), s...)
}
