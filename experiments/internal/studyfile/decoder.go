package studyfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// A fault is an error and its place.
type fault struct {
	err   error
	line  int
	list  string // of tables, if it lies in one of them
	index int    // of that table
}

type decoder struct {
	meta    *toml.MetaData
	topKeys []string
}

// table decodes the table with the given header, which is empty at the top.
func (d decoder) table(header string, values map[string]toml.Primitive, into reflect.Value, check func() error) *fault {
	keys := keysOf(into.Type())
	for _, key := range slices.Sorted(maps.Keys(values)) {
		i := slices.Index(keys, strings.ToLower(key))
		switch {
		case i < 0 && slices.Contains(d.topKeys, key):
			return d.blame(values[key], fmt.Errorf("%q is no key of %s; move it to the top of the study, above every [[table]]", key, header))
		case i < 0:
			where, known := "of "+header, strings.Join(keys, ", ")
			switch header {
			case "":
				where = "at the top of a study"
			case "[[solvers]]":
				known += ", and a solver's own option goes in options = {KEY = VALUE}"
			}
			return d.blame(values[key], fmt.Errorf("unknown key %q; the keys %s are %s", key, where, known))
		}
		if f := d.value(key, values[key], into.Field(i)); f != nil {
			return f
		}
		if check == nil {
			continue
		}
		if err := check(); err != nil {
			return d.blame(values[key], err)
		}
	}
	return nil
}

func (d decoder) value(key string, value toml.Primitive, into reflect.Value) *fault {
	var table map[string]toml.Primitive
	if into.Kind() == reflect.Struct || into.Kind() == reflect.Map {
		if d.meta.PrimitiveDecode(value, &table); table == nil { //nolint:errcheck // it leaves nil for all that is no table
			return d.blame(value, fmt.Errorf("%q must be a table, as in %[1]s = {KEY = VALUE}", key))
		}
	}
	var err error
	switch lists, isLists := into.Addr().Interface().(*map[string][]string); {
	case into.Kind() == reflect.Struct:
		return d.table("["+key+"]", table, into, nil)
	case into.Kind() == reflect.Slice && into.Type().Elem().Kind() == reflect.Struct:
		return d.tables(key, value, into)
	case isLists:
		*lists = map[string][]string{}
		for name, value := range table {
			var list texts
			err = cmp.Or(err, d.meta.PrimitiveDecode(value, &list))
			(*lists)[name] = list
		}
	default:
		err = d.meta.PrimitiveDecode(value, into.Addr().Interface())
	}
	if err != nil {
		return d.blame(value, explain(key, err))
	}
	return nil
}

func (d decoder) tables(key string, value toml.Primitive, into reflect.Value) *fault {
	var entries []toml.Primitive
	misshapen := fmt.Errorf("start each set of problems with a line [[%s]]", key)
	if key == "solvers" {
		misshapen = errors.New(`write solvers = ["a", "b"], or start each solver with a line [[solvers]]`)
	}
	if d.meta.PrimitiveDecode(value, &entries) != nil {
		return d.blame(value, misshapen)
	}
	into.Set(reflect.MakeSlice(into.Type(), len(entries), len(entries)))
	for i, entry := range entries {
		var table map[string]toml.Primitive
		if d.meta.PrimitiveDecode(entry, &table); table != nil { //nolint:errcheck // as above
			if f := d.table("[["+key+"]]", table, into.Index(i), nil); f != nil {
				f.list, f.index = key, i
				return f
			}
		} else if key != "solvers" || d.meta.PrimitiveDecode(entry, into.Index(i).Field(0).Addr().Interface()) != nil {
			return d.blame(value, misshapen)
		}
	}
	return nil
}

// blame gives err the line of a value. The library tells a line only in an error
// of its own, so this provokes one.
func (d decoder) blame(value toml.Primitive, err error) *fault {
	place, _ := errors.AsType[toml.ParseError](d.meta.PrimitiveDecode(value, &refusal{}))
	return &fault{err: err, line: max(1, place.Position.Line)}
}

type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }

// texts are values as they would be written on a command line.
type texts []string

func (t *texts) UnmarshalTOML(value any) error {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		switch item.(type) {
		case string, int64, float64, bool:
			*t = append(*t, fmt.Sprint(item))
		default:
			return errors.New("give a text, a number, true or false, or a list of those")
		}
	}
	return nil
}

// libraryPrefix is the library's own account of where a fault is.
var libraryPrefix = regexp.MustCompile(`^toml: (?:line \d+ ?)?\(last key ("[^"]*")\)`)

func explain(key string, err error) error {
	message := libraryPrefix.ReplaceAllString(err.Error(), "bad value for $1")
	switch {
	case strings.Contains(message, "destination has type slice"):
		message += `; write a list, as in ["a"]`
	case strings.Contains(message, "value has type string"):
		message = fmt.Sprintf("bad value for %q: write it without quotes", key)
	case key == "timeout" || key == "memory":
		message += `; give a unit, as in "10s" or "2GB"`
	}
	return errors.New(message)
}

func keysOf(table reflect.Type) (keys []string) {
	for field := range table.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		keys = append(keys, name)
	}
	return keys
}
