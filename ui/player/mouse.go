package player

import (
	tea "github.com/charmbracelet/bubbletea"
)

func (m *Model) mouse(msg tea.MouseMsg) tea.Cmd {
	if _, covered := m.dialog.(*picker); covered || msg.Action == tea.MouseActionRelease {
		return nil
	}
	l := m.layout()
	switch {
	case msg.Button == tea.MouseButtonWheelDown:
		m.scroll = min(l.first+1, l.lastScroll)
	case msg.Button == tea.MouseButtonWheelUp:
		m.scroll = max(l.first-1, 0)
	case msg.Button != tea.MouseButtonLeft:
	case msg.Y >= l.timelineTop && msg.Y < l.timelineEnd():
		m.pause()
		overview := l.overview && msg.Y == l.timelineTop
		return m.goTo(m.timeline.ItemAt(m.moment(), msg.X, m.width, overview)+1, lastStep, nil)
	case msg.X < l.lanesWidth:
		if lane, found := l.laneAt(msg.Y); found {
			m.focusOn(lane)
		}
	}
	return nil
}
