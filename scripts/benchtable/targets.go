package main

// A target is one row of the table. Its texts quote the benchmark's values by their
// units, in braces; {a*b} is a product.
type target struct {
	what, benchmark    string
	measured, baseline string
	by                 string // the unit of the value that is judged
	bound              bound
}

type bound struct {
	text  string
	holds func(value float64, r run) bool
}

func atMost(limit float64, unit string) bound {
	return bound{"≤ " + number(limit) + unit, func(value float64, _ run) bool { return value <= limit }}
}

func atLeast(limit float64) bound {
	return bound{"≥ " + number(limit) + "×", func(value float64, _ run) bool { return value >= limit }}
}

var (
	noTarget     = bound{}
	zero         = bound{"0", func(value float64, _ run) bool { return value == 0 }}
	beforeModule = bound{"earlier", func(value float64, r run) bool { return value > 0 && value < r["arrived-ms"] }}
	// responsive is the usual bound for a good answer to a click (Interaction to Next Paint).
	responsive  = atMost(200, " ms")
	mostOfCores = bound{"≥ 0.7× a core", func(value float64, r run) bool { return value >= 0.7*r["cores"] }}
)

const (
	drawn        = "{ms} ms (median {median-ms})"
	frame        = "{baseline-ms} ms, a frame"
	transfer     = "{baseline-ms} ms, bare transfer"
	longestTask  = "{longest-task-ms} ms, in {s} s"
	budget       = "{baseline-KB} KB, the budget"
	scanTime     = "{decoding-cpu-ms*times-decoding} ms"
	specTime     = "{cpu-ms-decoding*times-decoding} ms"
	specDecoding = "{cpu-ms-decoding} ms, decoding"
)

