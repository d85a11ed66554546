package answers

import (
	"fmt"
	"io"
)

// mostNotes are written in full. A file that makes one mistake may make it on every line.
const mostNotes = 10

// A noter writes the notes on how games are spelled.
type noter struct {
	out   io.Writer
	count int
}

func (n *noter) note(notes []string) {
	for _, note := range notes {
		n.count++
		if n.count <= mostNotes {
			_, _ = fmt.Fprintf(n.out, "note: %s\n", note)
		}
	}
}

func (n *noter) close() {
	if n.count > mostNotes {
		_, _ = fmt.Fprintf(n.out, "note: %d more notes on spellings are left out\n", n.count-mostNotes)
	}
}
