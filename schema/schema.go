// Package schema embeds the CUE that models ECS: shapes, kinds and rules.
package schema

import (
	"embed"
	"io/fs"
)

//go:generate go run ./internal/generate

// ImportPath is how users' CUE imports the definitions in this folder.
const ImportPath = "ecsc.internal/schema"

//go:embed *.cue kinds/kinds.cue rules
var files embed.FS

// Files returns the CUE files, laid out as in this folder.
func Files() fs.FS { return files }
