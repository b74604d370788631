format: toolmerge-lesson/1
id: A1
scenario: campus
title: Two rooms
summary: One line for the list of lessons.
takeaway: What students should remember.

# The set-ups that the screens use.
# To add one, paste a link from the lab.
runs:
  main: ""

screens:
  # A question. The engine knows the answer.
  - kind: predict
    title: Make a prediction
    run: main
    text: The [host] loads these servers, and merges their tools.
    question: >-
      Call 1 is meant for {main:call1.meant}.
      Which server gets it?
    fact: call1.server
    choices:
      - value: library
        label: library
      - value: sports
        label: sports
      - value: "nowhere"
        label: "nowhere"

  - kind: watch
    title: What happened
    run: main
    call: 1
    text: Step through the run to see why.

  # A question with your own answer.
  - kind: predict
    title: Why?
    run: main
    question: How does the host choose a server for a call?
    answer: name
    choices:
      - value: name
        label: By the tool's name
        reply: The host sees only the name.
      - value: meaning
        label: By what the user meant
        reply: The host never learns what the user meant.

  - kind: try
    title: Now try it
    run: main
    text: In the lab, change the [policy].
