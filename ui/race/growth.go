package race

import (
	"fmt"
	"math"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/ui/theme"
)

const (
	axisWidth   = 6
	legendWidth = nameWidth + 7
	// Less room than this is not worth a plot.
	leastRows, leastColumns = 3, 20
)

// growth plots each lane's work against n in so many lines, if they are enough.
func (m *model) growth(height int) []string {
	rows, columns := height-1, m.inner()-axisWidth-1-legendWidth
	if rows < leastRows || columns < leastColumns {
		return nil
	}
	most, least, first := m.mostWork(), 0.0, 0
	if m.logScale {
		least, first = 1, m.race.Lanes[0].Growth[0].Size
	}
	lines := theme.Plot(m.curves(float64(first), most), columns, rows)
	for row := range lines {
		label, edge := "", "│"
		if row == 0 {
			label, edge = theme.Short(int64(most), axisWidth), "┤"
		} else if row == rows-1 {
			label, edge = theme.Short(int64(least), axisWidth), "┤"
		}
		lines[row] = theme.Faint.Paint(theme.Right(label, axisWidth)+edge) + lines[row]
	}
	sizes := theme.Spread("n = "+view.Number(first), view.Number(m.size), columns)
	lines = append(lines, theme.Repeat(" ", axisWidth+1)+theme.Faint.Paint(sizes))

	legend := []string{theme.Faint.Paint("work when n doubles")}
	for i, lane := range m.race.Lanes {
		legend = append(legend, laneName(i, lane)+theme.Bold.Paint(fmt.Sprintf("×%.1f", lane.Doubling)))
	}
	return theme.Beside(lines, m.inner()-legendWidth+3, legend)
}

// curves places the lanes' growth. On the log scale, n starts at first.
func (m *model) curves(first, most float64) []theme.Curve {
	curves := make([]theme.Curve, len(m.race.Lanes))
	for i, lane := range m.race.Lanes {
		curves[i] = theme.Curve{Ink: theme.Series(i), Mark: marks[i%len(marks)]}
		if !m.logScale {
			curves[i].Points = []theme.Point{{}} // no input takes no work
		}
		for _, point := range lane.Growth {
			x := float64(point.Size) / float64(m.size)
			if m.logScale {
				x = math.Log(float64(point.Size)/first) / math.Log(float64(m.size)/first)
			}
			if x <= m.reached() {
				curves[i].Points = append(curves[i].Points, theme.Point{X: x, Y: m.share(float64(point.Work), most)})
			}
		}
	}
	return curves
}
