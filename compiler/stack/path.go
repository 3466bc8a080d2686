package stack

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Address names a resource: kind.name.
type Address struct{ Kind, Name string }

func (a Address) String() string { return a.Kind + "." + a.Name }

// Compare orders addresses by kind, then name.
func (a Address) Compare(b Address) int {
	if a.Kind != b.Kind {
		return strings.Compare(a.Kind, b.Kind)
	}
	return strings.Compare(a.Name, b.Name)
}

// A Step is a key of an object or an index into a list.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// Key returns the step into an object.
func Key(key string) Step { return Step{Key: key} }

// Index returns the step into a list.
func Index(i int) Step { return Step{Index: i, IsIndex: true} }

// A Path leads from a resource's body to a value.
type Path []Step

// pathCapacity is deeper than any AWS request, so that a walk never regrows its path.
const pathCapacity = 16

// Keys returns the path that follows the keys.
func Keys(keys ...string) Path {
	path := make(Path, 0, pathCapacity)
	for _, key := range keys {
		path = append(path, Key(key))
	}
	return path
}

// To returns a longer path that shares nothing with p.
func (p Path) To(steps ...Step) Path { return slices.Concat(p, steps) }

// String returns the path as users write it: portMappings[0].hostPort, options["a.b"].
func (p Path) String() string { return p.From("") }

// From returns the path written after a root, such as an address.
func (p Path) From(root string) string {
	var b strings.Builder
	b.WriteString(root)
	for _, step := range p {
		switch {
		case step.IsIndex:
			fmt.Fprintf(&b, "[%d]", step.Index)
		case !IsName(strings.TrimPrefix(step.Key, "$")):
			fmt.Fprintf(&b, "[%q]", step.Key)
		case b.Len() > 0:
			b.WriteString("." + step.Key)
		default:
			b.WriteString(step.Key)
		}
	}
	return b.String()
}

// Field returns the keys of the path alone, which name a field whatever item it is in.
func (p Path) Field() string {
	var b strings.Builder
	for _, step := range p {
		if step.IsIndex {
			continue
		}
		if b.Len() > 0 {
			b.WriteByte('.')
		}
		b.WriteString(step.Key)
	}
	return b.String()
}

var stepPattern = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\[([0-9]{1,9})\]|\[("(?:[^"\\]|\\.)*")\])`)

// ParsePath is the inverse of Path.String.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := "." + text; rest != ""; {
		match := stepPattern.FindStringSubmatch(rest)
		if match == nil {
			return nil, fmt.Errorf("%q is not a path such as deploymentConfiguration.maximumPercent", text)
		}
		rest = rest[len(match[0]):]
		if i, err := strconv.Atoi(match[2]); err == nil {
			path = append(path, Index(i))
		} else if key, err := strconv.Unquote(match[3]); err == nil {
			path = append(path, Key(key))
		} else {
			path = append(path, Key(match[1]))
		}
	}
	return path, nil
}

// IsName reports whether s may name a resource, param, output, template or stack.
func IsName(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !isNameRune(r) })
}

// ToName makes text a legal name by writing a hyphen for each other character.
func ToName(text string) string {
	return strings.Map(func(r rune) rune {
		if isNameRune(r) {
			return r
		}
		return '-'
	}, text)
}

func isNameRune(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' || r == '_'
}
