package scan

import "strings"

// An Operation is written after a two-player value and a dot, as in CGSuite.
type Operation struct {
	Name       string
	Parameters []string
}

// Operations lists those that package conway defines.
var Operations = []Operation{
	{"Cool", []string{"t"}},
	{"Heat", []string{"t"}},
	{"Overheat", []string{"s", "t"}},
	{"Freeze", nil},
	{"AtomicWeight", nil},
	{"NortonProduct", []string{"U"}},
	{"ReducedCanonicalForm", nil},
	{"LeftStop", nil},
	{"RightStop", nil},
}

// Usage returns the operation as it is called, such as Overheat(s,t).
func (o Operation) Usage() string {
	if len(o.Parameters) == 0 {
		return o.Name
	}
	return o.Name + "(" + strings.Join(o.Parameters, ",") + ")"
}

// CutOperand returns what stands before the first operation or colon of a term, or else the whole term.
func CutOperand(term string) (operand string, found bool) {
	operand, _, _ = strings.Cut(term, ":")
	for _, operation := range Operations {
		operand, _, _ = strings.Cut(operand, "."+operation.Name)
	}
	return operand, len(operand) < len(term)
}
