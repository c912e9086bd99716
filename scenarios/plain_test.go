package scenarios

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/ratelab/algos"
)

// Whatever the quick way takes, the usual way must read alike.
func TestThePlainWayEqualsTheUsualWay(t *testing.T) {
	pieces := []string{"1", "07", "9223372036", "9223372037", "a", "x", "ms", "hit", "every", "..", "-", "/", "@", "@", " ", " ", ",", "#", "]"}
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		var line strings.Builder
		for range 1 + random.IntN(8) {
			line.WriteString(pieces[random.IntN(len(pieces))])
		}
		text, d := line.String(), dialect{unit: algos.Second, timed: true}
		gotKey, at, gotRest, plain := d.cutPlain(text)
		if !plain {
			continue
		}
		taken++
		got := span{key: gotKey, from: at, points: 1, repeat: 1}
		key, rest, _, _ := cutKey(text)
		word, rest := cutTimes(rest)
		want, err := d.span(word)
		want.key = key
		if err != nil || got != want || gotRest != rest {
			t.Fatalf("%q: got %+v and %q, want %+v and %q, %v", text, got, gotRest, want, rest, err)
		}
	}
	if taken < 1000 {
		t.Errorf("only %d lines were plain", taken)
	}
}
