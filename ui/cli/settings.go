package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ratelab/scenarios"
	"example.com/ratelab/sim"
)

// settingFlag is a flag that overrides a scenario's statement.
type settingFlag struct {
	name, usage string
	complete    cobra.CompletionFunc
}

var settingFlags = []settingFlag{
	{"limit", "a `rule` such as 100/1s or \"5 per 30s\"; may repeat", nil},
	{"algos", "the `lanes`, as a,b or all (default: the first six)", completeLanes},
	{"unit", "the `unit` of a bare number: ns, us, ms (default) or s", oneOf("ns", "us", "ms", "s")},
	{"edge", "the window's `edge`: open (default) or closed", oneOf("open", "closed")},
	{"order", "the `order` to run in: time (default) or arrival", oneOf("time", "arrival")},
	{"burst", "token-bucket and gcra hold `N` (default: the limit)", nil},
	{"slots", "circular-counter has `N` slots (default: one per unit)", nil},
	{"servers", "deal requests in turn to `N` servers", nil},
	{"problem", "the `problem` to run (default: limiter)", oneOf(scenarios.ProblemNames()...)},
	{"person", "follow person `K` in tickets, counting from 0", nil},
}

// overrides collects setting flags in the order that they were given.
type overrides []scenarios.Override

// register gives cmd the named setting flags, or all of them if none is named.
func (o *overrides) register(cmd *cobra.Command, names ...string) {
	cmd.Flags().SortFlags = false
	for _, flag := range settingFlags {
		if len(names) == 0 || slices.Contains(names, flag.name) {
			cmd.Flags().Func(flag.name, flag.usage, func(value string) error {
				o.set(flag.name, value)
				return nil
			})
			completeFlag(cmd, flag.name, flag.complete)
		}
	}
}

// set keeps the last value of a flag, or every value of those that add up.
func (o *overrides) set(flag, value string) {
	if flag != "limit" && flag != "algos" {
		*o = slices.DeleteFunc(*o, func(given scenarios.Override) bool { return given.Flag == flag })
	}
	*o = append(*o, scenarios.Override{Flag: flag, Value: value})
}

// completeLanes completes the last name of a list.
func completeLanes(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	before := typed[:strings.LastIndexByte(typed, ',')+1]
	names := []string{before + sim.AllLanes}
	for _, problem := range scenarios.ProblemNames() {
		for _, name := range scenarios.LaneNames(sim.Settings{Problem: problem}) {
			if !slices.Contains(names, before+name) {
				names = append(names, before+name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
