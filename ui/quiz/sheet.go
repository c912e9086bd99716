package quiz

import (
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/scenarios/course/progress"
	"example.com/ratelab/ui/theme"
)

// sheet is the page that both screens draw: one box under a header.
type sheet struct {
	store         *progress.Store
	width, height int
	scroll        int // for a body too tall for a small window
}

const (
	maxSheetWidth = 84
	sheetChrome   = 3 // the header and the box's borders
)

func (s *sheet) boxWidth() int { return min(s.width-2, maxSheetWidth) }

func (s *sheet) textWidth() int { return s.boxWidth() - theme.BoxFrame }

func (s *sheet) wrap(ink theme.Ink, text string) []string {
	return theme.Wrap(ink, text, s.textWidth())
}

// paragraphs joins the blocks that are not empty, with a blank line between
// them where there is room, and ends with any trouble in saving.
func (s *sheet) paragraphs(blocks ...[]string) []string {
	if notice := s.store.Notice(); notice != "" {
		blocks = append(blocks, s.wrap(theme.Notice, view.Safe(notice)))
	}
	var tight []string
	airy := []string{""}
	for _, block := range blocks {
		if len(block) > 0 {
			tight, airy = append(tight, block...), append(append(airy, block...), "")
		}
	}
	switch room := s.height - sheetChrome; {
	case len(airy) <= room:
		return airy
	case len(airy)-2 <= room:
		return airy[1 : len(airy)-1]
	}
	return tight
}

func (s *sheet) lastScroll(body []string) int { return max(len(body)-s.height+sheetChrome, 0) }

// scrollBy moves through a body that does not fit.
func (s *sheet) scrollBy(lines int, body []string) {
	s.scroll = min(max(s.scroll+lines, 0), s.lastScroll(body))
}

// wheel returns how many lines a mouse event scrolls by.
func wheel(msg tea.MouseMsg) int {
	return map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: +1}[msg.Button]
}

func (s *sheet) draw(title, status string, box theme.Box, body []string) []string {
	first := min(s.scroll, s.lastScroll(body))
	if first < s.lastScroll(body) {
		box.FootNote = theme.Faint.Paint("↓ more")
	}
	body = body[first:min(len(body), first+s.height-sheetChrome)]
	// The box starts at the same row whatever it holds, unless it needs that room.
	top := min(max(s.height/8, 2), s.height-len(body)-2)
	lines := theme.Height([]string{theme.Header(title, status, s.width)}, top)
	return append(lines, theme.Indent(theme.Repeat(" ", (s.width-s.boxWidth())/2), box.Draw(body, s.boxWidth()))...)
}
