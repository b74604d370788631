# Frozen: every key of toolmerge-lesson/1. Never edit this file; a new version adds a sample of its own.
format: toolmerge-lesson/1
id: 101
scenario: bookstore
title: Every key
summary: One screen of each kind.
takeaway: Stored lessons keep opening.
runs:
  main:
  pasted: https://example.edu/lab/#policy=prefix&call=3
  other: scenario=two-servers&set.shop-search=on
screens:
  - kind: setup
    title: A listing
    run: main
    text:
      - The [host] has [servers|server], and `code`.
      - A plain \[bracket] and \{brace}.
    show: [servers, clients, definitions, handed]
    listing:
      caption: A config
      text: |
        {"mcpServers": {"orders": {}}}
      mark: ['"orders"']
    source: { title: An example, url: "https://example.edu/notes" }
  - kind: predict
    title: A question
    run: main
    question: How many of {main:calls} calls go wrong?
    fact: wrongCalls
    choices:
      - { value: 0, label: None }
      - { value: 4, label: Four, reply: "It is {main:wrongList}." }
  - { kind: watch, title: At a call, run: main, call: 3, show: messages }
  - { kind: watch, title: At an event, run: main, event: rename }
  - { kind: explain, title: At a step, run: pasted, event: rename, step: refetch, server: helpdesk-tools, show: [messages, names, cost, calls] }
  - { kind: challenge, title: A challenge, run: main, question: "Which defence survives?" }
  - { kind: hands-on, title: By hand, run: other, tools: { library: [search], shop: get_price } }
  - { kind: try, title: The end, run: pasted }
