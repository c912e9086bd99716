package player

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/sim"
	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

// maxKeysListed bounds the list of keys to follow; the filter finds the rest.
const maxKeysListed = 200

var (
	tickKey     = screen.As(screen.Space, "add or remove")
	arrowUp     = screen.Bind("↑", "up", "up")
	arrowDown   = screen.Bind("↓", "down", "down")
	errNoLanes  = errors.New("choose at least one")
	errNoFollow = errors.New("only a stream whose keys have limits of their own, on one server, has a key to follow")
)

// picker is a list that covers the lanes. With a filter it picks one entry, and
// without one it ticks several.
type picker struct {
	m       *Model
	title   string
	entries []entry
	cursor  int
	filter  textinput.Model
	search  func(text string) []entry
	apply   func() tea.Cmd
}

type entry struct {
	value, name, detail, note string
	ticked                    bool
}

func (p *picker) keys() []key.Binding {
	if p.search != nil {
		return []key.Binding{screen.Move, screen.As(screen.Enter, "follow"), closeKey}
	}
	return []key.Binding{screen.Move, tickKey, screen.As(screen.Enter, "compare"), closeKey}
}

func (p *picker) press(msg tea.KeyMsg) tea.Cmd {
	up, down := screen.Up, screen.Down
	if p.search != nil {
		up, down = arrowUp, arrowDown
	}
	switch {
	case key.Matches(msg, closeKey):
		p.m.dialog = nil
	case key.Matches(msg, screen.Enter) && len(p.entries) > 0:
		return p.apply()
	case key.Matches(msg, up):
		p.cursor = max(p.cursor-1, 0)
	case key.Matches(msg, down):
		p.cursor = max(min(p.cursor+1, len(p.entries)-1), 0)
	case p.search != nil:
		p.filter, _ = p.filter.Update(msg)
		p.entries, p.cursor = p.search(p.filter.Value()), 0
	case key.Matches(msg, tickKey):
		p.entries[p.cursor].ticked = !p.entries[p.cursor].ticked
	}
	return nil
}

func (p *picker) lines(width, height int) []string {
	var body []string
	if p.search != nil {
		body = []string{p.filter.View(), ""}
	}
	names, inner := 0, width-theme.BoxFrame
	for _, e := range p.entries {
		names = max(names, min(theme.Width(e.name), inner/2))
	}
	rows := max(height-2-len(body), 1)
	top := p.cursor - p.cursor%rows
	for i, e := range p.entries[top:min(top+rows, len(p.entries))] {
		name := theme.Fit(e.name, names)
		if e.ticked {
			name = "[x] " + name
		} else if p.search == nil {
			name = "[ ] " + name
		}
		if top+i == p.cursor {
			name = theme.Selected.Paint("▸" + name + " ")
		} else {
			name = " " + name + " "
		}
		body = append(body, name+" "+theme.Faint.Paint(e.detail))
	}
	box := theme.Box{Border: theme.Accent, Title: theme.Bold.Paint(p.title), Foot: p.m.notice.ink.Paint(view.Safe(p.m.notice.text))}
	if box.Foot == "" && len(p.entries) > 0 {
		box.Foot = p.entries[p.cursor].note
	}
	return box.Draw(theme.Height(body, height-2), width)
}

func (m *Model) chooseLanes() tea.Cmd {
	p := &picker{m: m, title: "Choose algorithms"}
	settings, current := m.scenario.Settings, sim.Names(m.scenario.Contenders())
	for _, c := range settings.Task().Contenders(settings) {
		e := entry{name: c.Name, detail: c.Summary, ticked: slices.Contains(current, c.Name)}
		// A practice problem asks for its costs before it tells them.
		if settings.Task().Name == sim.Limiter {
			e.note = string(c.Kind) + " · time " + c.Time + " · space " + c.Space
		}
		p.entries = append(p.entries, e)
	}
	p.apply = func() tea.Cmd {
		var names []string
		for _, e := range p.entries {
			if e.ticked {
				names = append(names, e.name)
			}
		}
		if names == nil {
			m.fail(errNoLanes)
			return nil
		}
		m.dialog = nil
		return m.add("compare "+strings.Join(names, " "), false, m.reportError)
	}
	m.dialog = p
	return nil
}

func (m *Model) chooseKey() tea.Cmd {
	if !canFollow(m.scenario) {
		m.fail(errNoFollow)
		return nil
	}
	stream := m.scenario.Stream
	counts, busiest := make([]int, stream.Keys()), make([]sim.Key, stream.Keys())
	for i := range stream.Len() {
		counts[stream.Item(i).Key]++
	}
	for i := range busiest {
		busiest[i] = sim.Key(i)
	}
	slices.SortFunc(busiest, func(a, b sim.Key) int { return cmp.Or(counts[b]-counts[a], int(a-b)) })
	keyEntry := func(k sim.Key, remark string) entry {
		return entry{value: stream.Name(k), name: view.Safe(stream.Name(k)), detail: view.Plural(counts[k], m.itemWord()) + remark}
	}

	first := entry{name: "every key", detail: view.Plural(stream.Len(), m.itemWord())}
	if m.following == "" && m.position() > 0 {
		first = keyEntry(stream.Item(m.trace.Index).Key, ", the current one among them")
	}
	p := &picker{m: m, title: "Follow one of " + view.Plural(stream.Keys(), "key"), filter: theme.Input("Find › ", "")}
	p.search = func(text string) (found []entry) {
		if text == "" {
			found = []entry{first}
		}
		for _, k := range busiest {
			if name := stream.Name(k); name != "" && strings.Contains(name, text) && (text != "" || name != first.value) {
				found = append(found, keyEntry(k, ""))
				if len(found) == maxKeysListed {
					break
				}
			}
		}
		return found
	}
	p.apply = func() tea.Cmd {
		m.dialog = nil
		return m.follow(p.entries[p.cursor].value)
	}
	p.entries, m.dialog = p.search(""), p
	return nil
}
