package cli

import (
	"example.com/ratelab/ui/theme"
)

// column is part of a table.
type column struct {
	heading string
	cells   []string
	// left is for words. Numbers line up on the right.
	left bool
}

func (c column) lines() []string {
	lines := append([]string{theme.Faint.Paint(c.heading)}, c.cells...)
	width := theme.Widest(lines)
	for i, line := range lines {
		if c.left {
			lines[i] = theme.Fit(line, width)
		} else {
			lines[i] = theme.Right(line, width)
		}
	}
	return lines
}

// numberColumn makes a column of numbers, with a cell for each row.
func numberColumn[Row any](heading string, rows []Row, cell func(Row) string) column {
	c := column{heading: heading}
	for _, row := range rows {
		c.cells = append(c.cells, cell(row))
	}
	return c
}

// wordColumn is numberColumn for words.
func wordColumn[Row any](heading string, rows []Row, cell func(Row) string) column {
	c := numberColumn(heading, rows, cell)
	c.left = true
	return c
}

// table sets columns side by side. Those that would run off the page go on in
// a table underneath, which has the first column again.
func table(first column, rest ...column) []string {
	const gap = "  "
	var done []string
	lines := first.lines()
	for i, c := range rest {
		cells := c.lines()
		if i > 0 && theme.Width(lines[0]+gap+cells[0]) > pageWidth {
			done = append(append(done, lines...), "")
			lines = first.lines()
		}
		for row, cell := range cells {
			lines[row] += gap + cell
		}
	}
	return append(done, lines...)
}
