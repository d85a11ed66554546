package conway

// upSum returns ↑ + ↑² + ... + ↑ⁿ, which is {upSum(n-1) | *}.
func (t *Table) upSum(n int64) (g Value) {
	t.budget.Height(int(min(n, maxNodes)))
	for range n {
		g = t.Make([]Value{g}, []Value{t.Nimber(1)})
	}
	return g
}

// upPower returns ↑ⁿ, which is {0 | * - upSum(n-1)}.
func (t *Table) upPower(n int64) Value {
	return t.Make([]Value{0}, []Value{t.Add(t.Nimber(1), t.Neg(t.upSum(n-1)))})
}
