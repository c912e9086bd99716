package theme

import (
	"github.com/charmbracelet/lipgloss"
)

// BoxFrame is the width that a box's border and padding take.
const BoxFrame = 4

// Box is a rounded border with painted text set into its corners.
type Box struct {
	Border         Ink
	Title, Note    string // at the top, left and right
	Foot, FootNote string // at the bottom
}

// Draw returns the body inside a box that is width cells wide in all.
func (b Box) Draw(body []string, width int) []string {
	edge := lipgloss.RoundedBorder()
	lines := []string{b.rule(edge.TopLeft, b.Title, edge.Top, b.Note, edge.TopRight, width)}
	left, right := b.Border.Paint(edge.Left)+" ", " "+b.Border.Paint(edge.Right)
	for _, line := range body {
		lines = append(lines, left+Fit(line, width-BoxFrame)+right)
	}
	return append(lines, b.rule(edge.BottomLeft, b.Foot, edge.Bottom, b.FootNote, edge.BottomRight, width))
}

func (b Box) rule(left, title, across, note, right string, width int) string {
	note = Clip(spaced(note), width-BoxFrame-min(Width(title)+2, width/2))
	title = Clip(spaced(title), width-BoxFrame-Width(note))
	between := Repeat(across, width-BoxFrame-Width(title)-Width(note))
	return b.Border.Paint(left+across) + title + b.Border.Paint(between) + note + b.Border.Paint(across+right)
}

func spaced(text string) string {
	if text == "" {
		return ""
	}
	return " " + text + " "
}
