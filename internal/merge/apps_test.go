package merge

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestApps(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for _, c := range []struct{ host, servers, want string }{
		{"claude-code", "a b: files.read 😀", "mcp__a_b__files_read mcp__a_b____"},
		{"claude-code", "fs: files.read files_read", "mcp__fs__files_read? -same-name?"},
		{"claude-code", "k: " + x(120) + " " + x(121), "mcp__k__" + x(120) + " -too-long"},
		{"claude-code", "workspace: t; mine: t", "-bad-key mcp__mine__t"},
		{"opencode", "a.b: c; a: b.c " + x(200), "-same-name a_b_c a_" + x(200)},
		{"zed", "Azure DevOps: get list; b: get fetch a.😀", "azure_dev_ops_get list b_get b_fetch a__"},
		{"zed", "first: " + x(60) + "; other: " + x(60), "fir_" + x(60) + " oth_" + x(60)},
		{"zed", "a: " + x(63) + "; b: " + x(63), "-same-name " + x(63)},
		{"zed", "a-b: t; a_b: t", "-same-name a_b_t"},
		{"continue", "My Git!: log.all; git: github_x; hub: github_x", "my_git_log.all github_x hub_github_x"},
		{"continue", "git: github_x; github: x", "github_x github_x"},
		{"claude-desktop", "a: fine " + x(64), "fine " + x(64)},
		{"claude-desktop", "a: fine a.b " + x(65), "-bystander -bad-name -too-long"},
		{"cursor", "g: " + x(58) + " " + x(59), "mcp_g_" + x(58) + " -too-long"},
		{"windsurf", "a: t; b: t", "t? -same-name?"},
	} {
		var servers []Server
		for written := range strings.SplitSeq(c.servers, "; ") {
			key, tools, _ := strings.Cut(written, ": ")
			servers = append(servers, Server{Key: key, Tools: strings.Fields(tools)})
		}
		var got []string
		for _, e := range testkit.Must(Find(c.host)).Merge(servers).Entries {
			if e.Status != Visible {
				e.Name = "-" + string(e.Cause)
			}
			got = append(got, e.Name+map[bool]string{true: "?"}[e.Uncertain])
		}
		testkit.Equal(t, c.host+" with "+c.servers, strings.Join(got, " "), c.want)
	}
}
