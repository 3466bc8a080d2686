package rules

import "ecsc/compiler/stack"

// A projector writes, as JSON, just what a unit reads. That text is both the memo's key and
// all that CUE is given, so a memoised result cannot differ from a fresh one.
type projector struct {
	run             *run
	out             []byte
	unknown         bool // something that is read is deferred, or was a mistake
	describeUnknown bool // write such a value as text, for a message
}

func (p *projector) variables(inputs []unitInput) {
	p.out = append(p.out, '{')
	for _, in := range inputs {
		p.key(in.name)
		p.value(p.run.slots[in.slot], in.reads)
	}
	p.out = append(p.out, '}')
}

func (p *projector) comma() {
	if last := p.out[len(p.out)-1]; last != '{' && last != '[' {
		p.out = append(p.out, ',')
	}
}

func (p *projector) key(name string) {
	p.comma()
	p.out = append(stack.AppendQuoted(p.out, name), ':')
}

// value writes what the read sets, together, need of v.
func (p *projector) value(v stack.Value, reads ...*readSet) {
	whole, each, named := false, false, false
	for _, r := range reads {
		whole, each, named = whole || r.whole, each || r.each != nil, named || len(r.named) > 0
	}
	if _, invalid := v.(stack.Invalid); invalid || whole {
		p.whole(v)
		return
	}
	switch v := v.(type) {
	case stack.Object:
		p.out = append(p.out, '{')
		for _, m := range v {
			var buffer [4]*readSet
			if inner := children(buffer[:0], reads, stack.Key(m.Key)); len(inner) > 0 {
				p.key(m.Key)
				p.value(m.Value, inner...)
			}
		}
		p.out = append(p.out, '}')
		return
	case stack.List:
		if each || named {
			p.list(v, reads)
			return
		}
	case stack.Deferred:
		if each || readsIndex(reads) {
			p.whole(v)
			return
		} else if named {
			p.value(p.run.view(v), reads...)
			return
		}
	}
	p.out = append(p.out, "true"...) // present
}

func (p *projector) list(list stack.List, reads []*readSet) {
	p.out = append(p.out, '[')
	for i, item := range list {
		p.comma()
		var buffer [4]*readSet
		if inner := children(buffer[:0], reads, stack.Index(i)); len(inner) > 0 {
			p.value(item, inner...)
		} else {
			p.out = append(p.out, "true"...)
		}
	}
	p.out = append(p.out, ']')
}

func children(found, reads []*readSet, step stack.Step) []*readSet {
	for _, r := range reads {
		if child := r.find(step); child != nil {
			found = append(found, child)
		}
		if r.each != nil {
			found = append(found, r.each)
		}
	}
	return found
}

func readsIndex(reads []*readSet) bool {
	for _, r := range reads {
		if len(r.named) > 0 && r.named[0].step.IsIndex {
			return true
		}
	}
	return false
}

func (p *projector) whole(v stack.Value) {
	switch v := v.(type) {
	case stack.Deferred, stack.Invalid:
		p.unknown = true
		if p.describeUnknown {
			p.out = stack.AppendQuoted(p.out, stack.Compact(v))
		} else {
			p.out = append(p.out, "null"...)
		}
	case stack.List, stack.Object:
		p.value(v, &readSet{each: &readSet{whole: true}})
	default:
		p.out = stack.AppendCompact(p.out, v)
	}
}
