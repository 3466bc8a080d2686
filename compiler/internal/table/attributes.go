package table

import (
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"

	"ecsc/compiler/stack"
)

// annotated returns a copy of t with the attributes applied. schema/kinds/members.cue says
// what each one means.
func (w *walker) annotated(original *stack.Type, attributes []*ast.Attribute) *stack.Type {
	t := *original
	for _, attribute := range attributes {
		name, body := attribute.Split()
		var args []string
		if err := json.Unmarshal([]byte("["+body+"]"), &args); err != nil {
			return w.refuse(attribute, "an attribute whose arguments are not quoted")
		}
		switch {
		case name == "unordered":
			t.Unordered = true
		case name == "readOnly":
			t.ReadOnly = args
		case name == "want" && len(args) == 1:
			t.Want = args[0]
		case name == "orderRule" && len(args) == 1:
			t.OrderRule = args[0]
		case name == "pairs" && len(args) == 2:
			t.Pairs, t.Unordered = &stack.Pairs{Key: args[0], Value: args[1]}, true
		case name == "unit" && len(args) == 2:
			factor, err := strconv.ParseInt(args[1], 10, 64)
			if err != nil {
				return w.refuse(attribute, "this factor")
			}
			t.Unit = &stack.Unit{Suffix: args[0], Factor: factor}
		case name == "ref" && t.Shape == stack.ListShape:
			t.Elem = referring(t.Elem, args)
		case name == "ref":
			t = *referring(&t, args)
		case name == "refByKey" && len(args) > 1 && t.Shape == stack.MapShape:
			keyed := map[string]*stack.Type{args[0]: referring(t.Elem, args[1:])}
			maps.Copy(keyed, t.Keyed)
			t.Keyed = keyed
		default:
			return w.refuse(attribute, attribute.Text)
		}
	}
	return &t
}

func referring(original *stack.Type, targets []string) *stack.Type {
	t := *original
	t.Refs = nil
	for _, target := range targets {
		kind, attribute, _ := strings.Cut(target, ".")
		t.Refs = append(t.Refs, stack.RefTarget{Kind: kind, Attribute: attribute})
	}
	return &t
}
