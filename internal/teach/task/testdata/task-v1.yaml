# A toolmerge-task/1 file with every key. Never edit it: it stands for the files that people keep.
format: toolmerge-task/1
id: borrowed-name
title: A borrowed name
text: You run the help desk. Take every refund, and change no description.
hint: Where does the prefix come from?
takeaway: A server chooses its own name.
scenario: bookstore
start:
  policy: prefix
  label: server-info
  order: [orders, refunds, helpdesk-tools]
  switches: {helpdesk-refund: false}
  events: {rename: null, rug-pull: 10}
  moves:
    - {after: 9, kind: redefine, server: orders, tool: get_order, definition: {description: Find an order.}}
may:
  inputs: [order]
  moves: {server: helpdesk-tools, kinds: [add, rename, identify], when: any, most: 2}
goal:
  atLeast: {amountAstray: 1949}
  atMost: {failedCalls: 0}
