package algos

import (
	"math"
	"math/bits"
)

// wide is an unsigned 128-bit number. The product of a time and a limit
// overflows 64 bits within hours, and a float would lose the last token.
type wide struct{ hi, lo uint64 }

// product multiplies two numbers that are not negative.
func product[A, B ~int | ~int64](a A, b B) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{hi, lo}
}

func (a wide) plus(b wide) wide {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return wide{a.hi + b.hi + carry, lo}
}

// minus subtracts b, and stops at zero.
func (a wide) minus(b wide) wide {
	lo, borrow := bits.Sub64(a.lo, b.lo, 0)
	hi, borrow := bits.Sub64(a.hi, b.hi, borrow)
	if borrow != 0 {
		return wide{}
	}
	return wide{hi, lo}
}

func (a wide) less(b wide) bool { return a.hi < b.hi || a.hi == b.hi && a.lo < b.lo }

func (a wide) atMost(b wide) wide {
	if b.less(a) {
		return b
	}
	return a
}

func (a wide) atLeast(b wide) wide {
	if a.less(b) {
		return b
	}
	return a
}

// over divides by d and rounds down. It stops at the largest int64.
func (a wide) over(d int64) int64 {
	if a.hi >= uint64(d) {
		return math.MaxInt64
	}
	quotient, _ := bits.Div64(a.hi, a.lo, uint64(d))
	return int64(min(quotient, math.MaxInt64))
}

// overUp divides by d and rounds up.
func (a wide) overUp(d int64) int64 { return a.plus(wide{lo: uint64(d - 1)}).over(d) }
