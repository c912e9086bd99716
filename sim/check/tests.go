package check

import (
	"fmt"
	"math/rand/v2"

	"example.com/ratelab/sim"
)

// Stage is a kind of test. The stages run in this order.
type Stage string

// The stages.
const (
	Examples Stage = "examples"
	Edges    Stage = "edge cases"
	Random   Stage = "random"
	Speed    Stage = "speed"
)

// Every test starts the program afresh, so a few rich inputs beat many thin
// ones. Small ones come first, since they are the quickest to shrink.
var randomSizes = []int{12, 30, 60, 150, 400, 1000}

type test struct {
	name  string
	input input
	// hint says what a program that is too slow for this test is likely doing.
	hint string
}

func (p Problem) randomTests(seed uint64) []test {
	r := rand.New(rand.NewPCG(seed, 0))
	tests := make([]test, len(randomSizes))
	for i, size := range randomSizes {
		tests[i] = test{name: fmt.Sprintf("%d items from seed %d", size, seed), input: p.random(r, size)}
	}
	return tests
}

func items(op sim.Op, key string, numbers ...int64) []item {
	all := make([]item, len(numbers))
	for i, number := range numbers {
		all[i] = item{number, key, op}
	}
	return all
}

// upTo returns the numbers from first to last.
func upTo(first, last int64) []int64 {
	numbers := make([]int64, last-first+1)
	for i := range numbers {
		numbers[i] = first + int64(i)
	}
	return numbers
}
