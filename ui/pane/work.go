package pane

import (
	"example.com/ratelab/algos/view"
	"example.com/ratelab/ui/theme"
)

// Work plots each lane's work so far against the items run.
func (m Moment) Work(width, height int) []string {
	most, items := m.mostWork(), float64(max(m.Run.Stream.Len(), 1))
	names := 0
	for _, lane := range m.Run.Lanes {
		names = max(names, len(lane.Name))
	}
	var curves []theme.Curve
	var legend []string
	for i, lane := range m.Run.Lanes {
		curve := theme.Curve{Ink: theme.Series(i), Mark: string(rune('a' + i)), Points: []theme.Point{{}}}
		for n, work := range lane.Samples(max(m.Trace.Index, 0)) {
			curve.Points = append(curve.Points, theme.Point{X: float64((n+1)*lane.SampleEvery()) / items, Y: float64(work) / float64(most)})
		}
		work := m.Frame(i).Figures.Work()
		curve.Points = append(curve.Points, theme.Point{X: float64(m.Trace.Index+1) / items, Y: float64(work) / float64(most)})
		curves = append(curves, curve)
		legend = append(legend, curve.Ink.Paint(curve.Mark+" "+theme.Fit(lane.Name, names))+theme.Right(theme.Short(work, 7), 8))
	}
	rows := height - 2
	across := width - theme.BoxFrame - theme.Width(legend[0]) - 2
	body := theme.Beside(theme.Plot(curves, across, rows), across+2, legend)
	return theme.Box{
		Border: theme.Faint, Title: theme.Bold.Paint("work so far"), Note: theme.Faint.Paint("moves + reads + pushes and pops"),
		FootNote: theme.Faint.Paint("across: " + view.Plural(m.Run.Stream.Len(), "item")),
	}.Draw(theme.Height(body, rows), width)
}
