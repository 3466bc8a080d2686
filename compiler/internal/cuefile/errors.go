package cuefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
	"ecsc/compiler/stack"
)

// explain turns CUE's errors into one diagnostic for each field.
func (e *evaluation) explain(err error, root cue.Value, main *input.File) diag.List {
	var problems diag.List
	choices := map[string]bool{}
	for _, cause := range cueerrors.Errors(err) {
		format, _ := cause.Msg()
		path := errorPath(cause)
		repeated := path != "" && slices.ContainsFunc(problems, func(d diag.Diagnostic) bool { return d.Path == path })
		if strings.Contains(format, "errors in empty disjunction") {
			choices[path] = true // the reasons follow as errors of their own
			continue
		} else if repeated {
			continue
		}
		site := e.userPos(cause, e.nearest(root, cause.Path(), main.At(0))).Site()
		if strings.HasPrefix(format, "incomplete value") { // its own position is that of the type, which others may share
			site = e.nearest(root, cause.Path(), main.At(0)).Site()
		}
		site.Path = path
		if choices[path] {
			problems.Add(site.Errorf(diag.InvalidValue, "this is none of the values that its definition allows"))
		} else {
			problems.Add(e.reword(cause, site))
		}
	}
	if problems == nil {
		problems.Add(main.At(0).Site().Errorf(diag.Evaluation, "%v", err))
	}
	return problems
}

func (e *evaluation) reword(cause cueerrors.Error, site diag.Site) diag.Diagnostic {
	format, args := cause.Msg()
	field := "the value"
	if path := cause.Path(); len(path) > 0 {
		field = path[len(path)-1]
	}
	switch starts := func(prefix string) bool { return strings.HasPrefix(format, prefix) }; {
	case starts("conflicting values") && len(args) >= 2:
		return site.Errorf(diag.Evaluation, "%s cannot be both %v and %v", field, args[0], args[1]).
			WithFix("CUE merges values and never overrides one: remove one of them, or mark it as a default with *")
	case starts("incomplete value") || starts("non-concrete value"):
		return site.Errorf(diag.Evaluation, "%s is never given a value", field).WithFix("write one, or pass --var if it is a @tag")
	case starts("invalid value") && strings.Contains(format, "out of bound") && len(args) >= 2:
		return site.Errorf(diag.InvalidValue, "%s is %v, but must be %v", field, args[0], args[1])
	case starts("field not allowed"):
		return site.Errorf(diag.UnknownField, "the definition has no field %s", field)
	case starts("field is required"):
		return site.Errorf(diag.MissingField, "%s is required", field)
	case starts("reference") && strings.Contains(format, "not found") && len(args) >= 1:
		return site.Errorf(diag.Evaluation, "nothing is named %v", args[0])
	case starts("undefined field") && len(args) >= 1:
		return site.Errorf(diag.Evaluation, "there is no field %v to select", args[0]).Suggesting(fmt.Sprint(args[0]), e.Definitions)
	}
	return site.Errorf(diag.Evaluation, "%s", ownWords(cause))
}

// ownWords returns an error's text without the path that CUE puts before it.
func ownWords(err cueerrors.Error) string {
	return strings.TrimPrefix(err.Error(), strings.Join(err.Path(), ".")+": ")
}

func errorPath(err cueerrors.Error) string {
	var path stack.Path
	for _, label := range err.Path() {
		if i, err := strconv.Atoi(label); err == nil {
			path = append(path, stack.Index(i))
		} else {
			path = append(path, stack.Key(strings.Trim(label, `"`)))
		}
	}
	return path.String()
}

// userPos returns the error's position in a user's file. Of two that clash it takes the later:
// a value usually stands after the constraint that it breaks.
func (e *evaluation) userPos(err cueerrors.Error, fallback input.Pos) input.Pos {
	positions := cueerrors.Positions(err)
	if format, _ := err.Msg(); strings.HasPrefix(format, "conflicting") || strings.HasPrefix(format, "invalid value") {
		slices.SortFunc(positions, func(a, b token.Pos) int { return b.Compare(a) })
	}
	for _, p := range positions {
		if pos := e.pos(p); pos.IsValid() {
			return pos
		}
	}
	return fallback
}

// nearest returns the position of the deepest field on a path that the user wrote.
func (e *evaluation) nearest(v cue.Value, labels []string, found input.Pos) input.Pos {
	for _, label := range labels {
		selector := cue.Str(strings.Trim(label, `"`))
		if i, err := strconv.Atoi(label); err == nil {
			selector = cue.Index(i)
		}
		if v = v.LookupPath(cue.MakePath(selector)); !v.Exists() {
			break
		}
		found = e.written(v, found)
	}
	return found
}
