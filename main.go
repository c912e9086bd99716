// Ratelab shows, side by side and step by step, how rate limiters and the
// queues inside them work.
package main

import (
	"os"

	"example.com/ratelab/ui/cli"
)

func main() { os.Exit(cli.Main()) }
