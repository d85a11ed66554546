package fileimport

// These bound the memory of the recent rows, and the time that it takes to repeat them.
const (
	maxRecentRows  = 50_000
	maxRecentBytes = 16 << 20
)

// recentRows are the last rows that were recorded.
type recentRows struct {
	runs        [][]parsedRow
	rows, bytes int
}

func (r *recentRows) add(run []parsedRow) {
	r.runs = append(r.runs, run)
	r.rows += len(run)
	r.bytes += bytesOf(run)
	for r.rows > maxRecentRows || r.bytes > maxRecentBytes {
		r.rows -= len(r.runs[0])
		r.bytes -= bytesOf(r.runs[0])
		r.runs[0] = nil
		r.runs = r.runs[1:]
	}
}

func bytesOf(rows []parsedRow) (bytes int) {
	for n := range rows {
		bytes += rows[n].bytes
	}
	return bytes
}
