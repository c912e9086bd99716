package player

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/view"
	"example.com/ratelab/scenarios"
	"example.com/ratelab/sim"
	"example.com/ratelab/ui/pane"
	"example.com/ratelab/ui/theme"
)

// speechMargin is the width that the bar beside the narration takes, with its padding.
const speechMargin = 4

// View draws the player.
func (m *Model) View() []string {
	l, moment := m.layout(), m.moment()
	lines := theme.Height([]string{m.header()}, l.timelineTop)
	if list, open := m.dialog.(*picker); open {
		return append(lines, list.lines(m.width, m.height-len(lines))...)
	}
	timeline := *m.timeline
	if live, open := m.dialog.(*live); open {
		timeline.Live, timeline.Clock = true, live.clock
	}
	if l.overview {
		lines = append(lines, timeline.Overview(moment, m.width))
	}
	lines = append(lines, timeline.Draw(moment, l.timelineRows, m.width)...)
	if l.items {
		lines = append(lines, moment.Items(m.width))
	}
	lines = append(theme.Height(lines, l.lanesTop), m.body(l, moment)...)

	foot := m.foot(l, moment)
	foot = foot[max(len(foot)-m.height+1, 0):]
	return append(theme.Height(lines, m.height-len(foot)), foot...)
}

// body is the lanes, with the code and the plot wherever there is room.
func (m *Model) body(l layout, moment pane.Moment) (lines []string) {
	for i := range l.heights {
		lines = append(lines, moment.Lane(l.first+i, l.density, l.lanesWidth)...)
	}
	spare := l.bodyHeight - len(lines)
	switch {
	case l.code && !m.wide():
		return append(lines, moment.Code(m.width, spare)...)
	case spare >= minPlotHeight:
		lines = append(lines, moment.Work(l.lanesWidth, spare)...)
	}
	if !l.code {
		return lines
	}
	width, plot := m.width-l.lanesWidth-1, max(minPlotHeight, len(m.player.Lanes)+2)
	if spare >= minPlotHeight || l.bodyHeight-plot < minCodeHeight {
		return theme.Beside(lines, l.lanesWidth+1, moment.Code(width, l.bodyHeight))
	}
	return theme.Beside(lines, l.lanesWidth+1, append(moment.Code(width, l.bodyHeight-plot), moment.Work(width, plot)...))
}

func (m *Model) itemWord() string {
	if m.player.Stream.Requests() == m.length() {
		return "request"
	}
	return "item"
}

func (m *Model) title() string {
	switch {
	case m.following != "":
		return "only " + m.following
	case m.scenario.Title != "":
		return m.scenario.Title
	case m.scenario.Name == scenarios.SentName:
		return "your stream"
	}
	return filepath.Base(m.scenario.Name)
}

func (m *Model) header() string {
	title := m.title()
	given := m.player.Stream.Given()
	place := fmt.Sprintf("%s/%s", view.Number(min(m.position(), given)), view.Number(given))
	status := theme.Bold.Paint(m.terms()) + "  " + theme.Faint.Paint(m.itemWord()+" ") + place + "  " + m.state()
	if theme.Width(status)+theme.Width(title) > m.width-12 {
		status = theme.Bold.Paint(theme.Clip(m.terms(), m.width/3)) + "  " + place + "  " + m.state()
	}
	return theme.Header(view.Safe(title), status, m.width)
}

// terms writes the settings that bear on the verdicts.
func (m *Model) terms() string {
	settings := m.scenario.Settings
	if !m.timed() {
		return settings.Task().Name
	}
	var terms []string
	for _, rule := range settings.Policy.Rules {
		terms = append(terms, view.Number(rule.Limit)+"/"+rule.Window.String())
	}
	if settings.Servers > 1 {
		terms = append(terms, view.Plural(settings.Servers, "server"))
	}
	if settings.Policy.Edge == algos.Closed {
		terms = append(terms, "closed edge")
	}
	if settings.Order == sim.ByArrival {
		terms = append(terms, "by arrival")
	}
	return strings.Join(terms, ", ")
}

