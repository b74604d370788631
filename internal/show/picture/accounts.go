package picture

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// An Account is someone whom the session owes money. Only a call that reaches the tool it was meant for pays them.
type Account struct {
	Name, Owed, Paid string
	// Tone is bad while they have less than they are owed.
	Tone Tone
}

func (a Account) String() string { return a.Name + " has " + a.Paid + " of " + a.Owed }

const mostAccounts = 3

// Accounts gives the accounts after so many calls. If not all fit, it keeps those that are still owed money.
func Accounts(run *sim.Result, calls int) []Account {
	isShort := func(a Account) int { return rank(a.Tone == Bad) }
	return keep(accountsOf(run.Calls[:calls], run.Scenario.Currency), mostAccounts, isShort)
}

func accountsOf(calls []sim.Call, currency string) (all []Account) {
	var names []string
	owed, paid := map[string]sim.Amount{}, map[string]sim.Amount{}
	for i := range calls {
		c := &calls[i]
		if c.Account == "" || c.Amount.IsZero() {
			continue
		}
		if _, seen := owed[c.Account]; !seen {
			names = append(names, c.Account)
		}
		owed[c.Account] = owed[c.Account].Add(c.Amount)
		if c.Outcome == sim.Correct {
			paid[c.Account] = paid[c.Account].Add(c.Amount)
		}
	}
	for _, name := range names {
		a := Account{text.Clip(name, 30), owed[name].In(currency), paid[name].In(currency), Good}
		if paid[name].Compare(owed[name]) < 0 {
			a.Tone = Bad
		}
		all = append(all, a)
	}
	return all
}

func (p *Picture) showAccountOf(c *sim.Call) {
	if c.Account != "" {
		others := func(earlier sim.Call) bool { return earlier.Account != c.Account }
		p.Accounts = accountsOf(slices.DeleteFunc(slices.Clone(p.run.Calls[:c.N]), others), p.run.Scenario.Currency)
	}
}
