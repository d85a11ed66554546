package memo

import "syscall"

// adviseHugePages spares a look-up most of its address translation, which in a virtual machine
// costs more than the cache miss. It is only advice, so a refusal is no error.
func adviseHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