func (m *Model) state() string {
	_, isLive := m.dialog.(*live)
	speed := speeds[m.playback.speed].String()
	switch {
	case m.editor.running != nil:
		return theme.Notice.Paint("working…")
	case isLive:
		return theme.Bad.Paint("● live")
	case m.playing():
		return theme.Good.Paint("▸ " + speed)
	case m.job != nil:
		share := float64(m.player.Position()) / float64(max(m.job.target, 1))
		return theme.Notice.Paint(m.job.label+" ") + theme.Meter(theme.Notice, share, 10)
	case m.playback.chosen:
		return theme.Faint.Paint("paused, " + speed)
	case m.atEnd() && m.length() > 0:
		return theme.Faint.Paint("the end")
	}
	return theme.Faint.Paint("paused")
}

// foot is the focused lane's sentence, and under it the narration or a dialog.
// What needs more room takes the sentence's, and then grows upwards.
func (m *Model) foot(l layout, moment pane.Moment) []string {
	var speech []string
	if m.dialog != nil {
		speech = theme.Indent(" ", m.dialog.lines(m.width-2, m.height))
	} else {
		ink, lines := m.speech(m.width - speechMargin)
		speech = theme.Indent(" "+ink.Paint("▌")+" ", lines)
	}
	room := l.footHeight - 1
	sentence := theme.Indent(" ", theme.Wrap(theme.Plain, moment.Sentence(), m.width-2))
	if b, onBeat := m.beat(); onBeat && b.Kind == scenarios.Say && m.dialog != nil && !m.hasTyped() {
		// It may be an invitation to type, which must stay in view to be followed.
		sentence = theme.Indent(" ", theme.Wrap(theme.Bold, view.Safe(b.Text), m.width-2))
	}
	if free := room - len(speech); len(sentence) > free {
		// The start of it is worth more than blank lines.
		rest := strings.Join(sentence[max(free-1, 0):], "")
		sentence = sentence[:max(free, 0)]
		if free > 0 {
			sentence[free-1] = theme.Clip(rest, m.width-1)
		}
	} else {
		sentence = theme.Height(sentence, min(max(len(sentence), sentenceLines), free))
	}
	lines := append(append([]string{moment.Detail(m.width, l.first, len(l.heights), l.density)}, sentence...), speech...)
	return theme.Height(lines, max(len(lines), l.footHeight))
}

// speech returns what the player itself has to say, and then the scenario.
func (m *Model) speech(width int) (theme.Ink, []string) {
	ink, lines := m.narration(width)
	if m.notice.text == "" {
		return ink, lines
	}
	notice := theme.Wrap(m.notice.ink, view.Safe(m.notice.text), width)
	if _, onBeat := m.beat(); onBeat {
		return ink, append(notice, lines...)
	}
	return m.notice.ink, notice
}

func (m *Model) narration(width int) (theme.Ink, []string) {
	if b, asking := m.asking(); asking {
		return theme.Notice, m.questionLines(b, width)
	}
	b, onBeat := m.beat()
	switch {
	case m.broken != "" && m.onLastStep():
		return theme.Bad, theme.Wrap(theme.Bad, "✗ "+m.broken, width)
	case onBeat && b.answers:
		ink, result := m.result(b, width)
		return ink, append(theme.Wrap(theme.Plain, view.Safe(b.Text), width), result...)
	case m.beatsShown == 0 || m.beats[m.beatsShown-1].answers:
		return theme.Plain, nil
	}
	b = m.beats[m.beatsShown-1]
	if onBeat || b.Kind == scenarios.Say && m.playback.mode != pastBeats {
		return theme.Accent, theme.Wrap(theme.Bold, view.Safe(b.Text), width)
	}
	text := view.Safe(b.Text)
	if guess := m.guesses[b.number]; guess != "" && b.asks() {
		text += " " + youSaid(guess)
	}
	return theme.Faint, theme.Wrap(theme.Faint, text, width)
}
