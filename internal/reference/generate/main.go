// Generate writes the manual's generated pages.
package main

import (
	"log"
	"os"
	"path/filepath"

	"ecsc/internal/reference"
)

func main() {
	r, err := reference.Load()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range r.Pages() {
		if err := os.WriteFile(filepath.Join("..", "..", "docs", name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
