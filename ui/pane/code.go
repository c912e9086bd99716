package pane

import (
	"fmt"

	"example.com/ratelab/algos/listing"
	"example.com/ratelab/ui/theme"
)

var tokenInks = [...]theme.Ink{
	listing.Plain: theme.Plain, listing.Keyword: theme.Notice, listing.Comment: theme.Faint,
	listing.Number: theme.Good, listing.Name: theme.Title,
}

// Code draws the focused lane's source, with the running line marked.
func (m Moment) Code(width, height int) []string {
	code := listing.Of(m.Run.Lanes[m.Focus].Files)
	running, marked := code.Locate(m.Frame(m.Focus).Site)
	box := theme.Box{Border: theme.Faint, Title: theme.Bold.Paint("code")}
	rows := height - 2
	if len(code.Lines) == 0 || rows < 1 {
		return nil
	}
	box.Note = theme.Faint.Paint("algos/" + code.Lines[running].File)

	var body []string
	top := scrollTo(code.Lines, running, rows)
	for i, line := range code.Lines[top:min(top+rows, len(code.Lines))] {
		var text theme.Line
		switch {
		case line.Number == 0:
		case marked && top+i == running:
			text.Add(theme.Moving, theme.Fit(fmt.Sprintf("%3d▸%s", line.Number, line), width-theme.BoxFrame))
		default:
			text.Add(theme.Faint, fmt.Sprintf("%3d ", line.Number))
			for _, token := range line.Tokens {
				text.Add(tokenInks[token.Kind], token.Text)
			}
		}
		body = append(body, text.String())
	}
	return box.Draw(theme.Height(body, rows), width)
}

// scrollTo returns the first line to show. The listing turns by pages of whole
// functions, so that it holds still while the mark moves within them.
func scrollTo(lines []listing.Line, running, rows int) (top int) {
	start := 0
	for i := 0; start <= running; i++ {
		if i < len(lines) && lines[i].Number != 0 {
			continue
		}
		if i-top > rows {
			top = start
		}
		start = i + 1
	}
	return max(min(top, len(lines)-rows), running-rows+1, 0)
}
