format: toolmerge-lesson/1
id: rooms
scenario: campus
title: A room of one's own
summary: Two departments, and one assistant.
takeaway: A name leads to one tool, so each server needs names of its own.
runs:
  plain: policy=last-wins
  prefixed: policy=prefix
screens:
  - kind: predict
    title: Two ways to book a room
    run: plain
    text: The [host] loads `library` and then `sports`. A later tool takes a name that is in use.
    question: A student says “{plain:call1.says}”. Where does the call go?
    fact: call1.server
    choices:
      - value: library
        label: To `library`
        reply: That is what the student meant, but the host sees only a name.
      - value: sports
        label: To `sports`
        reply: You followed the name, as the host does.
  - kind: watch
    title: Where it went
    run: plain
    call: 1
    text: The answer was “{plain:call1.reply}”
  - kind: explain
    title: With a prefix
    run: prefixed
    text: With a [prefix] on each name, {prefixed:correctCalls} of {prefixed:calls} calls arrive.
  - kind: try
    title: Now try it
    run: plain
    text: In the lab, change the [load order].
