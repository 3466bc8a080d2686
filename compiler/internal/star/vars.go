package star

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"ecsc/compiler/internal/datafile"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/stack"
)

// variable is var(name, default).
func (e *Evaluator) variable(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	given, givenBy := e.config.Vars.Get(name)
	switch {
	case given == nil && fallback == nil:
		return nil, fmt.Errorf("the var %[1]s has no default, so it needs --var %[1]s=VALUE or a value in the environment's vars", name)
	case given == nil:
		return fallback, nil
	}
	v, err := e.like(fallback, given)
	if v == nil && err == nil {
		err = fmt.Errorf("%s is %s, but its default is of type %s", givenBy, given.Describe(), fallback.Type())
	}
	return v, err
}

// like returns given as the type of the default, or nil if it is not one.
func (e *Evaluator) like(fallback starlark.Value, given *input.Node) (starlark.Value, error) {
	switch fallback.(type) {
	case starlark.String, *deferred:
		if given.IsScalar() {
			return starlark.String(given.Text), nil
		}
	case starlark.Bool:
		if truth, err := (&stack.Type{Shape: stack.BoolShape}).Parse(given.Text); err == nil {
			return starlark.Bool(truth.(stack.Bool)), nil
		}
	case starlark.Int:
		if n, err := strconv.ParseInt(given.Text, 10, 64); err == nil {
			return starlark.MakeInt64(n), nil
		}
	case starlark.Float:
		if f, err := strconv.ParseFloat(given.Text, 64); err == nil {
			e.spellings.add(f, given.Text)
			return starlark.Float(f), nil
		}
	case *starlark.List, starlark.Tuple:
		return e.collection(given, input.List, fallback)
	case *starlark.Dict:
		return e.collection(given, input.Map, fallback)
	default: // without a default, or with None, a var is what it was given as
		return e.value(given)
	}
	return nil, nil
}

// collection reads a list or dict var. A flag gives it as JSON, or a list with commas.
func (e *Evaluator) collection(given *input.Node, want input.Kind, fallback starlark.Value) (starlark.Value, error) {
	if given.Kind == input.String && want == input.List && !strings.HasPrefix(given.Text, "[") {
		var sample starlark.Value = starlark.String("")
		if starlark.Len(fallback) > 0 {
			sample = fallback.(starlark.Indexable).Index(0)
		}
		var items []starlark.Value
		for _, text := range stack.SplitList(given.Text) {
			item, err := e.like(sample, input.Text(string(text.(stack.String))))
			if item == nil {
				return nil, err
			}
			items = append(items, item)
		}
		return starlark.NewList(items), nil
	}
	if given.Kind == input.String {
		if parsed, err := datafile.JSON(&input.File{Name: "--var", Text: given.Text}); err == nil {
			given = parsed
		}
	}
	if given.Kind != want {
		return nil, nil
	}
	return e.value(given)
}
