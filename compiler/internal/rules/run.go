package rules

import (
	"cmp"
	"fmt"

	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
)

// A run is the check of one resource.
type run struct {
	stack    *stack.Stack
	resource *stack.Resource
	rule     *Rule
	slots    []stack.Value // the resource's body under its two names, then the key and value of each open loop
	scratch  []byte
	problems diag.List
	claims   []claim
	waits    []Wait
}

// A claim is a finding with a key: it is a problem only if another has the same key.
type claim struct {
	rule *Rule
	finding
}

func (r *run) all(rules []*Rule, err error) {
	if err != nil {
		r.problems.Add(diag.Site{}.Errorf(diag.BrokenRule, "the rules for %s are broken: %v", r.resource.Kind.Name, err))
		return
	}
	var created, deployed stack.Value = r.resource.Body, onceDeployed(r.resource)
	for _, r.rule = range rules {
		body := created // an error is about the request that creates it
		if r.rule.Severity == diag.Warning {
			body = deployed
		}
		for _, check := range r.rule.checks {
			r.slots = append(r.slots[:0], body, body)
			r.clauses(check, check.clauses)
		}
	}
	r.slots, r.scratch = nil, nil
}

// onceDeployed returns a body in which what the source leaves to another system is unknown.
func onceDeployed(r *stack.Resource) stack.Object {
	body := r.Body
	for _, path := range r.IgnoreChanges {
		if len(path) == 1 && body.Get(path[0].Key) == nil {
			body = body.With(path[0].Key, stack.Invalid{})
		}
	}
	return body
}

func (r *run) wait() {
	if wait := (Wait{r.rule.ID, r.resource.Address}); len(r.waits) == 0 || r.waits[len(r.waits)-1] != wait {
		r.waits = append(r.waits, wait)
	}
}

func (r *run) clauses(c *check, rest []clause) {
	if len(rest) == 0 {
		r.report(c)
		return
	}
	switch next := rest[0]; {
	case next.condition != nil:
		if result, known := r.evaluate(next.condition, false); known && result.holds {
			r.clauses(c, rest[1:])
		}
	case next.loops:
		r.loop(c, next.field, rest[1:])
	default:
		if v, known := r.follow(next.field); known && (v != nil) == next.wantPresent {
			r.clauses(c, rest[1:])
		}
	}
}

func (r *run) loop(c *check, over *field, body []clause) {
	collection, known := r.follow(over)
	outer := len(r.slots)
	switch collection := collection.(type) {
	case stack.List:
		for i, item := range collection {
			r.slots = append(r.slots[:outer], stack.Int(i), item)
			r.clauses(c, body)
		}
	case stack.Object:
		for _, m := range collection {
			r.slots = append(r.slots[:outer], stack.String(m.Key), m.Value)
			r.clauses(c, body)
		}
	case stack.Deferred:
		r.wait()
	case nil:
		if known {
			r.broken(fmt.Errorf("it loops over %s, which is absent", over.steps))
		}
	}
}

// follow returns the value of a field, nil if it is absent, and whether that much is known.
func (r *run) follow(f *field) (v stack.Value, known bool) {
	v = r.slots[f.slot]
	for _, step := range f.steps {
		switch inner := v.(type) {
		case stack.Invalid:
			return nil, false
		case stack.Object:
			v = inner.Get(step.Key)
		case stack.List:
			if v = nil; step.Index < len(inner) {
				v = inner[step.Index]
			}
		case stack.Deferred:
			if step.IsIndex {
				return nil, false
			}
			v = r.view(inner).Get(step.Key)
		default:
			return nil, true
		}
	}
	_, invalid := v.(stack.Invalid)
	return v, !invalid
}

// patternField selects the text of a join with * for each part that is not known yet.
const patternField = "$pattern"

// view returns what a rule can select in a deferred value: $KIND for the body that a reference
// leads to, and patternField.
func (r *run) view(v stack.Deferred) stack.Object {
	if target := r.stack.Referent(v); target != nil {
		return stack.Of("$"+target.Kind.Name, onceDeployed(target))
	}
	parts, _ := v.(stack.Join)
	if parts == nil {
		return nil
	}
	var pattern stack.String
	for _, part := range parts {
		text, literal := part.(stack.String)
		if !literal {
			text = "*"
		}
		pattern += text
	}
	return stack.Of(patternField, pattern)
}

// evaluate runs a unit on the current slots. A failure is reported, and counts as not known.
func (r *run) evaluate(u *unit, describeUnknown bool) (result, bool) {
	p := projector{run: r, out: r.scratch[:0], describeUnknown: describeUnknown}
	p.variables(u.inputs)
	r.scratch = p.out
	if p.unknown {
		r.wait()
	}
	if p.unknown && !describeUnknown {
		return result{}, false
	}
	res := u.evaluate(p.out)
	if res.err != nil && !p.unknown {
		r.broken(res.err)
	}
	return res, res.err == nil
}

func (r *run) report(c *check) {
	result, _ := r.evaluate(c.findings, c.certain)
	for _, f := range result.findings {
		if r.resource.Kind.Body.At(f.path) == nil {
			r.broken(fmt.Errorf("it blames %s, which the schema lacks", f.path))
			continue
		}
		if f.key != "" {
			r.claims = append(r.claims, claim{r.rule, f})
		} else {
			r.add(r.rule, f)
		}
	}
}

func (r *run) add(rule *Rule, f finding) {
	r.problems.Add(diag.Diagnostic{Severity: rule.Severity, Rule: rule.ID, Message: f.message, Fix: cmp.Or(f.fix, rule.Fix), Site: r.resource.Origin(f.path)})
}

func (r *run) broken(err error) {
	r.problems.Add(r.resource.Origin(nil).Errorf(diag.BrokenRule, "the rule %s failed to evaluate: %v", r.rule.ID, err).
		WithFix("the fault is in the rule, not in your stack; please report it"))
}
