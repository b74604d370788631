// Package sim replays a scripted MCP session under a chosen merge policy.
//
// A host merges the tools of several servers into one flat table of names. A
// model sees only that table, so the merge decides which server gets each call.
// [ParseScenario] reads the servers and the script, [Run] plays them under some
// [Inputs], and the [Result] holds every table, call and step. [Result.File]
// writes a run file, [Verify] checks one, and [NewSweep] plays every
// combination of inputs. A [Move] makes a server or the operator do something
// that the scenario does not have, and a [Player] tries many moves quickly.
// [Scenario.Apply] and [Scenario.Settings] read and write inputs as text, and
// [Scenario.Variant] renames the tools for one student.
//
// The package is pure: it has no clock, files, network or randomness, and equal
// inputs give equal bytes on every platform. Scenarios and results are never
// changed once made. Treat their fields as read-only, and share them freely.
//
// # What the simulation leaves out
//
// Its model follows a few fixed rules (see [Rule]); a real one follows none. Its
// host loads servers one after another, and under a policy it rebuilds the whole
// table on every change; [Inputs.Host] follows a real host's rules. Arguments
// are not checked against schemas, and no call's result changes a later call.
package sim
