package released

import (
	"bytes"
	"go/token"
	"go/types"
	"os"
	"path"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

const module = "github.com/toolmerge/toolmerge/"

// The files in testdata/api are the release's export data, as gcexportdata.Write gives it.
func TestGoAPIOnlyGrows(t *testing.T) {
	current := testkit.Must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		module+"sim", module+"fixtures", module+"web"))
	if packages.PrintErrors(current) > 0 {
		t.Fatal("the packages do not compile")
	}
	for _, p := range current {
		data := testkit.Must(os.ReadFile(path.Join("testdata/api", p.Name)))
		was := testkit.Must(gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, p.PkgPath))
		for _, change := range apidiff.Changes(was, p.Types).Changes {
			if !change.Compatible {
				t.Errorf("%s: %s", p.Name, change.Message)
			}
		}
	}
}
