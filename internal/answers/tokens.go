package answers

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxNesting bounds the brackets that are open at one time.
const maxNesting = 32

type bracket struct {
	mark byte // or | for MiniZinc's [| 1, 2 | 3, 4 |]
	name string
	line int
}

type tokens struct {
	run      run
	open     []bracket
	word     string // the last one
	previous byte   // the last mark, or w after a word, or 0 at the start of a line

	start        []byte // of the line, for messages
	inComment    bool
	lineHasProse bool
	passedOver   int // the numbers of this line that belong to no board
}

// endsWord says which bytes are punctuation.
var endsWord = func() (set [256]bool) {
	for _, c := range []byte(" \t\v\f,;|:=\"'`()[]{}<>\\" + commentMarks) {
		set[c] = true
	}
	return set
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var plainMarks = strings.NewReplacer("\u00A0", " ", "\u202F", " ", "\u3000", " ", "，", ",", "“", `"`, "”", `"`, "‘", "'", "’", "'", "→", " ")

func (p *parser) tokenize(text []byte) {
	if slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }) {
		text = []byte(plainMarks.Replace(string(text)))
	}
	for len(text) > 0 && p.err == nil && !p.inComment {
		end, value := 0, 0
		for ; end < len(text) && isDigit(text[end]); end++ {
			value = 10*value + int(text[end]-'0')
		}
		switch c := text[0]; {
		case c == ' ' || c == '\t':
			end = 1
		case end > 0 && end <= 9 && (end < 4 || end != p.problem.N) && (end == len(text) || endsWord[text[end]]):
			p.number(value)
		case (c == '"' || c == '\'') && p.previous != 'w':
			end = p.quoted(text)
		case endsWord[c]:
			end = p.mark(text)
		default:
			for end < len(text) && !endsWord[text[end]] {
				end++
			}
			p.takeWord(string(text[:end]))
		}
		text = text[end:]
	}
}

// mark takes the punctuation that text starts with, and returns its length.
func (p *parser) mark(text []byte) (length int) {
	c, inner := text[0], p.innermost()
	switch {
	case strings.IndexByte(commentMarks, c) >= 0:
		p.inComment = true
	case c == '\\': // as in \n
		return min(2, len(text))
	case c == '(' || c == '[' || c == '{':
		p.endRun()
		p.open = append(p.open, bracket{c, p.word, p.line})
		if len(p.open) > maxNesting {
			p.fail("brackets nest deeper than the limit of %d", maxNesting)
		}
	case (c == ')' || c == ']' || c == '}') && inner != 0:
		p.close(comesNext('=', text[1:]))
	case c == '|' && p.previous == '[' && inner == '[':
		p.open[len(p.open)-1].mark = c
	case c == '|' && inner == '|', c == ',' && p.run.isIndexed:
		p.endRun()
	case c == ':' && inner != 0 && p.run.length == 1:
		p.run.isIndexed, p.run.within = true, len(p.open)
	}
	p.previous = c
	return 1
}

func comesNext(mark byte, text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, " \t"), []byte{mark})
}

func (p *parser) innermost() byte {
	if len(p.open) == 0 {
		return 0
	}
	return p.open[len(p.open)-1].mark
}

// close ends a bracket. In "q[1] = 2", the index and the value make one run.
func (p *parser) close(isAssigned bool) {
	closed := p.open[len(p.open)-1]
	if p.previous == '[' && boardName.MatchString(closed.name) {
		p.announce()
		p.finish()
	}
	if !isAssigned || p.run.length != 1 {
		p.endRun()
	}
	p.open, p.word = p.open[:len(p.open)-1], closed.name
	if p.form != none && len(p.open) < p.within {
		p.finish()
	}
	p.lineHasProse = p.lineHasProse || len(p.open) == 0 && closed.mark == '{' && p.lastUsed < closed.line
}
