package tables

import "github.com/cgtdb/cgtdb/solver"

// SurveyClassOf returns the class of a result under the default convention. It spends the solver's budget.
func SurveyClassOf(s *solver.Solver, result solver.Result) SurveyClass {
	class := SurveyClass{Class: solver.Class{Outcome: result.Outcome, Birthday: result.Birthday}, Value: result.Value}
	if result.HasForm && result.Convention.Reduces(s.Info().Players) {
		temperature := s.Values().Temperature(result.Conway)
		places, _ := temperature.FloatPrec() // it is dyadic
		class.Temperature = temperature.FloatString(places)
	}
	return class
}