var targets = []target{
	{"A step, 95th percentile", "Draw/step", drawn, frame, "ratio", atMost(0.75, "×")},
	{"A changed input, 95th percentile", "Draw/input", drawn, frame, "ratio", atMost(1, "×")},
	{"The same, with the tables and trace in view", "Draw/input-tall-window", drawn, frame, "ratio", noTarget},
	{"A move, 95th percentile", "Draw/move", drawn, frame, "ratio", atMost(1, "×")},
	{"An act that changes nothing, CPU slowed 4 times", "Draw/nothing-slow-cpu", drawn, frame, "ratio", noTarget},
	{"A step, CPU slowed 4 times", "Draw/step-slow-cpu", drawn, frame, "ratio", atMost(3, "×")},
	{"A changed input, CPU slowed 4 times", "Draw/input-slow-cpu", drawn, frame, "ratio", atMost(3, "×")},
	{"A move, CPU slowed 4 times", "Draw/move-slow-cpu", drawn, frame, "ratio", atMost(3, "×")},
	{"A step at 50 servers, 1,000 tools and 1,000 calls", "Draw/step-large-run", drawn, frame, "ratio", atMost(2, "×")},
	{"Play: longest main-thread task", "Play", longestTask, "", "longest-task-ms", atMost(50, " ms")},
	{"The story: longest main-thread task", "Story", longestTask, "", "longest-task-ms", atMost(50, " ms")},
	{"Loading a {MB} MB spec: longest main-thread task", "LargeFile/spec", longestTask, "", "longest-task-ms", responsive},
	{"Loading a scenario at its limits: the same", "LargeFile/scenario", longestTask, "", "longest-task-ms", responsive},
	{"Marking 300 students: the same", "Marking", longestTask, "", "longest-task-ms", responsive},

	{"First visit: first view painted", "FirstVisit/serve", "{painted-ms} ms", "{arrived-ms} ms, module arrives", "painted-ms", beforeModule},
	{"First visit: layout shift on arrival", "FirstVisit/serve", "{layout-shift}", "", "layout-shift", zero},
	{"First visit: ready, from serve", "FirstVisit/serve", "{ms} ms", transfer, "ratio", atMost(1.3, "×")},
	{"First visit: ready, static site", "FirstVisit/static", "{ms} ms", transfer, "ratio", atMost(1.3, "×")},
	{"First visit at 1.6 Mbit/s and 150 ms: Play works", "FirstPlay", "{ms} ms", "", "ms", atMost(1500, " ms")},
	{"The same, against the module's arrival", "FirstPlay", "{ms} ms", "{baseline-ms} ms, module arrives", "ratio", atMost(0.2, "×")},
	{"Second visit: module transferred", "SecondVisit", "{KB} KB", "{baseline-KB} KB, first visit", "KB", zero},

	{"The lab's module, gzipped", "Size/module", "{KB} KB", budget, "ratio", atMost(1, "×")},
	{"The module of Your servers, gzipped", "Size/servers-module", "{KB} KB", budget, "ratio", atMost(1, "×")},
	{"HTML, CSS, JS and the recorded run, gzipped", "Size/html-css-js", "{KB} KB", budget, "ratio", atMost(1, "×")},
	{"The one-file page", "Size/one-file", "{KB} KB", budget, "ratio", atMost(1, "×")},
	{"The students' one-file page", "Size/students", "{KB} KB", budget, "ratio", atMost(1, "×")},
	{"A recording of the default run", "Size/recording", "{KB} KB", budget, "ratio", atMost(1, "×")},

	{"Sweep: speed of a run", "SweepAgainstRunFile", "{ns/run} ns", "{ns/run-file} ns, a run file", "ratio", atLeast(50)},
	{"Sweep: speed on all {cores} cores", "SweepCores", "{ms} ms", "{baseline-ms} ms, one core", "speed-up", mostOfCores},
	{"Sweep: live heap, 12 times the runs", "SweepMemory", "", "", "heap-ratio-for-12x-runs", noTarget},

	{"An attack that finds nothing: names", "Attack/names-at-any-time", "{ms} ms ({cpu-ms} ms of CPU)", "", "ms", atMost(2000, " ms")},
	{"The same, with descriptions", "Attack/descriptions-in-the-session", "{ms} ms ({cpu-ms} ms of CPU)", "", "ms", atMost(2000, " ms")},

	{"10 times the tools: time", "Scaling/tools", "{ms} ms", "{baseline-ms} ms", "ratio", atMost(12, "×")},
	{"10 times the tools: memory", "Scaling/tools", "{KB} KB", "{baseline-KB} KB", "memory-ratio", atMost(12, "×")},
	{"10 times the calls: time", "Scaling/calls", "{ms} ms", "{baseline-ms} ms", "ratio", atMost(12, "×")},
	{"10 times the calls: memory", "Scaling/calls", "{KB} KB", "{baseline-KB} KB", "memory-ratio", atMost(12, "×")},
	{"10 times the tools and calls, with a crashed server", "Scaling/crashed", "{ms} ms", "{baseline-ms} ms", "ratio", atMost(12, "×")},
	{"The same, under a real host", "Scaling/crashed-under-a-host", "{ms} ms", "{baseline-ms} ms", "ratio", atMost(12, "×")},

	{"Memory after 5,000 steps and inputs", "PageMemory", "{MB} MB", "{baseline-MB} MB, after 2,500", "ratio", atMost(1.05, "×")},

	{"The probe's eight checks, waits aside", "Probe", "{ms} ms", "{baseline-ms} ms, start and list", "ratio", atMost(3, "×")},

	{"Scan of 10,000 tools", "Scan", scanTime, "{decoding-cpu-ms} ms, decoding", "times-decoding", atMost(2.5, "×")},
	{"Scan of 10 times as many: time", "Scan", "{decoding-cpu-ms*times-decoding*times-the-time-for-10x} ms", scanTime,
		"times-the-time-for-10x", atMost(13, "×")},
	{"Scan of 10 times as many: memory", "Scan", "{allocated-MB*times-the-memory-for-10x} MB", "{allocated-MB} MB",
		"times-the-memory-for-10x", atMost(12, "×")},
	{"TOML config, 10 times the servers: time", "Config/config.toml", "{cpu-ms*times-the-time-for-10x} ms", "{cpu-ms} ms",
		"times-the-time-for-10x", atMost(12, "×")},
	{"TOML config, 10 times the servers: memory", "Config/config.toml", "{allocated-MB*times-the-memory-for-10x} MB",
		"{allocated-MB} MB", "times-the-memory-for-10x", atMost(12, "×")},
	{"JSON config, 10 times the servers: time", "Config/mcp.json", "{cpu-ms*times-the-time-for-10x} ms", "{cpu-ms} ms",
		"times-the-time-for-10x", atMost(12, "×")},
	{"JSON config, 10 times the servers: memory", "Config/mcp.json", "{allocated-MB*times-the-memory-for-10x} MB",
		"{allocated-MB} MB", "times-the-memory-for-10x", atMost(12, "×")},
	{"Reading catalogs", "Read", "{ms-to-decode*times-decoding} ms", "{ms-to-decode} ms, decoding", "times-decoding", noTarget},
	{"OpenAPI to a catalog, JSON", "LargeDocument/JSON", specTime, specDecoding, "times-decoding", atMost(5, "×")},
	{"OpenAPI to a catalog, YAML", "LargeDocument/YAML", specTime, specDecoding, "times-decoding", atMost(5, "×")},
}
