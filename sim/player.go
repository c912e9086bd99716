package sim

import (
	"slices"
	"sort"

	"example.com/ratelab/algos"
)

// checkpointBudget bounds the memory that a player keeps for going back.
const checkpointBudget algos.Bytes = 256 << 20

const (
	// sliceItems is the most items that one call of Toward runs.
	sliceItems = 4096
	// A checkpoint is taken only after an item for each bytesPerItem that it
	// copies, which keeps copying a small part of running.
	bytesPerItem = 400
	// nearSpan is how far behind a step back the extra checkpoint is put, so
	// that the steps after it are short replays.
	nearSpan = 1024
)

// Player is a run that can also go back. It restores a checkpoint and replays.
type Player struct {
	*Run
	checkpoints []checkpoint // by position, from 0
	spacing     int
	budget      algos.Bytes
	near        checkpoint
	wantNear    int // where to take the near checkpoint, if ahead
}

type checkpoint struct {
	position int
	lanes    []laneState
	bytes    algos.Bytes
}

// NewPlayer returns a player for a run that has not begun.
func NewPlayer(run *Run) *Player {
	p := &Player{Run: run, spacing: max(256, run.Stream.Len()/512), budget: checkpointBudget}
	p.checkpoints = []checkpoint{p.save()}
	return p
}

// Frontier returns how many items have been run at least once.
func (p *Player) Frontier() int { return len(p.Lanes[0].outcomes) }

// Toward does a short slice of the work of reaching target, and reports whether
// that many items have now run.
func (p *Player) Toward(target int) (arrived bool, err error) {
	if from := p.before(target); target < p.Position() || from.position > p.Position()+sliceItems {
		if back := p.Position() - target; back > 0 && back < nearSpan && target-from.position > sliceItems {
			p.wantNear = target - nearSpan
		}
		p.restore(from)
	}
	end := min(target, p.Position()+sliceItems)
	if p.wantNear > p.Position() {
		end = min(end, p.wantNear)
	}
	if due := p.checkpoints[len(p.checkpoints)-1].position + p.spacing; due > p.Position() {
		end = min(end, due)
	}
	if err := p.advance(end); err != nil {
		return false, err
	}
	p.keep()
	return end == target, nil
}

// before returns the latest checkpoint at or before target.
func (p *Player) before(target int) checkpoint {
	i := sort.Search(len(p.checkpoints), func(i int) bool { return p.checkpoints[i].position > target })
	if regular := p.checkpoints[i-1]; p.near.position > target || p.near.position <= regular.position {
		return regular
	}
	return p.near
}

func (p *Player) save() checkpoint {
	saved := checkpoint{position: p.Position(), bytes: p.footprint()}
	for _, lane := range p.Lanes {
		saved.lanes = append(saved.lanes, lane.clone())
	}
	return saved
}

func (p *Player) restore(saved checkpoint) {
	for i, lane := range p.Lanes {
		lane.laneState = saved.lanes[i].clone()
	}
	p.position.Store(int64(saved.position))
}

// keep takes a checkpoint here if one is due and fits the budget.
func (p *Player) keep() {
	bytes := p.footprint()
	gap := p.Position() - p.checkpoints[len(p.checkpoints)-1].position
	switch {
	case bytes > p.budget/2:
		return
	case p.Position() == p.wantNear && p.wantNear > 0:
		p.near, p.wantNear = p.save(), 0
	case gap >= max(p.spacing, int(bytes/bytesPerItem)):
		p.checkpoints = append(p.checkpoints, p.save())
	default:
		return
	}
	for p.stored() > p.budget && len(p.checkpoints) > 1 {
		p.thin()
	}
}

func (p *Player) stored() algos.Bytes {
	total := p.near.bytes
	for _, saved := range p.checkpoints {
		total += saved.bytes
	}
	return total
}

// thin drops the checkpoint that frees the most for the shortest longer replay.
func (p *Player) thin() {
	worth := func(i int) float64 {
		next := p.Frontier() + p.spacing
		if i+1 < len(p.checkpoints) {
			next = p.checkpoints[i+1].position
		}
		return float64(next-p.checkpoints[i-1].position) / float64(p.checkpoints[i].bytes)
	}
	least := 1
	for i := 2; i < len(p.checkpoints); i++ {
		if worth(i) < worth(least) {
			least = i
		}
	}
	p.spacing = max(p.spacing, p.checkpoints[least].position-p.checkpoints[least-1].position)
	p.checkpoints = slices.Delete(p.checkpoints, least, least+1)
}
