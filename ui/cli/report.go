package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/view"
	"example.com/ratelab/scenarios"
	"example.com/ratelab/scenarios/logs"
	"example.com/ratelab/sim"
	"example.com/ratelab/sim/traffic"
	"example.com/ratelab/ui/theme"
)

// keyWidth is the most that a key takes in a table or a sentence.
const keyWidth = 44

// reading is how a log was read.
type reading struct {
	*logs.Info
	// Coarse says that the log's times are too coarse for the shortest window.
	Coarse bool `json:"coarse"`
	window algos.Time
}

// readingOf returns nil unless the scenario is a log.
func readingOf(scenario *scenarios.Scenario) *reading {
	if scenario.Log == nil {
		return nil
	}
	r := &reading{Info: scenario.Log, window: algos.MaxWindow}
	for _, rule := range scenario.Settings.Policy.Rules {
		r.window = min(r.window, rule.Window)
	}
	r.Coarse = traffic.Coarse(r.Resolution, r.window)
	return r
}

// lines says what was read as what, and what should give the reader pause.
func (r *reading) lines() []string {
	if r == nil {
		return nil
	}
	key := "none, so all requests share one limit"
	if r.Key != "" {
		key = r.Key
	}
	return slices.Concat(
		labelled("format", r.Format),
		labelled("time", fmt.Sprintf("%s (%s, to the nearest %s)", r.Time, r.Form, r.Resolution)),
		labelled("key", key),
		r.warnings())
}

func (r *reading) warnings() (lines []string) {
	if r == nil {
		return nil
	}
	if r.Skipped > 0 {
		lines = append(lines, "", theme.Notice.Paint("! "+view.Plural(r.Skipped, "line")+" skipped"))
	}
	for _, bad := range r.Bad {
		cause := view.Safe(fmt.Sprintf("  line %d: %s: ", bad.Line, bad.Cause))
		lines = append(lines, theme.Clip(cause+theme.Faint.Paint(view.Safe(bad.Text)), pageWidth))
	}
	for _, doubt := range r.Doubts {
		lines = append(lines, warning(doubt)...)
	}
	if r.Coarse {
		lines = append(lines, warning(fmt.Sprintf("The log's resolution, %s, is too coarse for a window of %s: requests that "+
			"were spread out look simultaneous, so these figures are rough.", r.Resolution, r.window))...)
	}
	return lines
}

// warning sets a text apart from the lines above it.
func warning(text string) []string {
	const width = len("! ")
	wrapped := theme.Wrap(theme.Notice, view.Safe(text), pageWidth-width)
	return append([]string{""}, theme.Beside([]string{theme.Notice.Paint("!")}, width, wrapped)...)
}

// labelled wraps a text, which may be the user's, beside its label.
func labelled(label, text string) []string {
	const width = 9
	return theme.Beside([]string{theme.Faint.Paint(label)}, width, theme.Wrap(theme.Plain, view.Safe(text), pageWidth-width))
}

// logReport is what run adds to its figures for a log.
type logReport struct {
	traffic.Report
	// Play is the command that opens the worst moment.
	Play string `json:"play"`

	scenario *scenarios.Scenario
	piped    bool
}

// reportOn returns nil unless the run was of a log.
func reportOn(cmd *cobra.Command, r result) *logReport {
	if r.scenario.Log == nil {
		return nil
	}
	report := &logReport{Report: traffic.Describe(r.run), scenario: r.scenario, piped: isPiped(cmd)}
	args := logArguments(cmd, r.scenario.Settings)
	report.Play = scenarios.PlayCommand(append(args, "--at", strconv.Itoa(report.Worst.Position))...)
	return report
}

// isPiped reports whether cmd's log cannot be read again by its name, as with <(zcat log.gz).
func isPiped(cmd *cobra.Command) bool {
	name := cmd.Flags().Arg(0)
	return name == scenarios.StdinName || name != "" && !isFile(name)
}

