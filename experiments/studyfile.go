package experiments

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/dustin/go-humanize"

	"github.com/nqueens/nqueens/experiments/internal/paths"
	"github.com/nqueens/nqueens/experiments/internal/studyfile"
	"github.com/nqueens/nqueens/solvers"
)

// A studyFile is a Study as TOML has it.
type studyFile struct {
	Version  int          `toml:"version"`
	Title    string       `toml:"title,omitempty"`
	Mode     solvers.Mode `toml:"mode"`
	Threads  *int         `toml:"threads"`
	Kernel   string       `toml:"kernel,omitempty"`
	Seeds    Numbers      `toml:"seeds"`
	Repeats  *int         `toml:"repeats"`
	Timeout  string       `toml:"timeout"`
	Memory   string       `toml:"memory,omitempty"`
	Baseline string       `toml:"baseline,omitempty"`
	Proofs   bool         `toml:"proofs,omitempty"`
	Problems []Problems   `toml:"problems"`
	Solvers  []Solver     `toml:"solvers"`
	Report   Report       `toml:"report,omitempty"`
}

// ReadStudy reads a study's TOML file, as docs/experiments.md describes it.
// Paths in the file start from its folder.
func ReadStudy(path string) (Study, error) {
	var file studyFile
	check := func() error {
		_, err := file.study()
		return err
	}
	if err := studyfile.Read(path, &file, check); err != nil {
		return Study{}, err
	}
	study, err := file.study()
	study.resolvePaths(filepath.Dir(path))
	return study, err
}

func (f *studyFile) study() (Study, error) {
	s := Study{
		Title: f.Title, Mode: solvers.Mode(strings.ToLower(string(f.Mode))), Kernel: f.Kernel, Seeds: f.Seeds, Baseline: f.Baseline, Proofs: f.Proofs,
		Problems: f.Problems, Solvers: f.Solvers, Report: f.Report,
	}
	if f.Threads != nil && *f.Threads == 0 || f.Repeats != nil && *f.Repeats == 0 {
		return s, errors.New("0 is out of range; give 1 or more")
	}
	if f.Threads != nil {
		s.Threads = *f.Threads
	}
	if f.Repeats != nil {
		s.Repeats = *f.Repeats
	}
	if f.Timeout != "" {
		timeout, err := time.ParseDuration(strings.ReplaceAll(f.Timeout, " ", ""))
		if s.Timeout = timeout; err != nil || timeout <= 0 {
			return s, fmt.Errorf(`the timeout %q is not a time such as "500ms", "10s" or "2h"`, f.Timeout)
		}
	}
	if f.Memory != "" {
		bytes, err := humanize.ParseBytes(f.Memory)
		if s.Memory = int64(bytes); err != nil || s.Memory <= 0 {
			return s, fmt.Errorf(`the memory limit %q is not an amount such as "500MB" or "2GiB"`, f.Memory)
		}
	}
	return s, s.validate()
}

func (s *Study) resolvePaths(dir string) {
	for i, set := range s.Problems {
		for j, path := range set.Files {
			set.Files[j] = paths.Pattern(dir, path)
		}
		if set.Answers != "" {
			s.Problems[i].Answers = paths.Pattern(dir, set.Answers)
		}
	}
	for i, solver := range s.Solvers {
		if solver.mayNameFiles() {
			s.Solvers[i].Dir = paths.Pattern(dir, solver.Dir)
		}
	}
}

// mayNameFiles reports whether Dir can matter to s.
func (s Solver) mayNameFiles() bool {
	return s.Command+s.Dir != "" || len(s.Options)+len(s.Args)+len(s.Depends) > 0 || strings.Contains(s.Name, ":")
}

// encode returns the file that ReadStudy reads as s, which has its defaults.
func (s Study) encode() ([]byte, error) {
	file := studyFile{
		Version: studyfile.Version, Title: s.Title, Mode: s.Mode, Threads: &s.Threads, Seeds: s.Seeds, Repeats: &s.Repeats,
		Kernel: s.Kernel, Timeout: s.Timeout.String(), Baseline: s.Baseline, Proofs: s.Proofs, Problems: s.Problems, Solvers: s.Solvers,
	}
	if s.Memory > 0 {
		file.Memory = fmt.Sprintf("%dB", s.Memory)
	}
	return toml.Marshal(file)
}
