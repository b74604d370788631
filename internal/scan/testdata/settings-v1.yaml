format: toolmerge-settings/1
files: [mcp.json, catalogs/*.json, docs=saved/handbook.json]
host: generic
hostSettings: {pattern: KEY-TOOL, limit: 48, built-ins: [fetch, shell]}
project: /srv/orchard
baseline: baseline.json
strict: true
verbose: true
similarity: 0.8
budget: 50000
ignore: [tm010]
failOn: [TM008]
suppressions:
  - code: TC001
    server: gitlab
    tool: create_issue
    reason: Our prompts name the server.
  - {server: legacy, reason: It goes in March.}
