package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	const dir = "../.."
	files, err := generate(dir)
	if err != nil {
		t.Fatal(err)
	}
	committed, _ := filepath.Glob(filepath.Join(dir, "*.gen.cue"))
	if len(committed) != len(files) {
		t.Errorf("the generator makes %d files, and there are %d", len(files), len(committed))
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v); run go generate ./...", name, err)
		}
	}
}
