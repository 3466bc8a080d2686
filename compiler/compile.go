package compiler

import (
	"cmp"
	"slices"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/internal/link"
	"ecsc/compiler/internal/parallel"
	"ecsc/compiler/internal/shape"
	"ecsc/compiler/stack"
)

// Options choose what to compile. The zero value is a project without environments, as it stands.
type Options struct {
	Env       string // one of Project.Environments, or ""
	StackName string // overrides the manifest's
	Vars      map[string]string
	Print     func(line string) // receives what Starlark prints
}

// Compile returns every problem that the project has. The stack is nil unless its shapes and
// references are sound; one that only breaks rules is returned, so that targets can have their say too.
func (p *Project) Compile(options Options) (*stack.Stack, diag.List) {
	env := p.manifest.Environments[options.Env]
	options.StackName = p.stackName(options)
	vars := &input.Vars{FromFlags: options.Vars, FromManifest: env.Vars}

	sources := p.evaluate(options, vars)
	problems := sources.problems
	scope := &shape.Scope{Table: p.table, StackName: options.StackName, Tags: p.manifest.TagsFor(env), Partial: problems.HasErrors()}
	if !scope.Partial {
		problems.Add(vars.Unknown()...)
	}
	s, linkProblems := link.Stack(sources.declarations, scope, env.Params)
	problems.Add(linkProblems...)
	if !problems.HasErrors() {
		problems.Add(sources.rejections...)
	}
	if !problems.HasErrors() && len(s.Resources)+len(s.Outputs) == 0 {
		problems.Add(sources.first.Errorf(diag.EmptyStack, "the project declares no resource and no output"))
	}

	sound := !problems.HasErrors()
	problems.Add(p.CheckRules(s, s.Resources...)...)
	if !sound {
		s = nil
	}
	return s, problems.Sorted()
}

// CheckRules runs the rules on resources whose references lead into s. Compile has done so
// already; apply does it again once deferred values are known.
func (p *Project) CheckRules(s *stack.Stack, resources ...*stack.Resource) diag.List {
	found := make([]diag.List, len(resources))
	parallel.Each(len(resources), func(i int) { found[i] = p.rules.Check(s, resources[i]) })
	return slices.Concat(found...)
}

func (p *Project) stackName(options Options) string {
	name := cmp.Or(p.manifest.Name, stack.ToName(p.stem), "stack")
	if options.Env != "" {
		name += "-" + options.Env
	}
	return cmp.Or(options.StackName, name)
}
