package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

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

// helpView draws the page of help that is open.
func (a *App) helpView() []string {
	pages, action := a.helpPages(), "close"
	if a.helpPage < len(pages) {
		action = "more"
	}
	page := append([]string{theme.Header("Keys", "", a.width)}, pages[min(a.helpPage, len(pages))-1]...)
	return append(theme.Height(page, a.room().Height), " "+hint(screen.Bind("any key", action)))
}

// helpPages lists the top screen's keys in as many columns and pages as it takes.
func (a *App) helpPages() (pages [][]string) {
	var page []string
	for _, column := range helpColumns(a.top().Keys(), a.room().Height-1) {
		left := theme.Widest(page) + len(hintGap)
		if page != nil && left+theme.Widest(column) > a.width {
			pages, page = append(pages, page), nil
		}
		if page == nil {
			left = 1
		}
		page = theme.Beside(page, left, column)
	}
	return append(pages, page)
}

func helpColumns(keys screen.Keys, height int) (columns [][]string) {
	groups := keys.Full
	if groups == nil {
		groups = []screen.Group{{Title: "This screen", Bindings: keys.Short}}
	}
	groups = append(slices.Clip(groups), screen.Group{Title: "Everywhere", Bindings: []key.Binding{
		screen.Help, screen.Escape, screen.Quit, screen.Interrupt, screen.Suspend,
	}})

	var column []string
	for _, group := range groups {
		lines := helpGroup(group)
		if len(column) > 0 && len(column)+len(lines) > height {
			columns, column = append(columns, column), nil
		}
		column = append(column, lines...)
	}
	return append(columns, column)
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
	return append([]string{"", theme.Bold.Paint(group.Title)}, theme.Beside(labels, max(theme.Widest(labels), minLabel)+2, actions)...)
}
