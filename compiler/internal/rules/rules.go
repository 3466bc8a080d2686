// Package rules runs the CUE rules on checked resources.
package rules

// A rule is plain CUE: a list of comprehensions over the resource. Evaluating it as a whole
// costs milliseconds, and CUE has no safe way to say "present, but unknown". So each
// comprehension is taken apart (plan.go). Go does its loops and presence tests. CUE does each
// other condition, and the finding, as a unit of its own (unit.go) that sees just the fields
// it reads (reads.go, project.go), with the result memoised on those fields. A unit that
// needs a deferred value waits, and only the one container or port that reached it does.

import (
	"fmt"
	"io/fs"
	"sync"

	"cuelang.org/go/cue/cuecontext"

	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
)

// A Checker holds the rules of every kind. It is safe for concurrent use.
type Checker struct {
	byKind map[string]func() ([]*rule, error)
}

// New returns a Checker for the rules in the folder KIND of files, for each kind.
// A kind's rules are read when they are first needed.
func New(files fs.FS, kinds map[string]*stack.Kind) *Checker {
	c := &Checker{byKind: map[string]func() ([]*rule, error){}}
	ctx := cuecontext.New()
	for name, kind := range kinds {
		c.byKind[name] = sync.OnceValues(func() ([]*rule, error) { return load(ctx, files, kind, kinds) })
	}
	return c
}

// Check returns what the rules of its kind find in a resource. References lead into s.
func (c *Checker) Check(s *stack.Stack, r *stack.Resource) diag.List {
	all, err := c.byKind[r.Kind.Name]()
	if err != nil {
		return diag.List{diag.Site{}.Errorf(diag.BrokenRule, "the rules for %s are broken: %v", r.Kind.Name, err)}
	}
	run := &run{stack: s, resource: r}
	for _, rule := range all {
		run.rule = rule
		for _, check := range rule.checks {
			run.slots = append(run.slots[:0], r.Body)
			run.clauses(check, check.clauses)
		}
	}
	return run.problems
}

// A run is the check of one resource.
type run struct {
	stack    *stack.Stack
	resource *stack.Resource
	rule     *rule
	slots    []stack.Value // the resource's body, then the key and value of each open loop
	scratch  []byte
	problems diag.List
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
		return stack.Of("$"+target.Kind.Name, target.Body)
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
		fix := f.fix
		if fix == "" {
			fix = r.rule.fix
		}
		r.problems.Add(diag.Diagnostic{Severity: r.rule.severity, Rule: r.rule.id, Message: f.message, Fix: fix, Site: r.resource.Origin(f.path)})
	}
}

func (r *run) broken(err error) {
	r.problems.Add(r.resource.Origin(nil).Errorf(diag.BrokenRule, "the rule %s failed to evaluate: %v", r.rule.id, err).
		WithFix("the fault is in the rule, not in your stack; please report it"))
}
