package cli

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ratelab/ui/theme"
)

// pageWidth is the width that printed results fit in.
const pageWidth = 80

// printJSON writes a command's result as JSON.
func printJSON[T any](cmd *cobra.Command, result T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// printBlocks writes a command's result, with a blank line between the blocks
// that are not empty.
func printBlocks(cmd *cobra.Command, blocks ...[]string) error {
	var out strings.Builder
	for _, block := range blocks {
		if len(block) > 0 && out.Len() > 0 {
			out.WriteByte('\n')
		}
		for _, line := range block {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return printText(cmd, out.String())
}

// printText writes a command's result as it is.
func printText(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// column is part of a table.
type column struct {
	heading string
	cells   []string
	// left is for words. Numbers line up on the right.
	left bool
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
