package tables

import "context"

// SurveysView returns the name of the view surveys, which is cgtdb_surveys beside a user's own. It is
// empty if the login may not read surveys, or may only read and so could not migrate a schema that lacks them.
func SurveysView(ctx context.Context, db DB) (string, error) {
	return value[string](ctx, db, sql("surveys_view"))
}

// SurveysRevision returns a text that changes whenever a ruleset's rows in surveys do.
func SurveysRevision(ctx context.Context, db DB, ruleset string) (string, error) {
	return value[string](ctx, db, sql("surveys_revision"), ruleset)
}
