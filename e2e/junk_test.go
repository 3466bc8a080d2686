package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecsc/compiler"
	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
	"ecsc/internal/sample"
)

// Whatever stands wherever in a stack, the answer is output or a diagnostic with a line, and never a crash.
func TestJunkAnywhereGetsAnAnswer(t *testing.T) {
	var documents []stack.Object
	for _, name := range []string{"portable", "newer", "deferred", "edges", "lifecycle", "templates"} {
		documents = append(documents, compile(t, filepath.Join("testdata", name+".yaml")).Document())
	}
	junk := []stack.Value{
		nil, stack.List{}, stack.Object{}, stack.List{stack.Object{}}, stack.List{nil}, stack.List{stack.List{}}, stack.String(""), stack.String("x"),
		stack.Int(0), stack.Int(-1), stack.Float(0.5), stack.Bool(false), stack.SSM("/a"), stack.Export("e"), stack.Terraform("a.b"), stack.Region,
		stack.Join{stack.Region}, stack.Base64{Of: stack.Region}, stack.ParamRef("subnets"), stack.Of(stack.JoinKey, nil), stack.Of(stack.RefKey, stack.Object{}),
		stack.Ref{Target: stack.Address{Kind: "cluster", Name: "main"}, Attribute: "name"}, stack.Of("a", stack.String("b")),
	}
	path := filepath.Join(t.TempDir(), "main.json")
	sample.Check(t, func(t *rapid.T) {
		var document stack.Value = rapid.SampledFrom(documents).Draw(t, "document")
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			at := anyPath(t, document)
			if len(at) > 2 && rapid.IntRange(0, 4).Draw(t, "ignore") == 0 {
				document = replaced(document, at[:2].To(stack.Key(stack.IgnoreChangesKey)), stack.List{stack.String(at[2:].String())})
			} else if len(at) > 0 {
				document = replaced(document, at, rapid.SampledFrom(junk).Draw(t, "junk"))
			}
		}
		if err := os.WriteFile(path, stack.Indented(document), 0o666); err != nil {
			t.Fatal(err)
		}
		project, _ := compiler.Open(path)
		defer project.Close()
		s, problems := project.Compile(compiler.Options{})
		for _, build := range backends() {
			if s != nil {
				_, refusals := build(s)
				problems.Add(refusals...)
			}
		}
		for _, d := range problems {
			if d.Line == 0 || d.Rule == diag.BrokenRule {
				t.Fatalf("%s", d.Text(false))
			}
		}
	})
}

// anyPath draws a path through objects and lists alone.
func anyPath(t *rapid.T, document stack.Value) stack.Path {
	var paths []stack.Path
	stack.Walk(document, nil, func(_ stack.Value, at stack.Path) { paths = append(paths, slices.Clone(at)) })
	// rapid prefers small numbers, and every field should have its turn.
	return paths[rapid.Uint64().Draw(t, "path")*0x9e3779b97f4a7c15>>32%uint64(len(paths))]
}
