package player

import (
	"strconv"
)

// openHint shows the next of the hints that have come up, and then the first again.
func (m *Model) openHint() {
	hints := m.hints
	for len(hints) > 0 && hints[len(hints)-1].After > m.position() {
		hints = hints[:len(hints)-1]
	}
	if len(hints) == 0 {
		m.tell("There is no hint yet.")
		return
	}
	i := m.hintsShown % len(hints)
	m.hintsShown++
	m.tell("Hint " + strconv.Itoa(i+1) + " of " + strconv.Itoa(len(m.hints)) + ": " + hints[i].Text)
}
