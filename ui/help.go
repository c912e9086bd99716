package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

const (
	hintGap  = "  "
	minLabel = len("ctrl+c")
)

func hint(binding key.Binding) string {
	return theme.Title.Paint(binding.Help().Key) + " " + theme.Faint.Paint(binding.Help().Desc)
}

// hints returns the last line: as many of the screen's keys as fit, and always
// the way to help and the way out.
func (a *App) hints() string {
	if a.leaving != "" {
		return theme.Alarm.Paint(" Not saved ") + " " + hint(screen.Bind("s", "save")) + hintGap +
			hint(screen.Bind(a.leaving, "again to leave without saving"))
	}
	keys, always := a.top().Keys(), ""
	switch {
	case keys.Captured:
	case len(a.stack) > 1:
		always = hint(screen.Help) + hintGap + hint(screen.Escape) + " "
	default:
		always = hint(screen.Help) + hintGap + hint(screen.Quit) + " "
	}
	var line strings.Builder
	room := a.width - theme.Width(always) - 1
	for _, binding := range keys.Short {
		if next := hint(binding) + hintGap; binding.Enabled() && theme.Width(next) <= room {
			line.WriteString(next)
			room -= theme.Width(next)
		}
	}
	return " " + line.String() + theme.Repeat(" ", room) + always
}

// helpPage lists a screen's keys in as many columns as it takes.
func helpPage(keys screen.Keys, room tea.WindowSizeMsg) []string {
	groups := keys.Full
	if groups == nil {
		groups = []screen.Group{{Title: "This screen", Bindings: keys.Short}}
	}
	groups = append(slices.Clip(groups), screen.Group{Title: "Everywhere", Bindings: []key.Binding{
		screen.Help, screen.Escape, screen.Quit, screen.Interrupt, screen.Suspend,
	}})

	var page, column []string
	pageWidth := 1
	for _, group := range groups {
		lines := helpGroup(group)
		if len(column) > 0 && len(column)+len(lines) > room.Height-1 {
			page = theme.Beside(page, pageWidth, column)
			pageWidth, column = pageWidth+widest(column)+2, nil
		}
		column = append(column, lines...)
	}
	return append([]string{theme.Header("Keys", "", room.Width)}, theme.Beside(page, pageWidth, column)...)
}

func helpGroup(group screen.Group) []string {
	var labels, actions []string
	for _, binding := range group.Bindings {
		if binding.Enabled() {
			labels = append(labels, theme.Title.Paint(binding.Help().Key))
			actions = append(actions, binding.Help().Desc)
		}
	}
	if labels == nil {
		return nil
	}
	return append([]string{"", theme.Bold.Paint(group.Title)}, theme.Beside(labels, max(widest(labels), minLabel)+2, actions)...)
}

func widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, theme.Width(line))
	}
	return width
}
