// Generate writes the schema's shapes from the AWS SDK's source and the files in kinds/.
// It takes names, types, enums and which members are required, and none of the SDK's prose.
package main

import (
	"log"
	"os"
)

func main() {
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
