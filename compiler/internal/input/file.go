package input

import (
	"bytes"
	"errors"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecsc/compiler/diag"
)

// A File is a source file as UTF-8 with \n line ends.
type File struct {
	Name    string // as diagnostics show it
	Text    string
	Library string // the library that holds it; "" for the project
	Path    string // within the project or library, with slashes

	indexOnce  sync.Once
	lineStarts []int
}

// A Problem is an error that has a place in a file.
type Problem struct{ diag.Diagnostic }

func (p Problem) Error() string { return p.FileLine() + ": " + p.Message }

// Diagnose returns the diagnostic that err carries, or else makes one at the site.
func Diagnose(err error, at diag.Site, rule string) diag.Diagnostic {
	if problem, ok := errors.AsType[Problem](err); ok {
		return problem.Diagnostic
	}
	return at.Errorf(rule, "%v", err)
}

// NewFile decodes a file. A byte-order mark selects UTF-16.
func NewFile(name string, data []byte) (*File, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	f := &File{Name: name, Text: text}
	for at, r := range text {
		cause := ""
		if r == 0 {
			cause = "it holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark"
		} else if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			cause = "it seems to be in another encoding, such as Windows-1252"
		}
		if cause != "" {
			site := f.At(at).Site()
			site.Excerpt = ""
			return nil, Problem{site.Errorf(diag.Unreadable, "the file is not UTF-8 text: %s", cause).WithFix("save it as UTF-8")}
		}
	}
	return f, nil
}

func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// Line returns the text of a line, counted from 1.
func (f *File) Line(n int) string {
	if n < 1 || n > len(f.lines()) {
		return ""
	}
	line, _, _ := strings.Cut(f.Text[f.lines()[n-1]:], "\n")
	return line
}

// At returns the position of a byte offset.
func (f *File) At(offset int) Pos { return Pos{file: f, offset: int32(min(offset, len(f.Text)))} }

// AtLine returns the position of a line and a column in characters. Column 0 means the whole line.
func (f *File) AtLine(line, column int) Pos {
	return Pos{file: f, line: int32(max(line, 1)), offset: int32(column)}
}

// A Pos is a place in a file; the zero Pos is nowhere. Lines are counted only when a
// problem is reported, since there is a Pos for every value.
type Pos struct {
	file   *File
	line   int32 // 0 if offset counts bytes from the start of the file
	offset int32 // otherwise, the column
}

// IsValid reports whether p is somewhere.
func (p Pos) IsValid() bool { return p.file != nil }

// Site returns p for a diagnostic.
func (p Pos) Site() diag.Site {
	if p.file == nil {
		return diag.Site{}
	}
	line, column := int(p.line), int(p.offset)
	if line == 0 {
		starts := p.file.lines()
		line = sort.SearchInts(starts, int(p.offset)+1)
		column = utf8.RuneCountInString(p.file.Text[starts[line-1]:p.offset]) + 1
	}
	return diag.Site{Position: diag.Position{File: p.file.Name, Line: line, Column: column}, Excerpt: p.file.Line(line)}
}
