package shape

import (
	"slices"
	"strings"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/stack"
)

// A pair is one variable, secret or tag, from either form.
type pair struct {
	key  string      // "" if it is deferred or malformed
	item *input.Node // in list form
	step step
}

// pairList checks a list of name-value structs, which may be written as a map, and adds the
// defaults that it lacks. AWS keeps no order for these, so the result is sorted by key.
func (c *checker) pairList(n *input.Node, t *stack.Type, defaults []input.Entry) stack.Value {
	var pairs []pair
	switch {
	case n.IsAbsent():
	case n.Marker() != nil:
		return c.deferred(n, t)
	case n.Kind == input.Map:
		pairs = entryPairs(c.sortedOnce(n.Entries), t.Pairs)
	case n.Kind == input.List:
		for i, item := range n.Items {
			p := pair{item: item, step: itemStep(0, i, item)}
			if key := item.Field(t.Pairs.Key); key != nil && key.IsScalar() {
				p.key = key.Text
			}
			pairs = append(pairs, p)
		}
	default:
		return c.fail(c.wrongType(n, t))
	}
	for _, extra := range entryPairs(defaults, t.Pairs) {
		if !slices.ContainsFunc(pairs, func(p pair) bool { return p.key == extra.key }) {
			pairs = append(pairs, extra)
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return strings.Compare(a.key, b.key) })

	out := make(stack.List, 0, len(pairs))
	for _, p := range pairs {
		p.step.checked = stack.Index(len(out))
		c.enter(p.step)
		if v := c.pair(p.item, t); v != nil {
			out = append(out, v)
		}
		c.leave()
	}
	return orAbsent(out)
}

func (c *checker) pair(item *input.Node, t *stack.Type) stack.Value {
	if item.Kind == input.String && strings.Contains(item.Text, "=") {
		key, _, _ := strings.Cut(item.Text, "=")
		return c.fail(c.wrongType(item, t.Elem).WithFix("write a map, as in {%s: ...}", key))
	}
	return c.value(item, t.Elem)
}

func entryPairs(entries []input.Entry, names *stack.Pairs) []pair {
	pairs := make([]pair, 0, len(entries))
	for _, e := range entries {
		if e.Value.IsAbsent() {
			continue
		}
		item := &input.Node{Kind: input.Map, Entries: []input.Entry{{Key: names.Key, Value: input.Text(e.Key)}, {Key: names.Value, Value: e.Value}}}
		s := keyStep(e.Key, e)
		s.closed = true
		pairs = append(pairs, pair{key: e.Key, item: item, step: s})
	}
	return pairs
}

func (c *checker) freeMap(n *input.Node, t *stack.Type) stack.Value {
	return c.mapWithDefaults(n, t, nil)
}

// mapWithDefaults checks a free-form map, and adds the defaults that it lacks.
func (c *checker) mapWithDefaults(n *input.Node, t *stack.Type, defaults []input.Entry) stack.Value {
	var entries []input.Entry
	switch {
	case n.IsAbsent():
	case n.Marker() != nil:
		return c.deferred(n, t)
	case n.Kind == input.Map:
		entries = n.Entries
	case n.Kind == input.List && t.Pairs != nil:
		entries = c.pairEntries(n, t.Pairs)
	default:
		return c.fail(c.wrongType(n, t))
	}
	for _, extra := range defaults {
		if !slices.ContainsFunc(entries, func(e input.Entry) bool { return e.Key == extra.Key && !e.Value.IsAbsent() }) {
			entries = append(slices.DeleteFunc(slices.Clone(entries), func(e input.Entry) bool { return e.Key == extra.Key }), extra)
		}
	}
	return orAbsent(c.members(entries, func(e input.Entry) stack.Value { return c.value(e.Value, t.Child(stack.Key(e.Key))) }))
}

// pairEntries reads a list of key-value structs where AWS wants a map.
func (c *checker) pairEntries(n *input.Node, names *stack.Pairs) []input.Entry {
	var entries []input.Entry
	for i, item := range n.Items {
		key, value := item.Field(names.Key), item.Field(names.Value)
		if key != nil && key.IsScalar() && value != nil && len(item.Entries) == 2 {
			entries = append(entries, input.Entry{Key: key.Text, Pos: item.Pos, Value: value})
		} else if !item.IsAbsent() {
			c.enter(itemStep(i, i, item))
			c.problems.Add(c.here().Errorf(diag.WrongType, "%s takes just a %s, which cannot be deferred, and a %s", c.subject(), names.Key, names.Value))
			c.leave()
		}
	}
	return entries
}
