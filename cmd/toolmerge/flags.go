package main

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	name, value string
	valid       []string
}

// addFormat adds --format, whose default is the first of the formats.
func addFormat(cmd *cobra.Command, formats ...string) *choice {
	c := &choice{name: "format", value: formats[0], valid: formats}
	cmd.Flags().Var(c, c.name, "output format")
	complete(cmd, c.name, func() []string { return formats })
	return c
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.valid, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.valid, value) {
		return text.Unknown(c.name, value, c.valid)
	}
	c.value = value
	return nil
}

// A baseURL is the address at which others can open the page.
type baseURL string

func addBaseURL(cmd *cobra.Command) *baseURL {
	b := new(baseURL)
	cmd.Flags().Var(b, "base-url", "start each link with this `URL`, the page's public address")
	return b
}

func (b *baseURL) String() string { return string(*b) }

func (b *baseURL) Type() string { return "URL" }

func (b *baseURL) Set(value string) error {
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.Contains(value, "#") {
		return errors.New("give an http or https address with no #, such as https://example.edu/lab/")
	}
	*b = baseURL(u.String())
	return nil
}

// complete offers the values to the shell's completion of a flag.
func complete(cmd *cobra.Command, flag string, values func() []string) {
	err := cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return values(), cobra.ShellCompDirectiveNoFileComp
	})
	if err != nil {
		panic(err) // the flag is misspelt in this program
	}
}

// arguments checks their number, and says what was expected.
func arguments(check cobra.PositionalArgs, expected string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("%s takes %s; see %s --help", cmd.Name(), expected, cmd.CommandPath())
		}
		return nil
	}
}

var flagsOnly = arguments(cobra.NoArgs, "flags, and no other arguments")
