package theme

import (
	"math"
)

var (
	eighthsAcross = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighthsUp     = []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}
)

// eighths returns a share of n cells in eighths. Only nothing rounds to nothing.
func eighths(share float64, n int) int {
	if !(share > 0) || n < 1 {
		return 0
	}
	return max(int(math.Round(min(share, 1)*float64(8*n))), 1)
}

// Bar draws a share, from 0 to 1, in exactly width cells.
func Bar(ink Ink, share float64, width int) string { return bar(ink, share, width, " ") }

// Meter is a Bar on a visible track, for what has an end: progress, a level.
func Meter(ink Ink, share float64, width int) string { return bar(ink, share, width, "·") }

func bar(ink Ink, share float64, width int, track string) string {
	n := eighths(share, width)
	return ink.Paint(Repeat("█", n/8)+eighthsAcross[n%8]) + Faint.Paint(Repeat(track, width-(n+7)/8))
}

// Column returns one cell of an upright bar that is rows high, counting from
// the bottom.
func Column(share float64, row, rows int) string {
	return eighthsUp[min(max(eighths(share, rows)-8*row, 0), 8)]
}
