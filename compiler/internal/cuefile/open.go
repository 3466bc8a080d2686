package cuefile

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// openUp rewrites the schema's structs to accept any field and any value, and so leaves them to
// the shape check. That enforces the same definitions, but finds every mistake, words it for the
// user, and is several times faster than CUE. The structs keep their nesting: a user's definition
// that builds on one must stay as open as the original made it.
func openUp(files []*ast.File) {
	var definitions []*ast.Field
	isStruct := map[string]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				definitions = append(definitions, field)
				body, ok := field.Value.(*ast.StructLit)
				isStruct[field.Label.(*ast.Ident).Name] = ok && len(body.Elts) > 0 && !isEllipsis(body.Elts[0])
			}
		}
	}
	for _, definition := range definitions {
		if isStruct[definition.Label.(*ast.Ident).Name] {
			definition.Value = opened(definition.Value, isStruct)
		}
	}
}

func isEllipsis(n ast.Node) bool {
	_, ok := n.(*ast.Ellipsis)
	return ok
}

func opened(e ast.Expr, isStruct map[string]bool) ast.Expr {
	switch e := e.(type) {
	case *ast.Ident:
		if isStruct[e.Name] {
			return ast.NewIdent(e.Name)
		}
	case *ast.ListLit:
		if item, ok := e.Elts[0].(*ast.Ellipsis).Type.(*ast.Ident); ok && isStruct[item.Name] {
			return ast.NewList(&ast.Ellipsis{Type: ast.NewIdent(item.Name)})
		}
	case *ast.StructLit:
		body := &ast.StructLit{}
		for _, decl := range e.Elts {
			field, ok := decl.(*ast.Field)
			if !ok {
				continue
			}
			open := &ast.Field{Label: field.Label, Constraint: token.OPTION, Value: opened(field.Value, isStruct)}
			if _, pattern := field.Label.(*ast.ListLit); pattern {
				open.Label, open.Constraint = ast.NewList(ast.NewIdent("string")), token.ILLEGAL
			}
			body.Elts = append(body.Elts, open)
		}
		if len(body.Elts) > 0 {
			body.Elts = append(body.Elts, &ast.Ellipsis{})
			return body
		}
	}
	return ast.NewIdent("_")
}
