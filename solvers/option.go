package solvers

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Option is one setting of a solver. The functions below make one from a
// pointer to the setting; what that holds in a new solver is the default.
type Option struct {
	Name    string   // in lower case, with underscores
	Meaning string   // one line
	Value   string   // the present value, spelled in one way
	Takes   string   // the values that it can have, in words
	Choices []string // those values, if they are few

	set func(text string) bool
}

// ChoiceOption declares a setting that is one of some words.
func ChoiceOption[T ~string](setting *T, name, meaning string, choices ...T) Option {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return Option{name, meaning, string(*setting), "one of " + strings.Join(words, ", "), words, func(text string) bool {
		*setting = T(text)
		return slices.Contains(words, text)
	}}
}

// BoolOption declares a setting that is true or false.
func BoolOption(setting *bool, name, meaning string) Option {
	return Option{name, meaning, strconv.FormatBool(*setting), "true or false", []string{"false", "true"}, func(text string) bool {
		value, err := strconv.ParseBool(text)
		*setting = value
		return err == nil
	}}
}

// IntOption declares a setting that is a whole number from least to most.
func IntOption(setting *int, name, meaning string, least, most int) Option {
	return Option{name, meaning, strconv.Itoa(*setting), fmt.Sprintf("a whole number from %d to %d", least, most), nil, func(text string) bool {
		value, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
		*setting = value
		return err == nil && least <= value && value <= most
	}}
}

// FloatOption declares a setting that is a number from least to most.
func FloatOption(setting *float64, name, meaning string, least, most float64) Option {
	return Option{name, meaning, fmt.Sprint(*setting), fmt.Sprintf("a number from %v to %v", least, most), nil, func(text string) bool {
		value, err := strconv.ParseFloat(text, 64)
		*setting = value
		return err == nil && least <= value && value <= most
	}}
}

// TextOption declares a setting that is any text, such as the name of a file.
func TextOption(setting *string, name, meaning string) Option {
	return Option{name, meaning, *setting, "any text", nil, func(text string) bool {
		*setting = text
		return true
	}}
}

// WordsOption declares a setting that is a list of words, such as the arguments
// of a program. They are written with spaces between them, or as a JSON array
// if one is empty or holds a space or a quote.
func WordsOption(setting *[]string, name, meaning string) Option {
	const special = `"'[`
	value := strings.Join(*setting, " ")
	if strings.ContainsAny(value, special) || !slices.Equal(strings.Fields(value), *setting) {
		array, _ := json.Marshal(*setting) // any strings will do
		value = string(array)
	}
	return Option{name, meaning, value, `words without quotes, or an array such as ["-a","b c"]`, nil, func(text string) bool {
		*setting = strings.Fields(text) // a new slice: the old one is shared
		return !strings.ContainsAny(text, special) || json.Unmarshal([]byte(text), setting) == nil
	}}
}
