package algos

import (
	"fmt"

	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
)

// gcra, the generic cell rate algorithm, is the token bucket as one timestamp:
// the time until which the client has booked its allowance. Each request books
// Window/Limit more, and a client may book one burst ahead of the clock.
//
// Times are multiplied by Limit, so that a booking is exactly Window long.
type gcra struct {
	*terms
	booked wide
}

func newGCRA(t *terms) Limiter { return &gcra{terms: t} }

func (g *gcra) Check(now Time, p *probe.Probe) bool {
	ahead := g.booked.minus(product(now, g.Limit))
	room := !g.brim().less(ahead.plus(g.token()))
	p.Read(1)
	p.Step(checked, 0)
	return room
}

func (g *gcra) Record(now Time, p *probe.Probe) {
	clock := product(now, g.Limit)
	next := g.booked.atLeast(clock).plus(g.token())
	g.booked = next.atMost(clock.plus(g.brim()))
	p.Step(recorded, 0)
}

func (g *gcra) Count(now Time, p *probe.Probe) int {
	p.Read(1)
	return int(g.ahead(now).overUp(int64(g.Window)))
}

func (g *gcra) Advance(Time, *probe.Probe) {}

func (g *gcra) ahead(now Time) wide { return g.booked.minus(product(now, g.Limit)) }

func (g *gcra) Capacity() int { return g.burst }

func (g *gcra) Wait(now Time) Time {
	return Time(g.ahead(now).plus(g.token()).minus(g.brim()).overUp(int64(g.Limit)))
}

func (g *gcra) Idle(now Time) bool { return g.ahead(now) == wide{} }

func (g *gcra) Held() Held { return Held{Items: 1, Bytes: 16} }

func (g *gcra) Clone() Limiter { return new(*g) }

// plain turns a multiplied time back into one to show, to a hundredth of a unit.
func (g *gcra) plain(s Scene, scaled wide) Time {
	t := Time(scaled.over(int64(g.Limit)))
	return t - t%max(s.Unit/100, 1)
}

func (g *gcra) Draw(s Scene) view.Picture {
	return view.Picture{{
		Shape: view.Gauge, Label: "booked", Level: int64(g.Count(s.Now, nil)), Full: int64(g.burst), Mark: gaugeMark(s),
		Note: "until " + s.At(max(g.plain(s, g.booked), s.Now)),
	}}
}

func (g *gcra) Explain(s Scene) string {
	if s.Step == recorded {
		return fmt.Sprintf("The request books %s of allowance, which moves the one timestamp to %s.",
			s.Span(g.plain(s, g.token())), s.At(g.plain(s, g.booked)))
	}
	outcome := "there is room"
	if !g.Check(s.Now, nil) {
		outcome = "there is no room"
	}
	return fmt.Sprintf("The client has booked %s ahead of the clock, and may be %s ahead, so %s.",
		s.Span(g.plain(s, g.ahead(s.Now))), s.Span(g.plain(s, g.brim().minus(g.token()))), outcome)
}
