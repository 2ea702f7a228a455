package cli_test

import (
	"log"
	"os"

	"github.com/nqueens/nqueens/cli"
	"github.com/nqueens/nqueens/solvers/backtrack"
	"github.com/nqueens/nqueens/solvers/catalog"
)

// own-colours is a user's program whose solver has taken the name of one of ours.
func init() {
	programs["own-colours"] = func() {
		c := catalog.Default()
		if err := c.Add(catalog.Entry{Name: "colours", Solver: backtrack.New()}); err != nil {
			log.Fatal(err)
		}
		os.Exit(cli.Main(c))
	}
}
