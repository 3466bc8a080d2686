package table

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"ecsc/schema"
)

func TestAConstraintThatTheTableCannotHoldIsAnError(t *testing.T) {
	for _, constraint := range []string{
		`int32 & >0`, `>0`, `*"a" | "b"`, `[#String]`, `[...#String] | {[string]: #String}`, `strings.MinRunes(1)`, `uint8`,
		`{a: string}`, `{a?: string, ...}`, `{[=~"a"]: string}`, `{a_b?: string, aB?: string}`, `#Role`, `string @unknown()`, `string | int32`,
	} {
		files := fstest.MapFS{}
		for _, pattern := range []string{"*.cue", "kinds/kinds.cue"} {
			names, _ := fs.Glob(schema.Files(), pattern)
			for _, name := range names {
				source, _ := fs.ReadFile(schema.Files(), name)
				files[name] = &fstest.MapFile{Data: []byte(strings.Replace(string(source), "#Role: {", "#Role: {\nadded?: "+constraint, 1))}
			}
		}
		if _, err := Load(files); err == nil || !strings.Contains(err.Error(), "cannot represent") {
			t.Errorf("%s: got %v", constraint, err)
		}
	}
}
