package e2e

import "testing"

func TestSimulateKeepsTheHost(t *testing.T) {
	p, dir := visit(t, laptop, "#view=servers"), t.TempDir()
	p.drop(writeFile(dir, "shop.json", `{"tools":[{"name":"eu__refund"}]}`), writeFile(dir, "shop__eu.json", `{"tools":[{"name":"refund"}]}`))
	p.choose("Host", "Cline")
	p.scanned("1 error")
	p.press("Simulate")
	p.sees("1 of 2 calls")
}
