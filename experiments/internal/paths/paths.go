// Package paths finds where the paths of a study lead. They start from the study's
// folder or a solver's, and some hold variables and patterns.
package paths

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/solvers"
	"github.com/nqueens/nqueens/solvers/catalog"
)

// Absolute returns the absolute form of a path that starts from dir.
func Absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	absolute, _ := filepath.Abs(path) // fails only if the working folder is gone
	return cmp.Or(absolute, path)
}

// Program is like [Absolute], but leaves a bare name to be looked up on PATH.
func Program(dir, name string) string {
	if filepath.Base(name) == name {
		return name
	}
	return Absolute(dir, name)
}

// Pattern joins dir and a path for [Expand], unless that is absolute or starts
// with a variable.
func Pattern(dir, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(path, "$") {
		return path
	}
	return filepath.Join(dir, path)
}

// Expand replaces variables and patterns, unless path exists as it stands.
func Expand(path string) ([]string, error) {
	if _, err := os.Stat(path); err == nil {
		return []string{filepath.Clean(path)}, nil
	}
	var unset error
	expanded := filepath.Clean(os.Expand(path, func(name string) string {
		if os.Getenv(name) == "" {
			unset = fmt.Errorf("%s: the environment variable %s is not set", path, name)
		}
		return os.Getenv(name)
	}))
	matches, _ := filepath.Glob(expanded)
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	if matches = slices.DeleteFunc(matches, isHidden); len(matches) > 0 {
		return matches, unset
	}
	return []string{expanded}, unset // reading it gives the better error
}

// Anchor returns spec with the paths of the solver's programs and files made to
// start from dir. It finds them as the variant in the name, or as options' values.
func Anchor(spec catalog.Spec, d solvers.Description, dir string) catalog.Spec {
	resolve := func(text string) string {
		switch {
		case slices.Contains(d.Programs, text):
			return Program(dir, text)
		case slices.Contains(d.Files, text):
			return Absolute(dir, text)
		}
		return text
	}
	if base, variant, ok := strings.Cut(spec.Name, ":"); ok {
		spec.Name = base + ":" + resolve(variant)
	}
	spec.Options = maps.Clone(spec.Options)
	for name, value := range spec.Options {
		spec.Options[name] = resolve(value)
	}
	return spec
}
