package cuefile

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// openUp rewrites the schema's structs to accept any field and any value, and so leaves them to
// the shape check. That enforces the same definitions, but finds every mistake, words it for the
// user, and is several times faster than CUE. If nested, the structs keep their nesting, so that a
// user's definition that builds on one stays as open inside as the original made it.
func openUp(files []*ast.File, nested bool) {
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
		if !isStruct[definition.Label.(*ast.Ident).Name] {
			continue
		}
		body := &ast.StructLit{}
		if nested {
			body = definition.Value.(*ast.StructLit)
		}
		definition.Value = openedStruct(body, isStruct)
	}
}

func isEllipsis(n ast.Node) bool {
	_, ok := n.(*ast.Ellipsis)
	return ok
}

// opened returns the type of a field: what it was, as far as structs go, or else anything that is
// not of that shape, for the shape check to refuse or to take as absent.
func opened(e ast.Expr, isStruct map[string]bool) ast.Expr {
	anyList, anyStruct := ast.NewList(&ast.Ellipsis{}), &ast.StructLit{Elts: []ast.Decl{&ast.Ellipsis{}}}
	orOther := func(shapes ...ast.Expr) ast.Expr {
		return ast.NewBinExpr(token.OR, append(shapes, ast.NewNull(), ast.NewIdent("string"), ast.NewIdent("number"), ast.NewIdent("bool"))...)
	}
	switch e := e.(type) {
	case *ast.Ident:
		if isStruct[e.Name] {
			return orOther(ast.NewIdent(e.Name), anyList)
		}
	case *ast.ListLit:
		if item, ok := e.Elts[0].(*ast.Ellipsis).Type.(*ast.Ident); ok && isStruct[item.Name] {
			return orOther(ast.NewList(&ast.Ellipsis{Type: ast.NewBinExpr(token.OR, ast.NewIdent(item.Name), ast.NewNull())}), anyStruct)
		}
	case *ast.StructLit:
		return orOther(openedStruct(e, isStruct), anyList)
	case *ast.BinaryExpr: // a list that may also be a map
		return orOther(anyStruct, anyList)
	}
	return ast.NewIdent("_")
}

func openedStruct(e *ast.StructLit, isStruct map[string]bool) ast.Expr {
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
	body.Elts = append(body.Elts, &ast.Ellipsis{})
	return body
}
