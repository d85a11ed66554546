package tables

import "encoding/binary"

// What PostgreSQL adds to a row's fields, on average.
const (
	positionOverhead = 40 // its header, padding and place in the page
	formOverhead     = 32
	shortRowDefaults = 24 // the columns that AddShortPosition leaves out
	// The entries of the indexes, without the spelling, which is in one of them.
	positionIndexes = 45
	formIndex       = 28
	// pageFill is the share of a page that rows fill.
	pageFill = 0.96
)

// Footprint returns about the disk that the buffer's positions and forms take once they are published.
func (b *Buffer) Footprint() (positions, forms float64) {
	spelling, overhead := 5, positionOverhead+positionIndexes
	if b.positionColumns == shortColumns {
		spelling, overhead = 2, overhead+shortRowDefaults
	}
	return b.positions.footprint(overhead, spelling), b.forms.footprint(formOverhead+formIndex, -1)
}

// footprint counts one field of each row twice, for its index.
func (c copyData) footprint(overhead, indexed int) float64 {
	total := 0
	for len(c) > 0 {
		fields := int(binary.BigEndian.Uint16(c))
		c = c[2:]
		total += overhead
		for field := range fields {
			length := max(int(int32(binary.BigEndian.Uint32(c))), 0)
			c = c[4+length:]
			total += length
			if field == indexed {
				total += length
			}
		}
	}
	return float64(total) / pageFill
}

// IndexBytes returns about what publishing a loaded batch adds to its staged rows.
func (b Batch) IndexBytes() int64 {
	if b.IsSurvey {
		return 0
	}
	const spelling = 25
	return b.Positions * (positionIndexes + spelling + formIndex)
}
