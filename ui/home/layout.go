package home

import "slices"

const (
	// The least width for a chapter's own box, and for two columns.
	minChapterWidth = 31
	minColumnsWidth = 72
	courseWidth     = 40
	minDetailHeight = 8
	bannerHeight    = 5
	// sideColumns is how many chapters wide the boxes beside the detail are.
	sideColumns = 2
	// briefHeight is the detail's height under a single list: its borders and two lines.
	briefHeight = 4
)

// layout is where everything goes. Only the first list ever scrolls.
type layout struct {
	lists  []list
	detail area
	banner area // empty unless there is room
}

// layout returns the roomiest arrangement that fits.
func (m *Model) layout() layout {
	body := area{0, 1, m.width, m.height - 1 - len(m.footer())}
	groups := groupsOf(m.shown)
	l, fits := board(body, groups)
	if !fits || m.mode == filtering {
		l = columns(body, groups, m.mode == filtering)
	}
	l.lists[0].scroll = min(m.scroll, l.lists[0].lastScroll())
	return l
}

func ofKind(wanted kind, groups []group) []group {
	return slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return g.kind != wanted })
}

// board gives each group a box: the chapters side by side under a banner, and
// the extras under them.
func board(body area, groups []group) (l layout, fits bool) {
	chapters := ofKind(lesson, groups)
	if len(chapters) <= sideColumns || body.width < minChapterWidth*len(chapters) {
		return layout{}, false
	}
	edge := func(column int) int { return column * body.width / len(chapters) }
	split := edge(len(chapters) - sideColumns)
	l.banner = area{0, body.y, split, bannerHeight}
	l.lists = []list{{area: area{split, body.y + 1, body.width - split, 3}, title: "Next", rows: rowsOf(false, ofKind(onward, groups)...)}}

	top, height := body.y+bannerHeight, 0
	for _, g := range chapters {
		height = max(height, len(g.entries)+2)
	}
	for i, g := range chapters {
		at := area{edge(i), top, edge(i+1) - edge(i), height}
		l.lists = append(l.lists, list{area: at, title: g.title, note: g.score(), rows: rowsOf(false, g)})
	}

	top += height
	l.detail = area{0, top, split, body.y + body.height - top}
	side := area{split, top, body.width - split, l.detail.height}
	for _, summarised := range []bool{true, false} {
		if lists, fits := stack(side, ofKind(extra, groups), summarised); fits {
			l.lists = append(l.lists, lists...)
			return l, true
		}
	}
	return layout{}, false
}

// stack gives each group a box, one under another, and shares out the height.
func stack(side area, groups []group, summarised bool) (lists []list, fits bool) {
	spare := side.height
	for _, g := range groups {
		var rows []row
		for i, e := range g.entries {
			rows = append(rows, row{entry: g.first + i})
			if summarised {
				rows = append(rows, row{entry: g.first + i, summary: e.summary})
			}
		}
		lists = append(lists, list{title: g.title, rows: rows})
		spare -= len(rows) + 2
	}
	for i := range lists {
		side.height = len(lists[i].rows) + 2 + (spare+i)/len(lists)
		lists[i].area = side
		side.y += side.height
	}
	return lists, spare >= 0
}

// columns puts the course on the left, and the detail over the extras on the
// right. With less room, or when asked, everything is in one list.
func columns(body area, groups []group, oneList bool) layout {
	main := list{area: body, title: "Course", rows: rowsOf(true, groups...)}
	if body.width < minColumnsWidth {
		main.height -= briefHeight
		return layout{lists: []list{main}, detail: area{0, main.y + main.height, body.width, briefHeight}}
	}
	main.width = min(courseWidth, body.width*9/20)
	detail := area{main.width, body.y, body.width - main.width, body.height}
	extras := list{area: detail, title: "More", rows: rowsOf(false, ofKind(extra, groups)...)}
	extras.height = len(extras.rows) + 2
	if oneList || detail.height-extras.height < minDetailHeight {
		return layout{lists: []list{main}, detail: detail}
	}
	detail.height -= extras.height
	extras.y += detail.height
	main.rows = rowsOf(true, append(ofKind(onward, groups), ofKind(lesson, groups)...)...)
	return layout{lists: []list{main, extras}, detail: detail}
}
