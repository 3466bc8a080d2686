package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"ecsc/backends/cloudformation"
	"ecsc/backends/terraform"
	"ecsc/compiler"
	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
	"ecsc/internal/judge"
)

func compile(t *testing.T, path string) *stack.Stack {
	t.Helper()
	project, problems := compiler.Open(path)
	if project == nil {
		t.Fatal(problems)
	}
	defer project.Close()
	s, problems := project.Compile(compiler.Options{})
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return s
}

func replaced(v stack.Value, at stack.Path, by stack.Value) stack.Value {
	if len(at) == 0 {
		return by
	}
	if list, ok := v.(stack.List); ok {
		list = slices.Clone(list)
		list[at[0].Index] = replaced(list[at[0].Index], at[1:], by)
		return list
	}
	object := v.(stack.Object)
	return object.With(at[0].Key, replaced(object.Get(at[0].Key), at[1:], by))
}

// buildEveryEnumValue writes, for one target, a copy of a resource for each value of each of its
// enums that the target does not refuse. It returns the folder.
func buildEveryEnumValue(t *testing.T, build func(*stack.Stack) ([]stack.File, diag.List)) string {
	t.Helper()
	s := compile(t, portable().path)
	resources, tried := slices.Clone(s.Resources), map[string]bool{}
	for _, r := range s.Resources {
		stack.Walk(r.Body, nil, func(_ stack.Value, at stack.Path) {
			for _, value := range r.Kind.Body.At(at).Enum {
				name := stack.ToName(r.Kind.Name + "." + at.Field() + "." + value)
				if tried[name] {
					continue
				}
				tried[name] = true
				variant := *r
				variant.Address.Name, variant.Body = name, replaced(r.Body, at, stack.String(value)).(stack.Object)
				if _, refusals := build(stack.New(s.Name, nil, append(slices.Clone(s.Resources), &variant), nil)); !refusals.HasErrors() {
					resources = append(resources, &variant)
				}
			}
		})
	}
	files, problems := build(stack.New(s.Name, nil, resources, nil))
	if len(resources) < 100 || problems.HasErrors() {
		t.Fatalf("%d variants, %+v", len(resources), problems)
	}
	dir := t.TempDir()
	for _, file := range files {
		judge.Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

func TestTheProviderKnowsEachEnumValueThatIsEmitted(t *testing.T) {
	t.Parallel()
	tools := judge.Find(t)
	tools.Init(t, judge.Terraform, buildEveryEnumValue(t, terraform.Build), judge.NoEndpoint).Run("validate").Must(t)
}

func TestCfnLintKnowsEachEnumValueThatIsEmitted(t *testing.T) {
	t.Parallel()
	tools := judge.Find(t)
	const enumRule = "E3030" // the copies break other rules, as by sharing a name
	for _, finding := range tools.CfnLint(t, filepath.Join(buildEveryEnumValue(t, cloudformation.Build), "main.template.json")) {
		if finding.Rule.ID == enumRule && !newerThanCfnLint.MatchString(finding.Message) {
			t.Error(finding.Message)
		}
	}
}
