package answers

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// quoted takes the string that text starts with, and returns its length.
func (p *parser) quoted(text []byte) (length int) {
	end := 1
	for ; end < len(text) && text[end] != text[0]; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	if end >= len(text) {
		return 1
	}
	content, isKey := string(text[1:end]), comesNext(':', text[end+1:])
	switch {
	case isKey && !isPlain(content):
		p.name(content)
		if p.word == "Value" { // each of clingo's answers, which may have no queen
			p.announce()
		}
	case p.previous == ':' && p.innermost() == '{' && !queensName.MatchString(p.word) && p.word != "default" && !isPlain(content):
		// A file's name, or a version. MiniZinc's --json-stream has text in "default".
	case p.marks(content) || p.fen(content):
	default:
		p.previous = ','
		p.tokenize(text[1:end])
		p.inComment = false
	}
	p.previous = text[0]
	return end + 1
}

// isPlain reports whether the text has only digits and spaces.
func isPlain(text string) bool { return strings.Trim(text, "0123456789 ") == "" }

// marks takes a cell or a row of a grid, if that is what an item of a list is.
func (p *parser) marks(item string) bool {
	row := stringRow(item, p.problem.N)
	switch {
	case len(p.open) == 0 && len(row) < 2 || p.innermost() == '(' && len(row) == 1 && p.run.length == 0 && p.word != "":
		return false
	case item == "" || item == " ":
		p.number(0)
	case row == nil || strings.Trim(item, "0.") == "" && item[0] == '0':
		return false
	case len(row) == 1:
		p.number(row[0])
	case p.run.length > 0:
		p.notABoard()
	case p.admits(p.word):
		p.addRow(row, len(p.open))
	}
	return true
}

var (
	decimal    = regexp.MustCompile(`^[-+]?\d+(\.\d*)?([eE][-+]?\d+)?$`)
	joined     = regexp.MustCompile(`^\d{1,9}([-/]\d{1,9})+$`)
	chessWord  = regexp.MustCompile(`^[Q♛♕]?([a-zA-Z])(\d\d?)\.?$`)
	filler     = regexp.MustCompile(`^(be|is|are|at|int|array(\dd)?|list|-?\d+\.\.\w+|-|\.)$`)
	fileLetter = regexp.MustCompile(`^[\s|]*[aA]([\s|]+[a-zA-Z])+[\s|]*$`)
)

func (p *parser) takeWord(word string) {
	n := p.problem.N
	value, isWhole := wholeNumber(word)
	isTruth := strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
	switch {
	case strings.HasPrefix(word, "//"):
		p.inComment = true
	case len(word) == n && n >= 4 && isPlain(word) && p.run.length == 0 && (n <= 9 || strings.Trim(word, "01") == "") &&
		(p.word == "" || p.innermost() == '[' || boardName.MatchString(p.word)):
		p.wholeRun(strings.Split(word, "")) // 2413, or 0100
	case joined.MatchString(word) && strings.Count(word, "-")+strings.Count(word, "/") == n-1:
		p.wholeRun(strings.FieldsFunc(word, unicode.IsPunct))
	case isWhole:
		p.number(value)
	case isTruth && p.word == "solvable" && word == "false":
		p.claimNone()
	case isTruth && p.innermost() != '{' && len(p.open) > 0:
		p.number(strings.Count(strings.ToLower(word), "true"))
	case p.innermost() == '[' && p.marks(word), filler.MatchString(word):
	case chessWord.MatchString(word) && p.run.length == 0 && (p.word == "" || queensName.MatchString(p.word)):
		match := chessWord.FindStringSubmatch(word)
		rank, _ := strconv.Atoi(match[2])
		p.addSquare(chess, rank, int(unicode.ToLower(rune(match[1][0]))-'a')+1, len(p.open))
	default:
		p.name(word)
		p.lineHasProse = p.lineHasProse || len(p.open) == 0
	}
	p.previous = 'w'
}

// wholeNumber reads 4, and also 4.0 and 4.000e+00, as NumPy saves it.
func wholeNumber(word string) (int, bool) {
	value, err := strconv.ParseFloat(word, 64)
	return int(value), err == nil && decimal.MatchString(word) && value == math.Trunc(value) && math.Abs(value) < 1e15
}

func (p *parser) wholeRun(numbers []string) {
	p.endRun()
	for _, text := range numbers {
		value, _ := strconv.Atoi(text)
		p.number(value)
	}
	p.run.within = len(p.open)
	p.endRun()
}

// name takes a word. One that interrupts a board is an error.
func (p *parser) name(word string) {
	switch r := &p.run; {
	case r.length == p.problem.N && r.isBare && r.name == "" && len(word) > 1 && strings.TrimFunc(word, unicode.IsLetter) == "":
		p.remark(p.line, "%.40q, after the board, is passed over", word)
	case r.length > 1 && r.isBare && r.name == "", r.length > 0 && !r.isBare && p.innermost() == '[':
		p.notABoard()
	case r.length == 1 && r.name == "": // as in "2 solutions"
		r.name, r.isBare = word, true
	}
	p.endRun()
	p.word = word
}
