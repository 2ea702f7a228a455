package answers

import (
	"regexp"
	"slices"
)

var (
	boardName  = regexp.MustCompile(`(?i)^(q|qs|queens?|board|solution)$`)
	queensName = regexp.MustCompile(`(?i)^(q|qs|queens?|boards?|solutions?|answers?)$`)
	otherName  = regexp.MustCompile(`^(-.*|no_?q.*|block(s|ed)?|init|diags|num)$`)
)

// maxGuessed bounds the answers that wait for a better name to turn up.
const maxGuessed = 1000

// names picks the queens among lists and atoms of several names. A name such as
// "queen" or "board" wins. Without one, any name will do, if it is the only one.
// That shows at the end of the first section, and until then the answers wait.
type names struct {
	isCertain    bool // a name has said that it is the queens
	guess, rival string
	isGuessing   bool
	lastAdmitted string
}

// admits reports whether a list or an atom of this name is about the queens.
func (p *parser) admits(name string) bool {
	switch {
	case name == "" || name == p.lastAdmitted:
		return true
	case otherName.MatchString(name):
		return false
	case queensName.MatchString(name):
		if p.isGuessing {
			p.finish()
			p.ready = slices.DeleteFunc(p.ready, func(a Answer) bool { return a.name == p.guess })
			p.passOverName(p.guess)
		}
		p.names = names{isCertain: true}
	case p.isCertain:
		p.passOverName(name)
		return false
	case p.guess == "":
		if p.form != announced {
			p.makeRoom(none)
		}
		p.guess, p.isGuessing = name, true
	default:
		p.rival = name
		if !p.isGuessing {
			p.settleName()
		}
		return false
	}
	p.lastAdmitted = name
	return true
}

func (p *parser) passOverName(name string) {
	p.lastUsed = p.line
	p.remark(p.line, "%.40q is passed over, since the queens have another name", name)
}

func (p *parser) settleName() {
	if p.rival != "" {
		p.fail("both %.40q and %.40q could be the queens; show only one, or name it q or queen", p.guess, p.rival)
	} else {
		p.isGuessing = false
	}
}
