package input

import (
	"fmt"
	"maps"
	"slices"

	"ecsc/compiler/diag"
)

// Vars are the compile-time inputs of one run. They remember which ones the sources know,
// so that a misspelt one is not silently ignored.
type Vars struct {
	FromFlags    map[string]string
	FromManifest []Entry

	known map[string]bool
}

// Mention records that a source knows the var, whether or not this run reads it.
func (v *Vars) Mention(name string) {
	if v.known == nil {
		v.known = map[string]bool{}
	}
	v.known[name] = true
}

// Get returns the var's value, or nil, and says where it was given.
func (v *Vars) Get(name string) (value *Node, givenBy string) {
	v.Mention(name)
	if text, ok := v.FromFlags[name]; ok {
		return Text(text), fmt.Sprintf("--var %s", name)
	}
	for _, e := range v.FromManifest {
		if e.Key == name && e.Value.Kind != Null {
			return e.Value, fmt.Sprintf("var %s (%s)", name, e.Pos.Site().FileLine())
		}
	}
	return nil, ""
}

// Unknown reports the vars that were given and that no source knows.
func (v *Vars) Unknown() diag.List {
	var problems diag.List
	known := slices.Sorted(maps.Keys(v.known))
	for name := range v.FromFlags {
		if !v.known[name] {
			problems.Add(diag.Site{}.Errorf(diag.UnknownVar, "--var %s is given, but nothing reads it", name).Suggesting(name, known))
		}
	}
	for _, e := range v.FromManifest {
		if !v.known[e.Key] {
			problems.Add(e.Pos.Site().Errorf(diag.UnknownVar, "nothing reads the var %s", e.Key).Suggesting(e.Key, known).AsWarning())
		}
	}
	return problems
}
