package rules

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"pgregory.net/rapid"

	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
	"ecsc/internal/sample"
)

// plainRules is the slow way: a kind's rules as one CUE package, given the whole resource.
type plainRules map[string]cue.Value

func loadPlain(t *testing.T, f *fixture) plainRules {
	t.Helper()
	byKind := plainRules{}
	for kind := range f.table.Kinds {
		if names, _ := fs.Glob(f.files, kind+"/*.cue"); len(names) > 0 {
			patterns := []string{"rules/rule.cue", "rules/" + kind + "/*.cue"}
			for _, shared := range f.table.Kinds[kind].SharedRules {
				patterns = append(patterns, "rules/shared/"+shared+".cue")
			}
			byKind[kind] = sample.PlainCUE(t, patterns...)
		}
	}
	return byKind
}

// linkedIn writes each reference with the body that it leads to.
func linkedIn(s *stack.Stack, v stack.Value) stack.Value {
	switch v := v.(type) {
	case stack.Ref:
		return stack.Of("$"+v.Target.Kind, linkedIn(s, s.Resource(v.Target).Body))
	case stack.List:
		out := stack.List{}
		for _, item := range v {
			out = append(out, linkedIn(s, item))
		}
		return out
	case stack.Object:
		out := stack.Object{}
		for _, m := range v {
			out = append(out, stack.Member{Key: m.Key, Value: linkedIn(s, m.Value)})
		}
		return out
	}
	return v
}

func (p plainRules) findings(s *stack.Stack, r *stack.Resource) ([]string, error) {
	rules, has := p[r.Kind.Name]
	if !has {
		return nil, nil
	}
	input := strings.Replace(r.Kind.Name, "taskDefinition", "task", 1)
	var byID map[string]struct {
		Severity string
		Out      []struct {
			Path         []any
			Message, Key string
		}
	}
	body := linkedIn(s, r.Body)
	filled := rules.Unify(cuecontext.New().CompileString(stack.Compact(stack.Of(input, body).With(sharedInput, body)))).LookupPath(cue.ParsePath("rule"))
	if err := filled.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	if err := filled.Decode(&byID); err != nil {
		return nil, err
	}
	var found []string
	for id, rule := range byID {
		claimed := map[string]bool{}
		for _, finding := range rule.Out {
			if finding.Key != "" && !claimed[finding.Key] {
				claimed[finding.Key] = true
				continue
			} else if finding.Key != "" {
				finding.Message += ", as in " + r.Address.String()
			}
			found = append(found, fmt.Sprint(rule.Severity, " ", id, " ", finding.Path, " ", finding.Message))
		}
	}
	slices.Sort(found)
	return found, nil
}

type failer interface{ Fatalf(string, ...any) }

func (p plainRules) compare(t failer, checker *Checker, s *stack.Stack, original *stack.Resource) (count int) {
	r := *original
	r.Origin = func(at stack.Path) diag.Site {
		steps := []any{}
		for _, step := range at {
			if step.IsIndex {
				steps = append(steps, step.Index)
			} else {
				steps = append(steps, step.Key)
			}
		}
		return diag.Site{Path: fmt.Sprint(steps)}
	}
	var fast []string
	findings, _ := checker.Check(s, &r)
	for _, d := range findings {
		fast = append(fast, fmt.Sprint(d.Severity, " ", d.Rule, " ", d.Path, " ", d.Message))
	}
	slices.Sort(fast)
	plain, err := p.findings(s, &r)
	if err != nil || !slices.Equal(fast, plain) {
		t.Fatalf("for %s\nfast:\n%s\nplain CUE (%v):\n%s", stack.Compact(r.Body), strings.Join(fast, "\n"), err, strings.Join(plain, "\n"))
	}
	return len(fast)
}

// One Checker serves all inputs, so a memoised result that does not fit its input would show.
func TestTheFastPathAgreesWithPlainCUE(t *testing.T) {
	f := newFixture(t)
	plain := loadPlain(t, f)
	findings := 0
	bodies := map[string][]stack.Object{}
	for _, c := range allCases(t) {
		for _, document := range []string{c.bad, c.good} {
			if s, problems := f.link(t, document); len(problems) == 0 {
				for _, r := range s.Resources {
					findings += plain.compare(t, f.checker, s, r)
					if r.Needs == nil {
						bodies[r.Kind.Name] = append(bodies[r.Kind.Name], r.Body)
					}
				}
			}
		}
	}
	if findings < 200 {
		t.Errorf("only %d findings were compared", findings)
	}

	// Random bodies, and mixtures of the cases, reach what no one case does. No rule may fail on them.
	sample.Check(t, func(t *rapid.T) {
		kind := f.table.Kinds[rapid.SampledFrom(slices.Sorted(maps.Keys(plain))).Draw(t, "kind")]
		body := sample.Body(t, kind.Body).With(kind.Naming.Field, stack.String("name"))
		for range rapid.IntRange(0, min(4, len(bodies[kind.Name]))).Draw(t, "cases") {
			for _, m := range rapid.SampledFrom(bodies[kind.Name]).Draw(t, "case") {
				if rapid.Bool().Draw(t, m.Key) {
					body = body.With(m.Key, m.Value)
				}
			}
		}
		r := &stack.Resource{Kind: kind, Body: body}
		plain.compare(t, f.checker, stack.New("s", nil, nil, nil), r)
	})
}
