package scenarios

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"example.com/ratelab/sim"
)

// PlayCommand returns `ratelab play` with the arguments quoted for a shell.
func PlayCommand(args ...string) string { return command("play", args) }

// RunCommand is PlayCommand for `ratelab run`.
func RunCommand(args ...string) string { return command("run", args) }

func command(name string, args []string) string {
	return shellescape.QuoteCommand(append([]string{"ratelab", name}, args...))
}

// Flags returns the arguments that give each setting that is not the default.
func Flags(s sim.Settings) (args []string) {
	for name, value := range values(s) {
		switch {
		case name == compareWord:
			args = append(args, "--"+algosFlag, strings.Join(s.Lanes, ","))
		case name != datesWord && name != resolutionWord:
			args = append(args, "--"+name, value)
		}
	}
	return args
}
