package race

import "math"

// axis runs from 0 to most, or from least on the log scale.
type axis struct {
	log         bool
	least, most float64
}

// share returns how far along the axis a value is.
func (a axis) share(value float64) float64 {
	if a.log {
		return math.Log(max(value/a.least, 1)) / math.Log(a.most/a.least)
	}
	return value / a.most
}

// value is the inverse of share.
func (a axis) value(share float64) int64 {
	if a.log {
		return int64(math.Round(a.least * math.Pow(a.most/a.least, share)))
	}
	return int64(share * a.most)
}
