// Package noquery keeps Bubble Tea from asking the terminal for its background
// colour at start-up, which stalls for five seconds if there is no answer. The
// theme uses the terminal's own colours, so the answer would go unused.
//
// Importing the package is enough. Go initialises packages in the order of
// their paths once their imports are ready, and this path sorts before Bubble
// Tea's, so it must import nothing that imports Bubble Tea.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
