package sample

import (
	"io/fs"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"

	"ecsc/schema"
)

// PlainCUE evaluates the schema's files that match the patterns as one package, with no code of the compiler's.
func PlainCUE(t *testing.T, patterns ...string) cue.Value {
	t.Helper()
	instance := build.NewContext().NewInstance("", nil)
	for _, pattern := range patterns {
		names, _ := fs.Glob(schema.Files(), pattern) // a bad pattern matches nothing
		for _, name := range names {
			source, err := fs.ReadFile(schema.Files(), name)
			if err != nil {
				t.Fatal(err)
			}
			file, err := parser.ParseFile(name, source)
			if err != nil {
				t.Fatal(err)
			}
			if err := instance.AddSyntax(file); err != nil {
				t.Fatal(err)
			}
		}
	}
	return cuecontext.New().BuildInstance(instance)
}
