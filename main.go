// Command medya monitors news sites' feeds for the brands, people and topics that customers watch.
package main

import (
	"os"

	"medya/internal/embedded"
	"medya/internal/embedded/engine"
	"medya/starter"
)

func main() {
	engine.ServeIfChild()
	os.Exit(starter.Main(embedded.Launch))
}
