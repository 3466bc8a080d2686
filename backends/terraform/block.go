package terraform

import (
	"maps"
	"slices"
	"strings"

	"ecsc/compiler/stack"
)

// A block is a resource or a nested block under construction.
type block struct {
	schema    *argument
	arguments stack.Object
	resource  *block // where lifted arguments go
}

func (b *block) set(name string, v stack.Value) { b.arguments = b.arguments.With(name, v) }

// arguments converts a body into the arguments of a resource type.
func (e *emitter) arguments(resourceType string, body stack.Object, t *stack.Type) *block {
	b := &block{schema: e.provider.children[resourceType]}
	b.resource = b
	e.fill(b, body, t, stack.Keys(), "")
	return b
}

// argumentName returns the name of a field's argument; prefix is its struct's Path.Field with a dot.
func (k *kind) argumentName(prefix, key string) string {
	if name := k.names[prefix+key]; name != "" {
		return name
	}
	return stack.SnakeCase(key)
}

func (e *emitter) fill(b *block, object stack.Object, t *stack.Type, at stack.Path, prefix string) {
	for field, value := range e.kind.fallbacks {
		if name, inside := strings.CutPrefix(field, prefix); inside && len(object) > 0 && !strings.Contains(name, ".") && object.Get(name) == nil {
			object = object.With(name, value(e, at))
		}
	}
	for _, m := range object {
		field, path, fieldType := prefix+m.Key, append(at, stack.Key(m.Key)), t.Field(m.Key).Type
		name, into := e.kind.argumentName(prefix, m.Key), b
		if name == flattened {
			e.fill(b, m.Value.(stack.Object), fieldType, path, field+".")
			continue
		}
		if own, isLifted := strings.CutPrefix(name, lifted); isLifted {
			name, into = own, b.resource
		}
		switch schema := into.schema.children[name]; {
		case schema == nil:
			e.problems.Add(e.unsupported(path, "%s: the AWS provider has no such argument", field))
		case e.kind.converters[field] != nil:
			into.set(name, e.kind.converters[field](e, m.Value, fieldType, path))
		case schema.isBlock:
			into.set(name, e.blocksOf(m.Value, fieldType, &block{schema: schema, resource: b.resource}, path, field))
		default:
			e.checkEnum(m.Value, path, field)
			into.set(name, e.value(m.Value, fieldType, path))
		}
	}
}

// blocksOf converts a struct, or a list of them, into blocks like the empty one given.
func (e *emitter) blocksOf(v stack.Value, t *stack.Type, empty *block, at stack.Path, field string) stack.Value {
	list, isList := v.(stack.List)
	if !isList {
		b := *empty
		e.fill(&b, v.(stack.Object), t, at, field+".")
		if len(b.arguments) == 0 && t.Shape == stack.StructShape && !at[len(at)-1].IsIndex {
			return nil // it says nothing, and the provider mishandles empty blocks
		}
		e.checkRequired(&b, v.(stack.Object), t, at, field)
		return b.arguments
	}
	if most := empty.schema.maxItems; most > 0 && len(list) > most {
		e.problems.Add(e.unsupported(append(at, stack.Index(most)), "%d items of %s: the AWS provider takes %d", len(list), field, most))
	}
	out := make(stack.List, len(list))
	for i, item := range list {
		out[i] = e.blocksOf(item, t.Elem, empty, append(at, stack.Index(i)), field)
	}
	return out
}

// checkRequired reports what the API lets a struct omit and the provider does not.
func (e *emitter) checkRequired(b *block, object stack.Object, t *stack.Type, at stack.Path, field string) {
	for _, name := range slices.Sorted(maps.Keys(b.schema.children)) {
		if !b.schema.children[name].required || b.arguments.Get(name) != nil {
			continue
		}
		for _, f := range t.Fields {
			if e.kind.argumentName(field+".", f.Name) != name {
				continue
			}
			what := f.Name
			if object.Get(f.Name) != nil {
				what = "the fields of " + f.Name
			}
			e.problems.Add(e.unsupported(append(at, stack.Key(f.Name)), "%s without %s: the AWS provider requires it", field, what).WithFix("add %s", what))
		}
	}
}

func (e *emitter) checkEnum(v stack.Value, at stack.Path, field string) {
	if e.kind.newerValues[field] == nil {
		return
	}
	stack.Walk(v, at, func(v stack.Value, at stack.Path) {
		if text, ok := v.(stack.String); ok && slices.Contains(e.kind.newerValues[field], text) {
			e.problems.Add(e.unsupported(at, "%s %s: the AWS provider does not know that value", field, text))
		}
	})
}
