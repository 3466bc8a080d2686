package stack

import (
	"fmt"
	"strconv"
)

// Compact returns v as JSON on one line, deferred values in their document form.
func Compact(v Value) string { return string(AppendCompact(nil, v)) }

// AppendCompact appends v as Compact gives it.
func AppendCompact(out []byte, v Value) []byte { return appendJSON(out, v, -1) }

// Indented returns v as the contents of a JSON file.
func Indented(v Value) []byte {
	return append(appendJSON(make([]byte, 0, indentedSize(v, 0)), v, 0), '\n')
}

// indentedSize is a generous guess, which spares a large file from being copied as it grows.
func indentedSize(v Value, depth int) int {
	const punctuation = 8
	size := punctuation + 2*depth
	switch v := v.(type) {
	case String:
		size += len(v) + len(v)/8
	case List:
		size += 2 * depth
		for _, item := range v {
			size += indentedSize(item, depth+1)
		}
	case Object:
		size += 2 * depth
		for _, m := range v {
			size += len(m.Key) + indentedSize(m.Value, depth+1)
		}
	case Deferred:
		size = indentedSize(v.Document(), depth)
	}
	return size
}

// appendJSON writes members in the order they have. A negative depth means no white space.
func appendJSON(out []byte, v Value, depth int) []byte {
	inner := depth
	if depth >= 0 {
		inner++
	}
	switch v := v.(type) {
	case String:
		return AppendQuoted(out, string(v))
	case Int:
		return strconv.AppendInt(out, int64(v), 10)
	case Float:
		return strconv.AppendFloat(out, float64(v), 'f', -1, 64)
	case Bool:
		return strconv.AppendBool(out, bool(v))
	case List:
		out = append(out, '[')
		for i, item := range v {
			out = appendJSON(appendBreak(out, i > 0, inner), item, inner)
		}
		if len(v) > 0 {
			out = appendBreak(out, false, depth)
		}
		return append(out, ']')
	case Object:
		out = append(out, '{')
		for i, m := range v {
			out = append(AppendQuoted(appendBreak(out, i > 0, inner), m.Key), ':')
			if depth >= 0 {
				out = append(out, ' ')
			}
			out = appendJSON(out, m.Value, inner)
		}
		if len(v) > 0 {
			out = appendBreak(out, false, depth)
		}
		return append(out, '}')
	case Deferred:
		return appendJSON(out, v.Document(), depth)
	}
	return append(out, "null"...)
}

func appendBreak(out []byte, comma bool, depth int) []byte {
	if comma {
		out = append(out, ',')
	}
	if depth < 0 {
		return out
	}
	out = append(out, '\n')
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}

// AppendQuoted appends a JSON string. Besides what JSON demands, it escapes the characters
// that a YAML parser refuses or takes for line breaks, since tools read templates with one.
func AppendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	start := 0
	for i, r := range s {
		var escape string
		switch {
		case r > '"' && r < 0x7f && r != '\\':
			continue
		case r == '"' || r == '\\':
			escape = `\` + string(r)
		case r == '\n':
			escape = `\n`
		case r == '\t':
			escape = `\t`
		case r < ' ', r >= 0x7f && r <= 0x9f, r == 0x2028, r == 0x2029, r == 0xfeff, r == 0xfffe, r == 0xffff:
			escape = fmt.Sprintf(`\u%04x`, r)
		default:
			continue
		}
		out = append(append(out, s[start:i]...), escape...)
		start = i + len(string(r))
	}
	return append(append(out, s[start:]...), '"')
}