// logArguments returns the arguments that read cmd's log again, under the settings.
func logArguments(cmd *cobra.Command, settings sim.Settings) []string {
	flags := cmd.Flags()
	args := []string{flags.Arg(0)}
	switch {
	case flags.NArg() == 0:
		send, _ := flags.GetStringArray("send")
		args = []string{"--send", strings.Join(send, "\n")}
	case isPiped(cmd):
		args[0] = scenarios.StdinName
	case strings.HasPrefix(args[0], "-"):
		args[0] = "./" + args[0]
	}
	for _, name := range []string{"key", "time", "format", "dates"} {
		if flags.Changed(name) {
			args = append(args, "--"+name, flags.Lookup(name).Value.String())
		}
	}
	// To a log, the default unit is not the same as none.
	if flags.Changed("unit") && settings.Notation.Unit == scenarios.DefaultUnit {
		args = append(args, "--unit", settings.Notation.UnitName())
	}
	return append(args, scenarios.Flags(settings)...)
}

func (r *logReport) blocks() [][]string {
	if r == nil {
		return nil
	}
	return [][]string{
		deniedMost(r.Denials, r.Lane, r.scenario.Stream),
		plotTimeline(r.Timeline, r.Lane, r.scenario.Settings.Notation),
		r.moments(),
	}
}

// deniedMost lists the clients that a lane denies most.
func deniedMost(denials traffic.Denials, lane string, stream *sim.Stream) []string {
	if !stream.Keyed() || denials.KeysDenied == 0 {
		return nil
	}
	title := fmt.Sprintf(": %s denies %s of %s", lane, view.Number(denials.KeysDenied), view.Plural(stream.Keys(), "key"))
	return append([]string{theme.Bold.Paint("Denied most") + title}, table(
		wordColumn("key", denials.Clients, func(c traffic.Client) string { return showKey(c.Key) }),
		numberColumn("requests", denials.Clients, func(c traffic.Client) string { return view.Number(c.Requests) }),
		numberColumn("denied", denials.Clients, func(c traffic.Client) string { return view.Number(c.Denied) }),
		numberColumn("share", denials.Clients, func(c traffic.Client) string { return percent(c.Denied, c.Requests) }),
	)...)
}

func showKey(key string) string { return theme.Clip(view.Safe(key), keyWidth) }

// percent writes a share so that only none is 0%, and only all is 100%.
func percent(part, whole int) string {
	switch share := 100 * float64(part) / float64(max(whole, 1)); {
	case part == 0:
		return "0%"
	case part == whole:
		return "100%"
	case share < 0.01:
		return "<0.01%"
	case share < 10:
		return fmt.Sprintf("%.2f%%", share)
	default:
		return fmt.Sprintf("%.1f%%", min(share, 99.9))
	}
}

func (r *logReport) moments() []string {
	lines := labelled("busiest", r.describe(r.Busiest))
	if r.Worst != r.Busiest {
		lines = append(lines, labelled("worst", r.describe(r.Worst))...)
	}
	return slices.Concat(lines, []string{""}, invite("Watch the worst moment", r.Play, r.piped))
}

func (r *logReport) describe(m traffic.Moment) string {
	settings := r.scenario.Settings
	what := view.Plural(m.Count, "request")
	if m.Key != "" {
		what += " from " + showKey(m.Key)
	}
	if m.Lane != "" {
		what = m.Lane + " allows " + what
	}
	return fmt.Sprintf("at %s, %s in %s", settings.Notation.Full(m.At), what, settings.Policy.Rules[0].Window)
}

// invite offers the next command on a log.
func invite(purpose, command string, piped bool) []string {
	if piped {
		purpose += ", by piping the same log to"
	}
	return []string{purpose + ":", showCommand(command)}
}

// showCommand never wraps, so that the command can be copied.
func showCommand(command string) string { return "  " + theme.Accent.Paint(view.Safe(command)) }
