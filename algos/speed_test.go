package algos_test

import (
	"testing"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
)

// One request a tick, with room for five in six and a window half the stream.
func BenchmarkLongQueue(b *testing.B) {
	const requests = 600_000
	for _, algorithm := range algos.Catalog() {
		fresh := algorithm.Clients(algos.Policy{Rules: []algos.Rule{{Limit: 250_000, Window: 300_000}}})
		b.Run(algorithm.Name, func(b *testing.B) {
			for b.Loop() {
				client, counters := fresh(), new(probe.Probe)
				for now := range algos.Time(requests) {
					client.Allow(now, counters)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*requests), "ns/request")
		})
	}
}
