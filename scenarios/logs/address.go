package logs

import (
	"bytes"
	"net/netip"
)

// clientAddress takes the first of a list of addresses, and drops its port,
// which changes with each connection. Other text is left as it is.
func clientAddress(text []byte) []byte {
	text = trim(text)
	if bytes.IndexByte(text, ',') < 0 && bytes.IndexByte(text, ':') < 0 {
		return text
	}
	if address, ok := addressIn(text); ok {
		return address
	}
	return text
}

// maxLabels is how many labels may stand before an address, as in INFO:app:192.0.2.1.
const maxLabels = 3

// addressIn returns the address that a word or a list starts with. It looks
// behind quotes, a name as in ip=192.0.2.1, and the file name that grep adds.
func addressIn(text []byte) (address []byte, ok bool) {
	text, _, _ = bytes.Cut(text, []byte(","))
	for range maxLabels + 1 {
		if address, ok = bareAddress(unquote(trim(text))); ok {
			return address, true
		}
		end := bytes.IndexAny(text, ":=")
		if end < 0 || bytes.ContainsAny(text[:end], "? ") { // a query or a sentence is no label
			break
		}
		text = text[end+1:]
	}
	return nil, false
}

func unquote(text []byte) []byte { return bytes.Trim(text, `"`) }

// bareAddress returns an IP address without its brackets or port.
func bareAddress(text []byte) (address []byte, ok bool) {
	if host, port, _ := bytes.Cut(text, []byte(":")); allDigits(port) {
		text = host
	}
	text, _, _ = bytes.Cut(bytes.TrimPrefix(text, []byte("[")), []byte("]"))
	if isAddress(text) {
		return text, true
	}
	// AWS and HAProxy put a port after an IPv6 address with no brackets.
	port := bytes.LastIndexByte(text, ':')
	if port < 0 || !allDigits(text[port+1:]) {
		return nil, false
	}
	return text[:port], isAddress(text[:port])
}

func isAddress(text []byte) bool {
	// Most words fail on their first letter, which saves making an error.
	if len(text) < len("::") || !isDigit(text[0]) && bytes.IndexByte(text, ':') < 0 {
		return false
	}
	_, err := netip.ParseAddr(string(text))
	return err == nil
}

// firstAddress returns the first address among the words of text, or nil.
func firstAddress(text []byte) []byte {
	for word := range bytes.FieldsFuncSeq(text, isGap) {
		if address, ok := addressIn(word); ok {
			return address
		}
	}
	return nil
}

func isGap(r rune) bool { return r == ' ' || r == '\t' || r == '|' || r == ',' || r == ';' }
