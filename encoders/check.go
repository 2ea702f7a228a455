package encoders

import (
	"context"
	"fmt"
	"slices"
)

// checkedLength is the longest line that Check tries: 1,024 assignments.
const checkedLength = 10

// Check tests an encoding by brute force. For each number of literals from 0
// to 10, exactly the assignments with at most one true literal must extend to a
// model of its clauses.
func Check(e Encoding) error {
	if err := (Options{Encoding: e}).Validate(); err != nil {
		return err
	}
	for length := range checkedLength + 1 {
		if err := checkLength(e, length); err != nil {
			return fmt.Errorf("the encoding %q is wrong for %d literals: %w", e.Name, length, err)
		}
	}
	return nil
}

func checkLength(e Encoding, length int) error {
	var clauses [][]Literal
	s := newSink(context.Background(), 0, func(clause []Literal) error {
		clauses = append(clauses, slices.Clone(clause))
		return nil
	})
	e.AtMostOne(s, s.Fresh(length), e.GroupSize)
	if s.err != nil {
		return s.err
	}
	values := make(assignment, s.size.Variables+1)
	for set := range 1 << length {
		var chosen []int
		for i := range length {
			values[i+1] = -Literal(i + 1)
			if set>>i&1 == 1 {
				values[i+1] = Literal(i + 1)
				chosen = append(chosen, i)
			}
		}
		switch allowed, wanted := values.extends(clauses), len(chosen) <= 1; {
		case allowed && !wanted:
			return fmt.Errorf("it lets those at %v be true together", chosen)
		case wanted && !allowed:
			return fmt.Errorf("it has no model in which just those at %v are true", chosen)
		}
	}
	return nil
}

// An assignment holds each variable's true literal, or zero if it has none yet.
type assignment []Literal

// extends reports whether the variables without a value can take values that
// satisfy the clauses. It tries each way to satisfy the tightest clause.
func (a assignment) extends(clauses [][]Literal) bool {
	var tightest []Literal
	fewest := -1
	for _, clause := range clauses {
		free, satisfied := 0, false
		for _, l := range clause {
			satisfied = satisfied || a[l.variable()] == l
			if a[l.variable()] == 0 {
				free++
			}
		}
		if !satisfied && (fewest < 0 || free < fewest) {
			tightest, fewest = clause, free
		}
	}
	for _, l := range tightest {
		if a[l.variable()] != 0 {
			continue
		}
		a[l.variable()] = l
		found := a.extends(clauses)
		a[l.variable()] = 0
		if found {
			return true
		}
	}
	return fewest < 0
}
