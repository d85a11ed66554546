package main

import (
	"context"
	"io"
)

// byteOrderMark begins the text files that some Windows programs save.
const byteOrderMark = "\uFEFF"

// interruptible returns a reader that fails when ctx ends, so that Ctrl-C stops a wait for input.
func interruptible(ctx context.Context, in io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { _ = writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, in)
		_ = writer.CloseWithError(err)
	}()
	return reader
}
