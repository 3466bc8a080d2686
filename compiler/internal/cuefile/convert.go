package cuefile

import (
	"cuelang.org/go/cue"
	"cuelang.org/go/cue/token"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
)

// pos returns nowhere for a position that is not in a user's file.
func (e *evaluation) pos(p token.Pos) input.Pos {
	if file := e.Project.Named(p.Filename()); file != nil {
		return file.At(p.Offset())
	}
	return input.Pos{}
}

// written returns where the user wrote v, whose conjuncts may also come from the schema.
func (e *evaluation) written(v cue.Value, fallback input.Pos) input.Pos {
	if pos := e.pos(v.Pos()); pos.IsValid() {
		return pos
	}
	if op, conjuncts := v.Expr(); op == cue.AndOp {
		for _, conjunct := range conjuncts {
			if pos := e.pos(conjunct.Pos()); pos.IsValid() {
				return pos
			}
		}
	}
	return fallback
}

// node converts a concrete value.
func (e *evaluation) node(v cue.Value, outer input.Pos, depth int) *input.Node {
	n := &input.Node{Pos: e.written(v, outer)}
	if depth > input.MaxDepth {
		e.problems.Add(n.Pos.Site().Errorf(diag.Evaluation, "the data nests more than %d levels deep", input.MaxDepth))
		return n
	}
	var err error
	switch v, _ = v.Default(); v.Kind() {
	case cue.NullKind:
	case cue.StringKind:
		n.Kind = input.String
		n.Text, err = v.String()
	case cue.BoolKind, cue.IntKind, cue.FloatKind:
		if n.Kind = input.Number; v.Kind() == cue.BoolKind {
			n.Kind = input.Bool
		}
		var text []byte
		text, err = v.MarshalJSON() // CUE's decimals keep their digits: 1.10
		n.Text = string(text)
	case cue.ListKind:
		n.Kind = input.List
		var items cue.Iterator
		for items, err = v.List(); err == nil && items.Next(); {
			n.Items = append(n.Items, e.node(items.Value(), n.Pos, depth+1))
		}
	case cue.StructKind:
		n.Kind = input.Map
		var fields *cue.Iterator
		for fields, err = v.Fields(); err == nil && fields.Next(); {
			value := e.node(fields.Value(), n.Pos, depth+1)
			n.Entries = append(n.Entries, input.Entry{Key: fields.Selector().Unquoted(), Pos: value.Pos, Value: value})
		}
	default:
		n.Kind, n.Text = input.Foreign, "a value of type "+v.IncompleteKind().String()
	}
	if err != nil {
		e.problems.Add(n.Pos.Site().Errorf(diag.Evaluation, "%v", err))
	}
	return n
}
