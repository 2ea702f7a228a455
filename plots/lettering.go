package plots

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/words"
)

func lettering(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// fillFitted writes a line in a little smaller type if it needs that to fit, and
// shortens it if that is not enough.
func fillFitted(c draw.Canvas, st text.Style, at vg.Point, line string, room vg.Length) {
	const smallest = 8
	for st.Font.Size > smallest && st.Width(oneLine(line)) > room {
		st.Font.Size--
	}
	c.FillText(st, at, shortened(st, line, room))
}

// shortened cuts from the middle of a line until it fits.
func shortened(st text.Style, line string, room vg.Length) string {
	line = oneLine(line)
	letters := []rune(line)
	for keep := min(len(letters)/2, int(room)); keep > 0 && st.Width(line) > room; keep-- {
		line = string(letters[:keep]) + "…" + string(letters[len(letters)-keep:])
	}
	return line
}

// oneLine makes a user's name safe to draw.
func oneLine(name string) string { return strings.Join(strings.Fields(words.Safe(name)), " ") }
