package theme

import "math"

// Point is a place in a plot, each way from 0 to 1, from the bottom left.
type Point struct{ X, Y float64 }

// Curve is a line through points.
type Curve struct {
	Ink    Ink
	Points []Point
	// Mark, one cell wide, is drawn at the end, so that colour is not needed.
	Mark string
}

// A braille character is a grid of dots, each with its own bit.
const (
	dotsAcross = 2
	dotsDown   = 4
	noDots     = '⠀'
)

var dotBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

type plotCell struct {
	dots rune
	ink  Ink
	mark string
}

// Plot draws curves in braille dots, later ones on top.
func Plot(curves []Curve, width, height int) []string {
	if width < 1 || height < 1 {
		return nil
	}
	cells := make([]plotCell, width*height)
	across, down := float64(width*dotsAcross-1), float64(height*dotsDown-1)
	for _, curve := range curves {
		var cell *plotCell
		for i, to := range curve.Points {
			from := curve.Points[max(i-1, 0)]
			steps := math.Ceil(max(math.Abs(to.X-from.X)*across, math.Abs(to.Y-from.Y)*down, 1))
			for step := 1.0; step <= min(steps, across+down); step++ {
				x, y := dotAt(from.X, to.X, step/steps, across), dotAt(1-from.Y, 1-to.Y, step/steps, down)
				cell = &cells[y/dotsDown*width+x/dotsAcross]
				cell.dots |= dotBits[y%dotsDown][x%dotsAcross]
				if cell.mark == "" {
					cell.ink = curve.Ink
				}
			}
		}
		if cell != nil && curve.Mark != "" {
			cell.mark, cell.ink = curve.Mark, curve.Ink
		}
	}
	lines := make([]string, height)
	for y := range lines {
		lines[y] = plotLine(cells[y*width : (y+1)*width])
	}
	return lines
}

// dotAt returns the dot, from 0 to last, that is part of the way between two shares.
func dotAt(from, to, part, last float64) int {
	return int(math.Round(min(max(from+(to-from)*part, 0), 1) * last))
}

func plotLine(cells []plotCell) string {
	var line Line
	for _, cell := range cells {
		switch {
		case cell.mark != "":
			line.Add(cell.ink, cell.mark)
		case cell.dots != 0:
			line.Add(cell.ink, string(noDots+cell.dots))
		default:
			line.Add(line.ink, " ")
		}
	}
	return line.String()
}
