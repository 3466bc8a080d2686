// Package sample gives the property tests their random inputs, and plain CUE to hold results against.
package sample

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecsc/compiler/stack"
)

// Check is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Text draws any text, with a taste for what means something to JSON, YAML, Terraform or CloudFormation.
func Text() *rapid.Generator[string] {
	pieces := rapid.OneOf(
		rapid.SampledFrom([]string{
			"$", "%", "{", "}", "${", "%{", "$${", "%%{", "~", `"`, `\`, "\n", "\r", "\t", " ", "\x00", "\u0085", "\u2028", "\ufeff",
			"${var.p}", "${AWS::Region}", "${p}", "${!x}", "{{", "resolve:", "//", "#", "<", "&", "'", ": ", "null", "007", "é", "e\u0301", "\u0303", "\u0600", "\U000111c2", "世", "😀",
		}),
		rapid.StringN(1, 3, -1),
	)
	return rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(parts []string) string { return strings.Join(parts, "") })
}

// Body draws a value of the type, with any choice of optional fields. It heeds no rule. Each free
// text and each number in it is different, so that it can be looked for in a target's output.
func Body(t *rapid.T, typ *stack.Type) stack.Object {
	d := drawer{T: t, next: 100_000}
	return d.value(typ).(stack.Object)
}

type drawer struct {
	*rapid.T
	next int
}

func (d *drawer) text() stack.String {
	d.next++
	return stack.String("arn:" + strconv.Itoa(d.next))
}

func (d *drawer) value(t *stack.Type) stack.Value {
	switch t.Shape {
	case stack.TextShape:
		if t.Enum != nil {
			return stack.String(rapid.SampledFrom(t.Enum).Draw(d.T, "enum"))
		}
		return d.text()
	case stack.IntShape, stack.FloatShape:
		d.next++
		return stack.Int(d.next)
	case stack.BoolShape:
		return stack.Bool(rapid.Bool().Draw(d.T, "bool"))
	case stack.MapShape, stack.DocumentShape:
		return stack.Of(string(d.text()), d.text())
	case stack.ListShape:
		list := make(stack.List, rapid.IntRange(1, 2).Draw(d.T, "length"))
		for i := range list {
			list[i] = d.value(t.Elem)
		}
		return list
	}
	object := stack.Object{}
	for _, f := range t.Fields {
		if f.Required || rapid.Bool().Draw(d.T, f.Name) {
			object = append(object, stack.Member{Key: f.Name, Value: d.value(f.Type)})
		}
	}
	return object
}
