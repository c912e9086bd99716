package theme

import (
	"math"
	"testing"
)

func TestShortRounds(t *testing.T) {
	for n, want := range map[int64]string{
		999: "999", 9999: "9,999", 12_345: "12.3k", 999_960: "1M", 1_250_000: "1.3M",
		89_999_700_000: "90bn", 179_999_700_000: "180bn", 2_500_000_000: "2.5bn", math.MaxInt64: "9e18",
	} {
		if got := Short(n, 5); got != want {
			t.Errorf("Short(%d, 5) = %s, want %s", n, got, want)
		}
	}
}
