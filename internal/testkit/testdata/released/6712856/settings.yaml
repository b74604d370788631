format: toolmerge-settings/1
files: [catalogs/wiki.jsonl, journal=catalogs/diary.jsonl]
host: generic
hostSettings: {pattern: TOOL, limit: 48, built-ins: [fetch]}
baseline: scan.json
strict: true
verbose: true
similarity: 0.8
budget: 50000
ignore: [TM010]
failOn: [TM008]
suppressions:
  - code: TC001
    server: journal
    tool: search
    reason: Our prompts name the server.
