// Command locate prints the directory of the PostgreSQL programs that cgtdb would
// use, and fails if there are none. It keeps the install script from having a
// search of its own. It is not public API.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/cgtdb/cgtdb/internal/pgserver"
)

func main() {
	dir, err := pgserver.Installed(context.Background())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(dir)
}
