package compiler_test

import (
	"path/filepath"
	"strings"
	"testing"

	"ecsc/compiler"
	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
	"ecsc/internal/judge"
)

func render(t *testing.T, path string) (string, diag.List) {
	t.Helper()
	project, problems := compiler.Open(path)
	if project == nil {
		t.Fatal(problems)
	}
	defer project.Close()
	s, problems := project.Compile(compiler.Options{StackName: "forms"})
	if problems.HasErrors() {
		return "", problems
	}
	return string(stack.Indented(s.Document())), problems
}

func TestEveryFormRendersAlike(t *testing.T) {
	want, problems := render(t, "testdata/forms/clean.json")
	paths, _ := filepath.Glob("testdata/forms/same-*")
	if !strings.Contains(want, `"Grüße, 世界"`) || len(problems) > 0 || len(paths) == 0 {
		t.Fatalf("%d forms, %+v\n%s", len(paths), problems, want)
	}
	for _, path := range paths {
		if got, problems := render(t, path); got != want {
			t.Errorf("%s: %+v\n%s", path, problems, got)
		}
	}
}

func TestRefusedFormsNameTheLineAndTheCause(t *testing.T) {
	encoded := func(text string) string {
		path := filepath.Join(t.TempDir(), "task.json")
		judge.Write(t, path, text)
		return path
	}
	for path, want := range map[string]string{
		"testdata/forms/refused-duplicate-key.json":     ":15:7: error: image is given twice, first on line 13",
		"testdata/forms/refused-missing-comma.json":     ":16:7: error: a comma is missing before this",
		"testdata/forms/refused-misspelt-key.json":      ":21:7: error: unknown field portMapings",
		"testdata/forms/refused-two-spellings.json":     ":22:7: error: portMappings is given twice, first as port_mappings on line 21",
		"testdata/forms/refused-unfilled-template.json": ":14:14: error: ${cpu} is a template placeholder",
		encoded("{\n\"family\": \"Gr\xfc\xdfe\"}"):      ":2:14: error: the file is not UTF-8 text: it seems to be in another encoding",
		encoded("{\x00}\x00"):                           "UTF-16 without a byte-order mark",
		encoded(strings.Repeat("[", 100_000)):           "nests more than 200 levels",
	} {
		if _, problems := render(t, path); len(problems) != 1 || !strings.Contains(problems[0].Text(false), want) {
			t.Errorf("%s: got %+v, want %q", path, problems, want)
		}
	}
}
