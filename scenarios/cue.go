package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// CueKind says what a cue does.
type CueKind uint8

// The kinds of cue.
const (
	Say    CueKind = iota // narrates
	Expect                // checks a figure
	Ask                   // asks the learner to predict a figure
	Choose                // asks a question with choices
	Hint                  // is shown only when asked for
)

var cueWords = [...]string{Say: "say", Expect: "expect", Ask: "ask", Choose: "choose", Hint: "hint"}

// String returns the keyword of the kind.
func (k CueKind) String() string { return cueWords[k] }

func cueKind(keyword string) (CueKind, bool) {
	kind := slices.Index(cueWords[:], keyword)
	return CueKind(kind), kind >= 0
}

// Cue is something that a scenario does between items.
type Cue struct {
	Kind CueKind
	// After is how many items have run when the cue fires.
	After int
	// Line is where the cue was written in its file.
	Line int
	// Text is the narration, question or hint.
	Text string

	// Lane and Figure are what an Expect or an Ask reads, and Want is what an
	// Expect should find, in the form that [Cue.Value] gives.
	Lane, Figure, Want string
	// Until is how many items have run when the answer to an Ask is read.
	Until int

	// Choices are a Choose's answers, and Right is the index of the right one.
	Choices []string
	Right   int

	// Skipped says that a flag or a typed line has changed what the cue is about.
	Skipped bool
}

func parseCue(kind CueKind, text string) (Cue, error) {
	cue := Cue{Kind: kind, Text: text}
	var err error
	switch kind {
	case Expect:
		err = cue.readExpect()
	case Ask:
		err = cue.readAsk()
	case Choose:
		err = cue.readChoose()
	case Say, Hint:
		if text == "" {
			err = fmt.Errorf("%s needs some text after it", kind)
		}
	}
	return cue, err
}

// readFigure takes the lane and the figure off the front of the text.
func (c *Cue) readFigure(usage string) error {
	lane, rest := cutField(c.Text)
	figure, rest := cutField(rest)
	if rest == "" {
		return errors.New(usage)
	}
	c.Lane, c.Text = strings.ToLower(lane), rest
	c.Figure = strings.ReplaceAll(strings.ToLower(figure), "-", "_")
	names := figureNames()
	if slices.Contains(names, c.Figure) {
		return nil
	}
	if _, slip := nearest(figure, names); slip {
		return Unknown("figure", figure, names)
	}
	return fmt.Errorf("%s; %w", usage, Unknown("figure", figure, names))
}

func (c *Cue) readAsk() error {
	return c.readFigure("ask takes a lane, a figure and a question, as in: ask deque allowed How many pass?")
}

func (c *Cue) readExpect() (err error) {
	c.Text = uncommented(c.Text)
	if err := c.readFigure("expect takes a lane, a figure and a value, as in: expect deque allowed 100"); err != nil {
		return err
	}
	c.Want, err = c.Normalise(c.Text)
	c.Text = ""
	return err
}

func (c *Cue) readChoose() error {
	fields := strings.Split(c.Text, "|")
	c.Text = strings.TrimSpace(fields[0])
	starred := 0
	for i, field := range fields[1:] {
		choice, right := strings.CutPrefix(strings.TrimSpace(field), "*")
		if right {
			c.Right = i
			starred++
		}
		c.Choices = append(c.Choices, strings.TrimSpace(choice))
	}
	const example = ", as in: choose Which? | wrong | *right"
	switch {
	case c.Text == "" || len(c.Choices) < 2 || slices.Contains(c.Choices, ""):
		return errors.New("choose takes a question and its choices on one line" + example)
	case starred != 1:
		return fmt.Errorf("exactly one choice is starred, at its front, and here %d are%s", starred, example)
	}
	return nil
}
