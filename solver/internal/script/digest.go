package script

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"go.starlark.net/syntax"
)

// digestOf hashes a script's syntax tree, which has no comments and no layout. It leaves out docstrings
// and parentheses too. Digests are stored, so this text never changes.
func digestOf(tree *syntax.File) string {
	var text []byte
	var open []bool // for each node being visited, whether it was written
	syntax.Walk(tree, func(node syntax.Node) bool {
		if node == nil {
			if open[len(open)-1] {
				text = append(text, ')')
			}
			open = open[:len(open)-1]
			return true
		}
		if isDocstring(node) {
			return false
		}
		_, isParenthesis := node.(*syntax.ParenExpr)
		open = append(open, !isParenthesis)
		if !isParenthesis {
			text = fmt.Appendf(text, "(%s", describe(node))
		}
		return true
	})
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

func isDocstring(node syntax.Node) bool {
	statement, ok := node.(*syntax.ExprStmt)
	if !ok {
		return false
	}
	literal, ok := statement.X.(*syntax.Literal)
	return ok && literal.Token == syntax.STRING
}

// describe gives a node's kind, and all of it that is not in the list of its children.
func describe(node syntax.Node) string {
	kind := fmt.Sprintf("%T", node)
	switch n := node.(type) {
	case *syntax.Ident:
		return kind + " " + n.Name
	case *syntax.Literal:
		return fmt.Sprintf("%s %s %q", kind, n.Token, fmt.Sprint(n.Value))
	case *syntax.AssignStmt:
		return kind + " " + n.Op.String()
	case *syntax.BinaryExpr:
		return kind + " " + n.Op.String()
	case *syntax.UnaryExpr:
		return kind + " " + n.Op.String()
	case *syntax.BranchStmt:
		return kind + " " + n.Token.String()
	case *syntax.Comprehension:
		return fmt.Sprint(kind, " ", n.Curly)
	case *syntax.SliceExpr:
		return fmt.Sprint(kind, " ", n.Lo != nil, n.Hi != nil)
	case *syntax.IfStmt:
		statements := slices.DeleteFunc(slices.Clone(n.True), func(s syntax.Stmt) bool { return isDocstring(s) })
		return fmt.Sprint(kind, " ", len(statements))
	}
	return kind
}
