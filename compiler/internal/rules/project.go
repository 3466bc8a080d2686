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

// value writes what reads needs of v.
func (p *projector) value(v stack.Value, reads *readSet) {
	if _, invalid := v.(stack.Invalid); invalid || reads.whole {
		p.whole(v, reads)
		return
	}
	switch inner := v.(type) {
	case stack.Object:
		p.object(inner, reads.of)
		return
	case stack.List:
		if reads.each != nil || reads.named != nil {
			p.list(inner, reads.of)
			return
		}
	case stack.Deferred:
		if reads.each != nil || reads.named != nil && reads.named[0].step.IsIndex {
			p.whole(v, reads)
			return
		} else if reads.named != nil {
			p.object(p.run.view(inner), reads.of)
			return
		}
	}
	p.out = append(p.out, "true"...) // present
}

func (p *projector) object(object stack.Object, readsOf func(stack.Step) *readSet) {
	p.out = append(p.out, '{')
	for _, m := range object {
		if reads := readsOf(stack.Key(m.Key)); reads != nil {
			p.key(m.Key)
			p.value(m.Value, reads)
		}
	}
	p.out = append(p.out, '}')
}

func (p *projector) list(list stack.List, readsOf func(stack.Step) *readSet) {
	p.out = append(p.out, '[')
	for i, item := range list {
		p.comma()
		if reads := readsOf(stack.Index(i)); reads != nil {
			p.value(item, reads)
		} else {
			p.out = append(p.out, "true"...)
		}
	}
	p.out = append(p.out, ']')
}

func (p *projector) whole(v stack.Value, reads *readSet) {
	everything := func(stack.Step) *readSet { return reads }
	switch inner := v.(type) {
	case stack.Deferred, stack.Invalid:
		p.unknown = true
		if p.describeUnknown {
			p.out = stack.AppendQuoted(p.out, stack.Compact(v))
		}
	case stack.List:
		p.list(inner, everything)
	case stack.Object:
		p.object(inner, everything)
	default:
		p.out = stack.AppendCompact(p.out, v)
	}
}
