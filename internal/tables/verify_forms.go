package tables

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// CountForms scans them all.
func (s Snapshot) CountForms(ctx context.Context) (forms int64, err error) {
	err = s.withWorkers(ctx, func() error {
		forms, err = value[int64](ctx, s.tx, sqlWith("count_forms", s.whole()))
		return err
	})
	return forms, err
}

// EstimateForms counts those on about so many random pages. It is exact if there are no more pages.
func (s Snapshot) EstimateForms(ctx context.Context, pages int64) (forms int64, exact bool, err error) {
	fields, err := s.somePages(ctx, "cgt_form", pages)
	if err != nil {
		return 0, false, err
	}
	seen, err := value[int64](ctx, s.tx, sqlWith("count_forms", fields))
	return int64(float64(seen) * 100 / fields.PercentOfPages), fields.PercentOfPages == 100, err
}

// A PageRange is the pages with the same numbers in each table of forms.
type PageRange struct{ first, end pgtype.TID }

// PageRanges divides the forms into ranges of so many pages.
func (s Snapshot) PageRanges(ctx context.Context, pages int64) (ranges []PageRange, err error) {
	longest, err := value[int64](ctx, s.tx, `SELECT max(pages) FROM (`+sqlWith("pages_of_tables", s.whole())+`) t`, "cgt_form")
	startOf := func(page int64) pgtype.TID { return pgtype.TID{BlockNumber: uint32(page), Valid: true} }
	for first := int64(0); first < longest; first += pages {
		ranges = append(ranges, PageRange{startOf(first), startOf(min(first+pages, longest))})
	}
	return ranges, err
}

// NodesIn visits the forms of a range, always in the same order.
func (s Snapshot) NodesIn(ctx context.Context, r PageRange, visit func(Node)) error {
	return eachNode(query(ctx, s.tx, sqlWith("snapshot_nodes", s.whole()), r.first, r.end), visit)
}

// Nodes visits the forms with these ids.
func (s Snapshot) Nodes(ctx context.Context, ids [][16]byte, visit func(Node)) error {
	return eachNode(query(ctx, s.tx, sqlWith("snapshot_nodes", s.among()), ids), visit)
}

// BirthdaysIn visits the forms of a range, without reading their options.
func (s Snapshot) BirthdaysIn(ctx context.Context, r PageRange, visit func(id [16]byte, birthday int32)) error {
	return eachBirthday(query(ctx, s.tx, sqlWith("birthdays", s.whole()), r.first, r.end), visit)
}

// Birthdays likewise visits the forms with these ids.
func (s Snapshot) Birthdays(ctx context.Context, ids [][16]byte, visit func(id [16]byte, birthday int32)) error {
	return eachBirthday(query(ctx, s.tx, sqlWith("birthdays", s.among()), ids), visit)
}

func eachBirthday(rows pgx.Rows, visit func(id [16]byte, birthday int32)) error {
	var id pgtype.UUID
	var birthday int32
	_, err := pgx.ForEachRow(rows, []any{&id, &birthday}, func() error {
		visit(id.Bytes, birthday)
		return nil
	})
	return err
}

// A StoredForm is what the database says of a form, in the analysis too. Empty text is NULL.
type StoredForm struct {
	Node
	Outcomes, Value, Temperature string
	Analyzed                     [2]string // the outcomes under solver.AnalyzedConventions
	Coalition                    [3]string
}

// SampleForms visits a sample of the forms.
func (s Snapshot) SampleForms(ctx context.Context, sample Sample, visit func([]StoredForm) error) error {
	return inChunks(ctx, s.tx, visit, sqlWith("sample_forms", s.sampled(sample)))
}
