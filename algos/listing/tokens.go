package listing

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// tab is narrow because the pane is.
const tab = "  "

// tokensOf splits source into lines of tokens.
func tokensOf(source []byte) [][]Token {
	kinds := kindsOf(source)
	var lines [][]Token
	start := 0
	for line := range strings.Lines(string(source)) {
		var tokens []Token
		text := strings.TrimRight(line, "\r\n")
		for from, to := 0, 1; to <= len(text); to++ {
			if kind := kinds[start+from]; to == len(text) || kinds[start+to] != kind {
				tokens, from = append(tokens, Token{text[from:to], kind}), to
			}
		}
		lines = append(lines, tokens)
		start += len(line)
	}
	return lines
}

// kindsOf gives the kind of each byte of source.
func kindsOf(source []byte) []Kind {
	kinds := make([]Kind, len(source))
	file := token.NewFileSet().AddFile("", -1, len(source))
	var words scanner.Scanner
	words.Init(file, source, nil, scanner.ScanComments)
	depth, declaring := 0, false
	for at, word, text := words.Scan(); word != token.EOF; at, word, text = words.Scan() {
		kind := Plain
		switch {
		case word.IsKeyword():
			kind = Keyword
			declaring = word == token.FUNC && file.Position(at).Column == 1
		case word == token.COMMENT:
			kind = Comment
		case word == token.INT || word == token.FLOAT:
			kind = Number
		case word == token.LPAREN:
			depth++
		case word == token.RPAREN:
			depth--
		case word == token.IDENT && declaring && depth == 0: // past the receiver
			kind, declaring = Name, false
		}
		for i := 0; kind != Plain && i < len(text); i++ {
			kinds[file.Offset(at)+i] = kind
		}
	}
	return kinds
}

// indent takes levels off a line's indent, and writes the rest as spaces.
func indent(tokens []Token, levels int) []Token {
	tokens = slices.Clone(tokens)
	if len(tokens) > 0 {
		tokens[0].Text = strings.ReplaceAll(strings.Replace(tokens[0].Text, "\t", "", levels), "\t", tab)
	}
	return slices.DeleteFunc(tokens, func(t Token) bool { return t.Text == "" })
}
