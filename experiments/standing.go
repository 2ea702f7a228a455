package experiments

import "slices"

// Records are only ever added. This file decides which of them still count.

// withoutReplaced returns the records of one folder, but for those whose run was
// made again.
func withoutReplaced(records []Record) []Record {
	retries := map[runKey]int{}
	for i := range records {
		if r := &records[i]; r.Retries > 0 {
			retries[r.key()] = max(retries[r.key()], r.Retries)
		}
	}
	return without(records, func(r *Record) bool { return r.Retries < retries[r.key()] })
}

// distinctRuns drops copies of a record, as when a folder is given twice, and
// skipped or unsupported records of a run that has a later or a real one. Two
// measurements of one run, as from two machines, both stay.
func distinctRuns(records []Record) []Record {
	type measurement struct {
		runKey
		started       int64
		wall, seconds float64
		answer        Answer
	}
	covered := make(map[runKey]bool, len(records))
	for i := range records {
		if records[i].wasRun() {
			covered[records[i].key()] = true
		}
	}
	seen := make(map[measurement]bool, len(records))
	return without(records, func(r *Record) bool {
		m := measurement{r.key(), r.Started.Unix(), r.Wall, r.Seconds, r.answer()}
		if seen[m] || !r.wasRun() && covered[m.runKey] {
			return true
		}
		seen[m], covered[m.runKey] = true, true
		return false
	})
}

// withoutCopied drops the original of each record that a later setup has taken
// over, so that one measurement does not show in two series. It keeps those of
// planned setups, and wrong answers.
func withoutCopied(records []Record, manifests ...*manifest) []Record {
	heirs := map[string][]string{} // by SetupID
	for i := range records {
		if r := &records[i]; r.TakenFrom != "" && !slices.Contains(heirs[r.TakenFrom], r.SetupID) {
			heirs[r.TakenFrom] = append(heirs[r.TakenFrom], r.SetupID)
		}
	}
	for _, m := range manifests {
		for _, s := range m.Setups {
			delete(heirs, s.SetupID)
		}
	}
	if len(heirs) == 0 {
		return records
	}
	later := map[runKey]bool{}
	return without(records, func(r *Record) bool {
		hasRun := func(heir string) bool { return later[runKey{r.ProblemID, heir, r.Seed, r.Repeat}] }
		isCopied := slices.ContainsFunc(heirs[r.SetupID], hasRun)
		later[r.key()] = true
		return isCopied && r.Status != Wrong
	})
}

// without leaves out the records for which drop holds. It asks from the newest to
// the oldest, and copies the records only if it drops any.
func without(records []Record, drop func(*Record) bool) []Record {
	kept := make([]int, 0, len(records))
	for i := len(records) - 1; i >= 0; i-- {
		if !drop(&records[i]) {
			kept = append(kept, i)
		}
	}
	if len(kept) == len(records) {
		return records
	}
	slices.Reverse(kept)
	return elements(records, kept)
}
