package cuefile

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/stack"
)

// prepare gives each field with @tag(NAME) the value of that var, as `cue -t` would, and each
// with @stack(name) or @stack(env) that fact. It refuses what would read files behind the project's back.
func (e *evaluation) prepare(file *ast.File) {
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
					n.Value = ast.NewBinExpr(token.AND, &ast.ParenExpr{X: n.Value}, value)
				}
			}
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
		if value := expression(given, shape); value != nil {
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
		return tagShape(value.X, "")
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

// expression returns a var's value as CUE of the shape, or nil if it is not one.
func expression(n *input.Node, shape stack.Shape) ast.Expr {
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
	case stack.ListShape:
		if n.Kind == input.String {
			list := &ast.ListLit{}
			for _, item := range stack.SplitList(n.Text) {
				list.Elts = append(list.Elts, ast.NewString(string(item.(stack.String))))
			}
			return list
		}
		return data(n)
	default:
		return data(n)
	}
	return nil
}

func data(n *input.Node) ast.Expr {
	switch n.Kind {
	case input.Null:
		return ast.NewNull()
	case input.Bool:
		return expression(n, stack.BoolShape)
	case input.Number:
		return expression(n, stack.FloatShape)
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
