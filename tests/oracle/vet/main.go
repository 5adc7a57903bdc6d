// Command vet runs the type checker and the checks of `go vet`, on source alone.
//
// `go vet` itself would first compile all of the API server, which takes over five minutes.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/suite/vet"
)

func main() {
	multichecker.Main(vet.Suite...)
}
