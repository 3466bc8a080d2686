package deploy

import (
	"slices"

	"ecsc/compiler/stack"
)

// same reports whether AWS already has what is wanted. Absent, empty, zero and off are alike.
// Where it cannot tell, it says no, which costs only an update that changes nothing.
func same(wanted, found stack.Value, t *stack.Type) bool {
	if t.Shape == stack.DocumentShape {
		return stack.Equal(wanted, found)
	}
	return stack.Equal(essence(wanted, t), essence(found, t))
}

// essence returns a value without what is zero or unknown to the schema, and with its sets sorted.
func essence(v stack.Value, t *stack.Type) stack.Value {
	if t.Shape == stack.DocumentShape || t.Shape == stack.MapShape && !stack.Equal(v, stack.Object{}) {
		return v
	}
	switch v := v.(type) {
	case stack.Object:
		var kept stack.Object
		for _, m := range v {
			if inner := t.Child(stack.Key(m.Key)); inner != nil {
				kept = kept.With(m.Key, essence(m.Value, inner))
			}
		}
		if len(kept) > 0 {
			return kept
		}
	case stack.List:
		texts := make([]string, len(v))
		for i, item := range v {
			texts[i] = stack.Compact(essence(item, t.Elem))
		}
		if t.Unordered {
			slices.Sort(texts)
		}
		if len(texts) > 0 {
			return stack.Strings(texts)
		}
	default:
		off := t.Enum != nil && v == stack.String("DISABLED")
		if text, scalar := stack.ScalarText(v); !scalar || !off && text != "" && (t.Shape == stack.TextShape || text != "0" && text != "false") {
			return v
		}
	}
	return nil
}

// sameField is same for one field of a resource, or one inside its structs.
func sameField(r *stack.Resource, found *live, keys ...string) bool {
	return same(r.Body.Get(keys...), found.body.Get(keys...), r.Kind.Body.At(stack.Keys(keys...)))
}

// checkCreateOnly fails if a field that only creation sets has changed. Absent means fallback.
func checkCreateOnly(r *stack.Resource, found *live, field string, fallback stack.String) error {
	wanted, has := r.Body.Get(field), found.body.Get(field)
	if wanted == nil {
		wanted = fallback
	}
	if has != nil && stack.IsKnown(wanted) && wanted != has {
		return needsReplacement(field, wanted, has)
	}
	return nil
}
