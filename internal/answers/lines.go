package answers

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

const commentMarks = "%#$"

// A pattern that most lines meet starts with a single ^. With one in each
// alternative, package regexp would try it at every byte of a long line.
var (
	// "Solution 3:" announces a board. So do "3:", "3)" and "3." before one.
	heading  = regexp.MustCompile(`(?i)^[-=*\s]*(?:answer: |(?:answer|solution|board|model)(?: ?(?:#|no\.|number) ?| ))\d+(?:[-=*:.\s]*$| \(Time: .*|\s*[:=)]|\.\s)`)
	numbered = regexp.MustCompile(`^\d+(?:[:)]|\.\s)\s*(\S+\s+\S|\S+,\S|[\[({])`)

	noSolution = regexp.MustCompile(`(?i)^=*(no solutions?|unsatisfiable)[=.]*$`)
	solverLog  = regexp.MustCompile(`^(clingo version|clasp version|DLV |Answer: *\d|ANSWER$|(UN)?SATISFIABLE$)`)
	logWord    = regexp.MustCompile(`\pL{3}`)
	logBoard   = regexp.MustCompile(`\bqueen\s*\(|^[a-z]\w*\(|=\s*\[|^\[`)
	rule       = regexp.MustCompile(`^([|+:\s]*([-=─━═]{3}|-\+|[┌├└╔╠╚])[-=+|:\s\x{2500}-\x{257f}]*|[_*#]{9,})$`)
	cellError  = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`) // of a spreadsheet
	emptyCSV   = regexp.MustCompile(`^(sep=.|[,;"\s\x1a]*)$`)
	tightPairs = regexp.MustCompile(`^(\d+[-,:]\d+[\s;|]+){2,}\d+[-,:]\d+;?$`)
	tightPair  = regexp.MustCompile(`(\d+)[-,:](\d+)`)
	fileKey    = regexp.MustCompile(`"file"\s*:\s*("(\\.|[^"\\])*")`)
)

// piece takes a line, or a part of a long one.
func (p *parser) piece(text []byte, startsLine, endsLine bool) {
	if startsLine && p.labelled {
		text = p.cutLabel(text)
	}
	if startsLine {
		p.startLine(text)
	}
	if startsLine && len(p.open) == 0 && !isBareList(text) {
		text = p.shapes(bytes.TrimSpace(text), endsLine)
	}
	p.tokenize(text)
	if endsLine {
		p.endLine()
	}
}

// isBareList reports whether a line is just numbers between blanks or commas, and
// not pairs such as "1,2 2,4 3,1 4,3". Such lines are the commonest, and skip the
// patterns, which would take several times as long as the rest.
func isBareList(line []byte) bool {
	for _, c := range line {
		if !isDigit(c) && c != ' ' && c != ',' && c != '\t' {
			return false
		}
	}
	return bytes.IndexByte(line, ',') < 0 || !tightPairs.Match(bytes.TrimSpace(line))
}

// shapes takes the start of a line that is outside all brackets, and returns
// what is left for the tokens.
func (p *parser) shapes(line []byte, isWhole bool) []byte {
	if emptyCSV.Match(line) {
		return nil
	}
	if line[0] == '{' {
		return line
	}
	p.inLog = p.inLog || solverLog.Match(line)
	if match := heading.Find(line); match != nil {
		p.announce()
		line = bytes.TrimSpace(line[len(match):])
	} else if match := numbered.FindSubmatchIndex(line); match != nil {
		line = line[match[2]:]
	}
	switch {
	case len(line) == 0 || !isWhole:
		return line
	case cellError.Match(line):
		p.notABoard()
	case noSolution.Match(withoutComment(line)):
		p.claimNone()
	case rule.Match(line):
		if p.form == none || p.form == pairs { // elsewhere it is a border, or underlines a heading
			p.endSection()
		}
	case p.drawnRow(string(line)) || p.fen(string(line)):
	case p.inLog && p.form != announced && logWord.Match(line) && !logBoard.Match(line):
	case tightPairs.Match(line):
		return tightPair.ReplaceAll(line, []byte("($1,$2)"))
	default:
		return line
	}
	return nil
}

func withoutComment(line []byte) []byte {
	if i := bytes.IndexAny(line, commentMarks); i >= 0 {
		return bytes.TrimSpace(line[:i])
	}
	return line
}

// cutLabel turns to the problem that a line is about, and returns the rest.
func (p *parser) cutLabel(line []byte) []byte {
	before, rest, hasLabel := bytes.Cut(line, []byte("\t"))
	label := string(before)
	_, isKnown := p.Problems[label]
	switch trimmed := bytes.TrimSpace(line); {
	case !isKnown && len(withoutComment(trimmed)) == 0:
		return nil
	case bytes.HasPrefix(trimmed, []byte(`{"`)):
		if match := fileKey.FindSubmatch(line); match != nil {
			hasLabel, rest = json.Unmarshal(match[1], &label) == nil, line
		}
	case strings.HasPrefix(label, `"`):
		if unquoted, err := strconv.Unquote(label); err == nil {
			label = unquoted
		}
	}
	problem, isKnown := p.Problems[label]
	switch {
	case !hasLabel:
		p.fail("the line does not say which problem it answers; start it with the problem's path and a tab")
	case !isKnown:
		p.fail("%.200q is not one of the problems; name them as when they were solved", label)
	case label != p.label:
		p.endText()
		p.label, p.problem, p.history = label, problem, history{}
	}
	if p.err != nil {
		return nil
	}
	return rest
}

func (p *parser) startLine(text []byte) {
	p.start = append(p.start[:0], text[:min(len(text), 200)]...)
	p.inComment, p.lineHasProse, p.passedOver = false, false, 0
}

var proseWord = regexp.MustCompile(`\pL\pL|\pL\s*[:=(\[]|\p{Han}`)

func (p *parser) endLine() {
	if len(p.open) > 0 {
		return
	}
	p.endRun()
	if p.previous != '=' {
		p.word = ""
	}
	p.previous, p.half.name = 0, ""
	if p.passedOver >= max(p.problem.N-1, 3) || p.lineHasProse && !proseWord.Match(p.start) && !fileLetter.Match(p.start) {
		p.notABoard()
	} else if p.lineHasProse && p.lastUsed != p.line && !p.inLog {
		p.remark(p.line, "%.40q is no board; this line and others like it are passed over", p.start)
	}
	if (p.form == pairs || p.form == chess) && len(p.squares) >= p.problem.N && !p.isHeader() {
		p.finish()
	}
}

func (p *parser) endText() {
	if len(p.open) > 0 {
		p.failAt(p.open[0].line, "the bracket that opens on this line never closes; complete it, or copy the file again")
	}
	p.endSection()
}

func (p *parser) notABoard() {
	p.fail("%.40q is not a board; give the queens' columns, such as 2 4 1 3, a drawing with Q and dots, or atoms queen(R,C)", strings.TrimSpace(string(p.start)))
}
