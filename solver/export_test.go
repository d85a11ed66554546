package solver

// SearchedOutcome runs the general search alone, which a small game never comes to otherwise.
func (s *Solver) SearchedOutcome(p Position, c Convention) (outcome string, ok bool) {
	if c.row().search == nil {
		return "", false
	}
	return (&search{solver: s}).outcome(p, c.row()), true
}
