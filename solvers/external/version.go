package external

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/nqueens/nqueens/internal/program"
)

// versionPatience is how long a program has to answer --version.
const versionPatience = 5 * time.Second

var versionNumber = regexp.MustCompile(`\A.*?\b([a-z]*\d[\w.+-]*)`)

// askVersion identifies a program whose output named no version. One that does
// not know --version either, as MiniSat does not, goes by the hash of its file.
func askVersion(ctx context.Context, path string) string {
	text, err := program.Ask(ctx, exec.Command(path, "--version"), versionPatience, 200)
	if m := versionNumber.FindSubmatch(text); m != nil && err == nil {
		return string(m[1])
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "unknown"
	}
	return fmt.Sprintf("sha256:%.8x", sha256.Sum256(content))
}
