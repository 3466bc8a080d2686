package reference

import (
	"path/filepath"
	"testing"

	"ecsc/internal/judge"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	r, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range r.Pages() {
		if judge.Read(t, filepath.Join("..", "..", "docs", name)) != want {
			t.Errorf("docs/%s is out of date; run go generate ./...", name)
		}
	}
}
