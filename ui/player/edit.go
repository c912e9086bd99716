package player

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/sim"
)

// quickEdit is how long the screen waits for an edit. Most end far sooner, and
// the keys that follow then find it done.
const quickEdit = 50 * time.Millisecond

// editor is what the player remembers of typing.
type editor struct {
	running *edit
	history []string // every line that was entered
}

// edit is a change to the draft, which may be slow on a long stream. It is also
// the message that it has ended.
type edit struct {
	stage  *stage
	err    error
	then   func(error) tea.Cmd
	plays  bool
	cancel context.CancelFunc
}

// change runs apply off the screen's goroutine, and then shows the draft as it
// has become. Items that it added are played if plays is set.
func (m *Model) change(follow string, plays bool, apply func(context.Context) error, then func(error) tea.Cmd) tea.Cmd {
	if m.editor.running != nil {
		m.tell("Still working on the last change.")
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	e, done := &edit{then: then, plays: plays, cancel: cancel}, make(chan struct{})
	m.editor.running = e
	draft, items, asking := m.draft, m.scenario.Stream.Len(), !m.options.Autoplay
	go func() {
		defer close(done)
		defer cancel()
		if e.err = apply(ctx); e.err != nil {
			return
		}
		if draft.Scenario().Stream.Len() != items {
			follow = "" // the new items may be another key's
		}
		e.stage = newStage(draft.Scenario(), follow, asking)
	}()
	select {
	case <-done:
		return m.finishEdit()
	case <-time.After(quickEdit):
		return func() tea.Msg {
			<-done
			return e
		}
	}
}

// cancellable reports whether an edit is keeping the user waiting. Taps do not.
func (m *Model) cancellable() bool {
	_, tapping := m.dialog.(*live)
	return m.editor.running != nil && !tapping
}

func (m *Model) finishEdit() tea.Cmd {
	e := m.editor.running
	m.editor.running = nil
	if e.err != nil {
		return e.then(e.err)
	}
	before, position, finished := m.stage, m.heading(), m.atEnd()
	// On a beat, its place among those at this position is kept too.
	beatsHere := m.beatsShown - m.beatsBefore(m.position())
	name := before.player.Lanes[m.focus].Name
	m.pause()
	m.stage, m.trace = e.stage, e.stage.player.Opening()
	m.land(firstStep)
	m.focusOn(0)
	m.focusNamed(name)

	var seek tea.Cmd
	switch had := before.scenario.Stream.Len(); {
	case m.scenario.Stream.Len() > had && e.plays:
		seek = m.goTo(firstAdded(m.player.Stream, had), lastBeat, func() tea.Cmd { return m.play(pastBeats) })
	case finished && m.following == before.following:
		seek = m.goTo(m.length(), lastBeat, nil)
	default:
		seek = m.goTo(m.positionOf(before, position), lastStep, func() tea.Cmd {
			m.showBeats(max(m.beatsShown, min(m.beatsBefore(m.position())+beatsHere, m.beatsBefore(m.position()+1))))
			return nil
		})
	}
	after := e.then(nil)
	if m.skipped > before.skipped && m.notice.text == "" {
		m.tell("Narration or questions that no longer hold are left out. Undo brings them back.")
	}
	return tea.Batch(seek, after)
}

// firstAdded returns how many items run before any that came after the first had.
func firstAdded(stream *sim.Stream, had int) int {
	for i := range had {
		if stream.Origin(i) >= had {
			return i
		}
	}
	return had
}

// report says how an edit ended: its error, or else the text, if there is one.
func (m *Model) report(err error, text string) tea.Cmd {
	switch {
	case errors.Is(err, context.Canceled):
		m.tell("Cancelled. Nothing has changed.")
	case err != nil:
		m.fail(err)
	case text != "":
		m.tell(text)
	}
	return nil
}

// reportError follows an edit whose success speaks for itself.
func (m *Model) reportError(err error) tea.Cmd { return m.report(err, "") }

// add gives the draft a line.
func (m *Model) add(line string, plays bool, then func(error) tea.Cmd) tea.Cmd {
	draft := m.draft
	return m.change(m.following, plays, func(ctx context.Context) error { return draft.Add(ctx, line) }, then)
}

func (m *Model) undo() tea.Cmd {
	draft, line := m.draft, ""
	return m.change(m.following, false, func(ctx context.Context) (err error) {
		line, err = draft.Undo(ctx)
		return err
	}, func(err error) tea.Cmd {
		return m.report(err, "Undone: "+line)
	})
}

func (m *Model) reload() tea.Cmd {
	return m.change(m.following, false, m.draft.Reload, func(err error) tea.Cmd {
		return m.report(err, "Reloaded.")
	})
}

func (m *Model) hasTyped() bool {
	lines, _ := m.draft.Typed()
	return len(lines) > 0
}
