package tables

// removalFields are those of a removal's statements.
type removalFields struct {
	Run          int32  // 0 if sizes of a ruleset are removed
	Parent, From string // a table that loses rows, and the part of it to read: all, itself alone or a child
}

// Of turns the statements to a table together with its children.
func (f removalFields) Of(parent string) removalFields { return removalFields{f.Run, parent, parent} }

// Fates returns a query that tells what becomes of each row: see the statement "each_row".
func (f removalFields) Fates() string {
	switch f.Parent {
	case "cgt_position":
		return f.byTarget(sqlWith("fates_of_positions_of_run", f), sqlWith("fates_by_size", f))
	case "cgt_surveyed_class":
		return sqlWith("fates_by_survey", f)
	case "cgt_needed_group", "cgt_needed_survey":
		return f.byTarget(sqlWith("fates_by_run", f), sqlWith("fates_by_size", f))
	case "cgt_file_row", "cgt_needed_position":
		return f.byTarget(sqlWith("fates_by_run", f), sqlWith("fates_by_size_of_position", f))
	case "cgt_requested_outcome":
		return f.byTarget(sqlWith("fates_by_run_of_position", f), sqlWith("fates_by_size", f))
	case "cgt_form", "cgt_form_class", "cgt_coalition", "cgt_ordered_value":
		return sqlWith("fates_by_form", f)
	case "cgt_partition", "cgt_lookalike":
		return sqlWith("fates_by_partition", f)
	}
	panic("no statement of fates for " + f.Parent) // a mistake in this package
}

func (f removalFields) byTarget(ofRun, ofSizes string) string {
	if f.Run != 0 {
		return ofRun
	}
	return ofSizes
}
