package cuefile

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/datafile"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/stack"
)

// prepare gives each field with @tag(NAME) the value of that var, as `cue -t` would, and each
// with @stack(name) or @stack(env) that fact. It refuses what would read files behind the project's back.
func (e *evaluation) prepare(file *ast.File) {
	replaced := map[ast.Node]ast.Node{}
	ast.Walk(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Attribute:
			if name, _ := n.Split(); name == "extern" || name == "embed" {
				e.problems.Add(e.pos(n.Pos()).Site().Errorf(diag.Evaluation, "@%s is not available", name).WithFix("list the file in the manifest's sources instead"))
			}
		case *ast.Field:
			for _, attribute := range n.Attrs {
				if value := e.injected(n, attribute); value != nil {
					ast.SetPos(value, attribute.Pos())
					both := ast.NewBinExpr(token.AND, &ast.ParenExpr{X: n.Value}, value)
					replaced[n.Value], n.Value = both, both
				}
			}
		}
		return true
	}, nil)
	// The parser has bound each reference to the value that its field had.
	ast.Walk(file, func(n ast.Node) bool {
		for name, ok := n.(*ast.Ident); ok && replaced[name.Node] != nil; {
			name.Node = replaced[name.Node]
		}
		return true
	}, nil)
}

func (e *evaluation) injected(field *ast.Field, attribute *ast.Attribute) ast.Expr {
	kind, body := attribute.Split()
	name, options, _ := strings.Cut(strings.ReplaceAll(body, " ", ""), ",")
	switch {
	case e.Vars == nil:
	case kind == "stack" && name == "name":
		return ast.NewString(e.StackName)
	case kind == "stack" && name == "env":
		return ast.NewString(e.Env)
	case kind == "stack":
		e.problems.Add(e.pos(attribute.Pos()).Site().Errorf(diag.Evaluation, "@stack takes name or env, not %s", name))
	case kind == "tag":
		given, givenBy := e.Vars.Get(strings.Trim(name, `"`))
		if given == nil {
			return nil
		}
		shape := tagShape(field.Value, options)
		if value := expression(given, shape, field.Value); value != nil {
			return value
		}
		e.problems.Add(e.pos(field.Pos()).Site().
			Errorf(diag.Evaluation, "%s is %s, but the field takes %s", givenBy, given.Describe(), (&stack.Type{Shape: shape}).Describe()))
	}
	return nil
}

// tagShape returns the type that a tag's type= option names, or else the one of the field's default.
func tagShape(value ast.Expr, options string) stack.Shape {
	byName := map[string]stack.Shape{"string": stack.TextShape, "int": stack.IntShape, "number": stack.FloatShape, "float": stack.FloatShape, "bool": stack.BoolShape}
	for option := range strings.SplitSeq(options, ",") {
		if shape, ok := byName[strings.TrimPrefix(option, "type=")]; ok {
			return shape
		}
	}
	switch value := value.(type) {
	case *ast.BinaryExpr:
		if shape := tagShape(value.X, ""); shape != stack.IntShape || tagShape(value.Y, "") != stack.FloatShape {
			return shape
		}
		return stack.FloatShape
	case *ast.Ellipsis:
		return tagShape(value.Type, "")
	case *ast.UnaryExpr:
		return tagShape(value.X, "")
	case *ast.ParenExpr:
		return tagShape(value.X, "")
	case *ast.ListLit:
		return stack.ListShape
	case *ast.StructLit:
		return stack.MapShape
	case *ast.Ident:
		return byName[value.Name]
	case *ast.BasicLit:
		return map[token.Token]stack.Shape{token.INT: stack.IntShape, token.FLOAT: stack.FloatShape, token.TRUE: stack.BoolShape, token.FALSE: stack.BoolShape}[value.Kind]
	}
	return stack.TextShape
}

// expression returns a var's value as CUE of the field's shape, or nil if it is not one. A flag
// gives a list with commas or as JSON, and a struct as JSON.
func expression(n *input.Node, shape stack.Shape, field ast.Expr) ast.Expr {
	if shape != stack.ListShape && shape != stack.MapShape {
		return scalar(n, shape)
	}
	if n.Kind != input.String {
		return data(n)
	}
	if parsed, err := datafile.JSON(&input.File{Text: n.Text}); err == nil && !parsed.IsScalar() {
		return data(parsed)
	} else if shape == stack.MapShape {
		return nil
	}
	itemShape := stack.TextShape
	ast.Walk(field, func(inner ast.Node) bool {
		if list, ok := inner.(*ast.ListLit); ok && len(list.Elts) > 0 {
			itemShape = tagShape(list.Elts[0], "")
		}
		return true
	}, nil)
	list := &ast.ListLit{}
	for _, text := range stack.SplitList(n.Text) {
		item := scalar(input.Text(string(text.(stack.String))), itemShape)
		if item == nil {
			return nil
		}
		list.Elts = append(list.Elts, item)
	}
	return list
}

func scalar(n *input.Node, shape stack.Shape) ast.Expr {
	switch shape {
	case stack.TextShape:
		if n.IsScalar() {
			return ast.NewString(n.Text)
		}
	case stack.BoolShape:
		if truth, err := (&stack.Type{Shape: shape}).Parse(n.Text); err == nil {
			return ast.NewBool(truth == stack.Bool(true))
		}
	case stack.IntShape, stack.FloatShape:
		if whole, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			return ast.NewLit(token.INT, strconv.FormatInt(whole, 10))
		}
		if _, err := stack.ParseNumber(n.Text); err == nil && shape == stack.FloatShape {
			return ast.NewLit(token.FLOAT, n.Text)
		}
	}
	return nil
}

func data(n *input.Node) ast.Expr {
	switch n.Kind {
	case input.Null:
		return ast.NewNull()
	case input.Bool:
		return scalar(n, stack.BoolShape)
	case input.Number:
		return scalar(n, stack.FloatShape)
	case input.List:
		list := &ast.ListLit{}
		for _, item := range n.Items {
			list.Elts = append(list.Elts, data(item))
		}
		return list
	case input.Map:
		fields := &ast.StructLit{}
		for _, entry := range n.Entries {
			fields.Elts = append(fields.Elts, &ast.Field{Label: ast.NewString(entry.Key), Value: data(entry.Value)})
		}
		return fields
	}
	return ast.NewString(n.Text)
}
