package quiz

import (
	"math/rand/v2"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/scenarios"
	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

const maxDigits = 15

// form takes the answer to one question: one of its choices, or else a number.
type form struct {
	answer  string
	choices []choice
	cursor  int // on no choice at first, so that an enter too many is not an answer
	guess   string
	given   bool
}

type choice struct{ key, text string }

func newForm(answer string, wrong []string) form {
	f := form{answer: answer, cursor: -1}
	switch {
	case answer == scenarios.Yes || answer == scenarios.No:
		f.choices = []choice{{yesKey.Help().Key, scenarios.Yes}, {noKey.Help().Key, scenarios.No}}
	case wrong != nil:
		texts := append([]string{answer}, wrong...)
		for place, i := range rand.Perm(len(texts)) {
			f.choices = append(f.choices, choice{strconv.Itoa(place + 1), texts[i]})
		}
	}
	return f
}

func (f *form) correct() bool { return f.guess == f.answer }

func (f *form) press(msg tea.KeyMsg) {
	if f.choices == nil {
		f.typeNumber(msg)
		return
	}
	for i, c := range f.choices {
		if msg.String() == c.key || i == f.cursor && key.Matches(msg, screen.Enter) {
			f.guess, f.given = c.text, true
		}
	}
	if key.Matches(msg, screen.Up) {
		f.cursor = max(f.cursor-1, 0)
	} else if key.Matches(msg, screen.Down) {
		f.cursor = min(f.cursor+1, len(f.choices)-1)
	}
}

func (f *form) typeNumber(msg tea.KeyMsg) {
	typed := f.guess + string(msg.Runes)
	switch number, err := strconv.ParseUint(typed, 10, 64); {
	case msg.Type == tea.KeyBackspace:
		f.guess = f.guess[:max(len(f.guess)-1, 0)]
	case key.Matches(msg, screen.Enter):
		f.given = f.guess != ""
	case err == nil && len(typed) <= maxDigits:
		f.guess = strconv.FormatUint(number, 10)
	}
}

func (f *form) keys() []key.Binding {
	enter := screen.As(screen.Enter, "answer")
	if f.choices == nil {
		return []key.Binding{screen.Bind("0-9", "type a number", "0"), enter}
	}
	if f.choices[0].text == scenarios.Yes {
		return []key.Binding{yesKey, noKey}
	}
	return []key.Binding{screen.Bind("1-"+strconv.Itoa(len(f.choices)), "answer", "1"), screen.Move, enter}
}

func (f *form) lines(width int) (lines []string) {
	const labelWidth = 5
	if f.choices == nil {
		line := theme.Notice.Paint("Your prediction › ") + f.guess
		if !f.given {
			line += theme.Selected.Paint(" ")
		}
		return []string{line}
	}
	for i, c := range f.choices {
		ink, mark := f.look(i)
		label := ink.Paint(mark) + " " + theme.Title.Paint(c.key)
		lines = append(lines, theme.Beside([]string{label}, labelWidth, theme.Wrap(ink, c.text, width-labelWidth))...)
	}
	return lines
}

func (f *form) look(i int) (ink theme.Ink, mark string) {
	switch text := f.choices[i].text; {
	case !f.given && i == f.cursor:
		return theme.Title, "▸"
	case !f.given:
		return theme.Plain, " "
	case text == f.answer:
		return theme.Good, "✓"
	case text == f.guess:
		return theme.Bad, "✗"
	}
	return theme.Faint, " "
}

func (f *form) verdict() (theme.Ink, string) {
	switch {
	case f.correct():
		return theme.Good, "✓ Right."
	case f.choices == nil:
		return theme.Bad, "✗ The answer is " + f.answer + ". This one will come back."
	}
	return theme.Bad, "✗ Not that one. This question will come back."
}
