package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ecsc/compiler/stack"
)

// A writer turns one service's requests, and all that they reach, into CUE definitions.
type writer struct {
	model       *model
	sdk         *sdkPackage
	prefix      string
	definitions map[string]string
	err         error
}

func (w *writer) failf(format string, args ...any) string {
	w.err = errors.Join(w.err, fmt.Errorf(format, args...))
	return "_"
}

func (w *writer) kind(name string, k kind) {
	members := slices.Clone(w.sdk.structs[k.Operation+"Input"])
	for i, m := range members {
		if stack.LowerFirst(m.name) == k.Naming.Field {
			members[i].required = false
		}
	}
	var readOnly []string
	for _, described := range w.sdk.structs[k.Described] {
		if !slices.ContainsFunc(members, func(m sdkMember) bool { return m.name == described.name }) {
			readOnly = append(readOnly, stack.LowerFirst(described.name))
		}
	}
	slices.Sort(readOnly)
	definition := stack.UpperFirst(name)
	w.definitions[definition] = "{\n#Options\n" + w.fields(definition, members) + "}" + attribute("readOnly", readOnly...)
}

// fields returns the body of a definition.
func (w *writer) fields(definition string, members []sdkMember) string {
	hints := w.model.Members[definition]
	lines := map[string]string{}
	for _, m := range members {
		name, mark := stack.LowerFirst(m.name), "?"
		if m.required {
			mark = "!"
		}
		h := hints[name]
		if h.Type == "" {
			h.Type = w.typeOf(m.goType)
		}
		lines[name] = name + mark + ": " + hinted(h)
	}
	for name, h := range hints {
		if _, inSDK := lines[name]; inSDK == h.Later {
			w.failf("members.cue disagrees with the SDK on whether %s has %s", definition, name)
		} else if h.Later {
			lines[name] = name + "?: " + hinted(h)
		}
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		text.WriteString(lines[name] + "\n")
	}
	return text.String()
}

// hinted returns a member's type with the other forms it may take, and its attributes.
func hinted(h hint) string {
	text := h.Type
	switch isList := strings.HasPrefix(text, "["); {
	case h.Pairs != nil && isList:
		text += " | {[string]: #Text}"
	case h.Pairs != nil:
		text += fmt.Sprintf(" | [...{%s!: #String, %s!: #Text}]", h.Pairs[0], h.Pairs[1])
	case h.IDs:
		text = strings.Replace(text, "#Text", "#String", 1) + " | #Deferred"
	}
	text += attribute("pairs", h.Pairs...) + attribute("ref", h.Ref...)
	for _, key := range slices.Sorted(maps.Keys(h.RefByKey)) {
		text += attribute("refByKey", key, h.RefByKey[key])
	}
	if h.Unordered {
		text += " @unordered()"
	}
	if h.OrderRule != "" {
		text += attribute("orderRule", h.OrderRule)
	}
	if h.Unit != nil {
		text += attribute("unit", h.Unit.Suffix, strconv.Itoa(h.Unit.Factor))
	}
	return text
}

func attribute(name string, args ...string) string {
	if len(args) == 0 {
		return ""
	}
	return " @" + name + "(" + strings.Join(quoted(args), ",") + ")"
}

func quoted(texts []string) []string {
	out := make([]string, len(texts))
	for i, text := range texts {
		out[i] = strconv.Quote(text)
	}
	return out
}

func (w *writer) typeOf(goType ast.Expr) string {
	// Commands and options hold numbers and booleans that people do not quote.
	element := func(e ast.Expr) string { return strings.Replace(w.typeOf(e), "#String", "#Text", 1) }
	switch t := goType.(type) {
	case *ast.StarExpr:
		return w.typeOf(t.X)
	case *ast.ArrayType:
		return "[..." + element(t.Elt) + "]"
	case *ast.MapType:
		return "{[string]: " + element(t.Value) + "}"
	}
	switch name := strings.TrimPrefix(types.ExprString(goType), "types."); name {
	case "string", "bool", "int32", "int64":
		return "#" + stack.UpperFirst(name)
	case "float32", "float64":
		return "#Number"
	case "document.Interface":
		return "#Data"
	default:
		return w.named(name)
	}
}

// named writes the definition of an SDK type on its first use, and returns a reference to it.
func (w *writer) named(name string) string {
	definition := cmp.Or(w.model.Renames[w.prefix+name], w.prefix+name)
	if _, written := w.definitions[definition]; written {
		return "#" + definition
	}
	w.definitions[definition] = "" // ends recursion
	members, isStruct := w.sdk.structs[name]
	switch {
	case w.sdk.enums[name] != nil:
		w.definitions[definition] = strings.Join(quoted(w.sdk.enums[name]), " | ") + " | #Deferred"
	case isStruct:
		w.definitions[definition] = "{\n" + w.fields(definition, members) + "}"
	case w.sdk.unions[name] && len(w.sdk.unionMembers(name)) == 1:
		w.definitions[definition] = "{\n" + w.fields(definition, w.sdk.unionMembers(name)) + "}"
	default:
		return w.failf("the generator has no CUE for the SDK's type %s", name)
	}
	return "#" + definition
}
