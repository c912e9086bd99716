package sim

import (
	"math/rand/v2"
	"testing"

	"example.com/ratelab/algos"
)

const longStream = 600_000

func benchmarkLanes(b *testing.B, stream *Stream, settings Settings) {
	names := []string{AllLanes}
	for _, algorithm := range algos.Catalog()[:regularAlgorithms()] {
		names = append(names, algorithm.Name)
	}
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			settings.Lanes = []string{name}
			b.ReportAllocs()
			for b.Loop() {
				finished(b, stream, settings)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*stream.Len()), "ns/item")
		})
	}
}

func BenchmarkLongQueue(b *testing.B) {
	benchmarkLanes(b, steady(longStream, oneKey), limit(250_000, 300_000))
}

// A few keys are busy, and most come seldom enough to be dropped in between.
func BenchmarkManyKeys(b *testing.B) {
	popularity := rand.NewZipf(rand.New(rand.NewPCG(1, 0)), 1.1, 1, 100_000)
	benchmarkLanes(b, steady(longStream, func(int) int { return int(popularity.Uint64()) }), limit(20, 10_000))
}

func BenchmarkLateHits(b *testing.B) {
	stream := new(Stream)
	for at := algos.Time(30_000); at > 0; at-- {
		stream.Add(Item{At: at * algos.Millisecond, Op: Hit})
	}
	settings := limit(100, 20_000)
	settings.Order = ByArrival
	benchmarkLanes(b, stream, settings)
}

func BenchmarkPlayer(b *testing.B) {
	stream, settings := steady(longStream, oneKey), limit(250_000, 300_000, AllLanes)
	var player *Player
	b.Run("first pass", func(b *testing.B) {
		for b.Loop() {
			player = NewPlayer(started(b, stream, settings))
			seek(b, player, longStream)
		}
	})
	player = NewPlayer(started(b, stream, settings))
	seek(b, player, longStream)
	b.Run("seek", func(b *testing.B) {
		random := rand.New(rand.NewPCG(1, 0))
		for b.Loop() {
			seek(b, player, random.IntN(longStream))
		}
	})
	b.Run("step back", func(b *testing.B) {
		seek(b, player, longStream)
		for b.Loop() {
			seek(b, player, player.Position()-2)
			player.Trace()
		}
	})
}
