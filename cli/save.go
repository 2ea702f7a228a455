package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/cli/internal/drawing"
	"github.com/nqueens/nqueens/internal/console"
)

// checkImage catches the usual slips in --image before the search, which may be long.
func (q *question) checkImage(set *pflag.FlagSet) error {
	if !set.Changed("image") {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(q.image)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write the image %s: there is no folder %s", q.image, filepath.Dir(q.image))
	}
	return drawing.CheckName(q.image)
}

func saveImage(path string, picture io.WriterTo) error {
	var image bytes.Buffer
	if _, err := picture.WriteTo(&image); err != nil {
		return console.Stopped.Wrap(err)
	}
	return saveFile(path, os.O_TRUNC, image.Bytes())
}

// saveFile creates a file, with os.O_TRUNC or os.O_EXCL. A path that cannot be
// opened is the user's slip, and a write that fails is the machine's.
func saveFile(path string, flag int, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return console.Stopped.Wrap(errors.Join(err, file.Close()))
}
