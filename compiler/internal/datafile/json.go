// Package datafile reads JSON and YAML into nodes, keeping positions, repeated keys and
// the spelling of numbers. Its errors are input.Problems.
package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
)

// JSON reads a file that holds one JSON value.
func JSON(f *input.File) (*input.Node, error) {
	if strings.TrimSpace(f.Text) == "" {
		return nil, emptyFile(f)
	}
	// The token reader's errors have no reliable offset, so the scanner goes first.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(f.Text), new(json.RawMessage))); ok {
		return nil, explainJSON(f, syntax)
	}
	r := jsonReader{file: f, decoder: json.NewDecoder(strings.NewReader(f.Text))}
	r.decoder.UseNumber()
	return r.value(0)
}

type jsonReader struct {
	file    *input.File
	decoder *json.Decoder
}

// next returns a token and where it starts.
func (r *jsonReader) next() (json.Token, input.Pos, error) {
	rest := r.file.Text[r.decoder.InputOffset():]
	start := len(r.file.Text) - len(strings.TrimLeft(rest, " \t\n,:"))
	token, err := r.decoder.Token()
	pos := r.file.At(start)
	// The decoder quietly replaces half of a surrogate pair.
	if text, ok := token.(string); ok && strings.ContainsRune(text, utf8.RuneError) {
		raw := strings.ToLower(r.file.Text[start:r.decoder.InputOffset()])
		if !strings.ContainsRune(raw, utf8.RuneError) && !strings.Contains(raw, `\ufffd`) {
			return nil, pos, syntaxError(pos, `this string has a \u escape that is only half of a character`, "")
		}
	}
	return token, pos, err
}

func (r *jsonReader) value(depth int) (*input.Node, error) {
	token, pos, err := r.next()
	if err != nil {
		return nil, err
	}
	if depth > input.MaxDepth {
		return nil, tooDeep(pos)
	}
	n := &input.Node{Pos: pos}
	switch token := token.(type) {
	case string:
		n.Kind, n.Text = input.String, token
	case json.Number:
		n.Kind, n.Text = input.Number, string(token)
	case bool:
		n.Kind, n.Text = input.Bool, strconv.FormatBool(token)
	case json.Delim:
		n.Kind = input.List
		if token == '{' {
			n.Kind = input.Map
		}
		for r.decoder.More() {
			if err := r.member(n, depth+1); err != nil {
				return nil, err
			}
		}
		_, _, err = r.next()
	}
	return n, err
}

func (r *jsonReader) member(parent *input.Node, depth int) error {
	if parent.Kind == input.List {
		item, err := r.value(depth)
		parent.Items = append(parent.Items, item)
		return err
	}
	key, err := r.value(depth)
	if err != nil {
		return err
	}
	value, err := r.value(depth)
	parent.Entries = append(parent.Entries, input.Entry{Key: key.Text, Pos: key.Pos, Value: value})
	return err
}

var placeholder = regexp.MustCompile(`^(\$\{[^}\n]*\}|%\{[^}\n]*\}|\{\{[^}\n]*\}\}|\$[A-Za-z_]\w*|<[\w -]+>)`)

// explainJSON names the usual causes, where the scanner names only the character.
func explainJSON(f *input.File, syntax *json.SyntaxError) error {
	message := syntax.Error()
	if strings.Contains(message, "unexpected end") {
		end := f.At(len(strings.TrimRight(f.Text, " \t\n")))
		return syntaxError(end, "the JSON ends too soon", "close every bracket and quote, or check that the file was copied whole")
	}
	at := max(int(syntax.Offset)-1, 0)
	if strings.HasPrefix(f.Text[max(at-1, 0):], "{{") {
		at = max(at-1, 0)
	}
	rest, before := f.Text[at:], strings.TrimRight(f.Text[:at], " \t\n")
	found, _ := utf8.DecodeRuneInString(rest)
	pos := f.At(at)
	switch {
	case strings.Contains(message, "max depth"):
		return tooDeep(pos)
	case strings.Contains(message, "in string escape"):
		return syntaxError(pos, fmt.Sprintf(`\%c is not an escape in JSON`, found), `write a backslash as \\`)
	case strings.Contains(message, "in string literal"):
		return syntaxError(pos, "a string holds a line break or a tab", `close the quote, or write \n or \t`)
	case strings.HasPrefix(rest, codeFence):
		return fenced(pos)
	case placeholder.MatchString(rest):
		return unfilledTemplate(pos, placeholder.FindString(rest))
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || found == '#':
		return syntaxError(pos, "JSON has no comments", "remove the comment, or use YAML")
	case (found == '}' || found == ']') && strings.HasSuffix(before, ","):
		return syntaxError(f.At(len(before)-1), "JSON allows no comma after the last item", "remove the comma")
	case strings.ContainsRune("'“”‘’", found):
		return syntaxError(pos, fmt.Sprintf("JSON strings take straight double quotes, not %c", found), `use "`)
	case strings.Contains(message, "after top-level value"):
		return syntaxError(pos, "more text follows the end of the JSON", "keep one JSON value in a file, and check the brackets")
	case strings.ContainsRune(`"{[`, found) && (strings.Contains(message, "key:value pair") || strings.Contains(message, "array element")):
		previous := f.At(len(before)).Site().Line
		return syntaxError(pos, "a comma is missing before this", fmt.Sprintf("put a comma after the value on line %d", previous))
	case found >= utf8.RuneSelf:
		return syntaxError(pos, fmt.Sprintf("JSON does not allow the character %#U here", found), "remove it; it may have come with pasted text")
	}
	return syntaxError(pos, "this is not valid JSON: "+message, "")
}

func syntaxError(pos input.Pos, message, fix string) error {
	return input.Problem{Diagnostic: pos.Site().Errorf(diag.Syntax, "%s", message).WithFix("%s", fix)}
}

func unfilledTemplate(pos input.Pos, text string) error {
	return syntaxError(pos, text+" is a template placeholder that was never filled in", "write the value, or a deferred one such as {\"$param\": \"name\"}")
}

const codeFence = "```"

func fenced(pos input.Pos) error {
	return syntaxError(pos, "this is a Markdown code fence", "remove the lines with "+codeFence)
}

func emptyFile(f *input.File) error { return syntaxError(f.At(0), "the file is empty", "") }

func tooDeep(pos input.Pos) error {
	return syntaxError(pos, fmt.Sprintf("the data nests more than %d levels deep", input.MaxDepth), "")
}
